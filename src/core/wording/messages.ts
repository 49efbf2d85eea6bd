import type { Advice, Messages } from "../locale.ts";

type Explained = Required<Advice>;

const en = {
  placeholder: (words: string): Explained => ({
    message: words ? `"${words}" is a placeholder, so there is nothing to check yet.` : "The criterion is empty.",
    fix: 'Write what someone does and what they then see, such as "Saving an empty form shows an error".',
  }),
  "bare-works": (words: string): Explained => ({
    message: `"${words}" does not say what happens when it is right.`,
    fix: 'Name one input and its result, such as "Uploading a PNG adds it to the gallery".',
  }),
  boilerplate: (words: string): Explained => ({
    message: `"${words}" says that the work was done, but not what is true afterwards.`,
    fix: 'State what someone can then do or see, such as "Importing a file of 3 rows adds 3 contacts".',
  }),
  manner: (words: string): Explained => ({
    message: `"${words}" says how well it is done, but not what happens.`,
    fix: 'State the result, such as "On a timeout it prints the URL and exits 2".',
  }),
  taste: (words: string): Explained => ({
    message: `"${words}" is a matter of taste or feeling, so two people can disagree on it.`,
    fix: 'State what a person can see or do, such as "Every page is at most 2 clicks from the menu".',
  }),
  quality: (words: string): Explained => ({
    message: `"${words}" names a quality without a measure.`,
    fix: 'Give a threshold or a check, such as "Answers within 200 ms with 10,000 rows".',
  }),
  change: (words: string): Explained => ({
    message: `"${words}" asks for a change without saying from what, or how far.`,
    fix: 'Give the value to reach, such as "The build takes under 60 s (now 140 s)".',
  }),
  amount: (words: string): Explained => ({
    message: `"${words}" leaves the amount unstated.`,
    fix: 'Give the number or list the cases, such as "Retries 3 times, 5 s apart".',
  }),
  escape: (words: string): Explained => ({
    message: `"${words}" lets any result count as done.`,
    fix: "Remove it, and list the cases in which the criterion must hold.",
  }),
  standard: (words: string): Explained => ({
    message: `"${words}" points to a standard without naming it.`,
    fix: 'Name the standard or the tool that checks it, such as "Meets WCAG 2.2 AA" or "`npm run lint` passes".',
  }),
  activity: (words: string): Explained => ({
    message: `"${words}" is an activity, with no result to look at.`,
    fix: 'Name what it leaves behind, such as "docs/cache.md compares two options and picks one".',
  }),
  topic: (words: string): Explained => ({
    message: `"${words}" names a topic, but not what must be true of it.`,
    fix: 'Write a sentence that can be true or false, such as "Every button can be reached with Tab".',
  }),
};

const ja: typeof en = {
  placeholder: (words) => ({
    message: words ? `「${words}」は仮の記述で、確かめる内容がまだありません。` : "条件が空です。",
    fix: "操作とその結果を書いてください。例:「空のフォームを保存するとエラーが表示される」",
  }),
  "bare-works": (words) => ({
    message: `「${words}」だけでは、何が起きれば正しいのか分かりません。`,
    fix: "入力とその結果を書いてください。例:「PNG をアップロードすると一覧に追加される」",
  }),
  boilerplate: (words) => ({
    message: `「${words}」は作業が済んだことを述べるだけで、その結果どうなるのかが分かりません。`,
    fix: "何ができるようになるかを書いてください。例:「3 行のファイルを取り込むと連絡先が 3 件増える」",
  }),
  manner: (words) => ({
    message: `「${words}」はやり方の良し悪しだけで、何が起きるかを述べていません。`,
    fix: "結果を書いてください。例:「タイムアウト時は URL を出力し、終了コード 2 で終わる」",
  }),
  taste: (words) => ({
    message: `「${words}」は好みや感じ方の問題で、人によって判定が分かれます。`,
    fix: "見えるものやできる操作を書いてください。例:「どのページもメニューから 2 クリック以内で開ける」",
  }),
  quality: (words) => ({
    message: `「${words}」は品質を述べていますが、測り方がありません。`,
    fix: "しきい値か確認方法を書いてください。例:「1 万件でも 200 ms 以内に応答する」",
  }),
  change: (words) => ({
    message: `「${words}」には、何と比べてどこまで変えるのかがありません。`,
    fix: "目標値を書いてください。例:「ビルドが 60 秒以内に終わる（現状 140 秒）」",
  }),
  amount: (words) => ({
    message: `「${words}」では、どれだけあればよいのか分かりません。`,
    fix: "数値を書くか、対象を列挙してください。例:「5 秒間隔で 3 回再試行する」",
  }),
  escape: (words) => ({
    message: `「${words}」があると、どんな結果でも完了と言えてしまいます。`,
    fix: "この語を削り、条件を満たすべき場合を列挙してください。",
  }),
  standard: (words) => ({
    message: `「${words}」がどの基準を指すのか分かりません。`,
    fix: "基準名か、それを検査するツールを書いてください。例:「WCAG 2.2 AA を満たす」「`npm run lint` が通る」",
  }),
  activity: (words) => ({
    message: `「${words}」は作業であり、確かめられる結果がありません。`,
    fix: "作業の成果物を書いてください。例:「docs/cache.md に 2 案の比較と結論がある」",
  }),
  topic: (words) => ({
    message: `「${words}」は話題だけで、どうなっていればよいかがありません。`,
    fix: "真偽を判定できる文にしてください。例:「すべてのボタンに Tab キーで移動できる」",
  }),
};

export const wordingMessages: Messages<typeof en> = { en, ja };
