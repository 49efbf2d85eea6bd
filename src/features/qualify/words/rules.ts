import { codeSpan } from "../../../core/findings/text.ts";
import { type Messages, plural } from "../../../core/locale.ts";

const en = {
  placeholder: {
    message: "This criterion is a placeholder.",
    fix: "Write what is done and what is then seen:\n- [ ] <input or action> gives <a result that someone else can observe>",
  },
  orManual: "If only a person can decide it, end it with: (manual: <who decides>)",
  judgeSays: (reason: string) => `The judge says: ${reason}`,
  fieldsUnlisted: (text: string) => ({
    message: `"${text}" does not say which fields are shown.`,
    fix: "List them on this line, or cite the file or link that does. Or give two or more of them a test in the Plan:\n- T-<number> the page shows <field>",
  }),
  newFileExists: (unit: string, path: string) => ({
    message: `${unit} creates ${codeSpan(path)}, which exists and would be overwritten.`,
    fix: `Choose another path. To change that file, drop any (new) and write:\n- contract: Modify ${codeSpan(path)}: <what changes>`,
  }),
  pathMissing: (path: string) => ({
    message: `${codeSpan(path)} is not in the repository.`,
    fix: "Correct the path, or merge the work that adds it first.",
  }),
  symbolMissing: (path: string, symbol: string) => ({
    message: `${codeSpan(path)} does not contain ${codeSpan(symbol)}.`,
    fix: "Spell it as the file does, or merge the work that adds it first.",
  }),
  pathOutside: (path: string) => ({
    message: `${codeSpan(path)} is not a path inside the repository, so no run may change it.`,
    fix: "Write it from the repository's root, such as `src/app.js`.",
  }),
  testCommandProse: {
    message: "test_command is a sentence, which a shell cannot run.",
    fix: 'Move the sentence under "### Manual verification", and write:\ntest_command: <the command that runs the tests>',
  },
  literalSecret: {
    message: "test_command holds what looks like a credential.",
    fix: "Revoke it, keep the new one in an environment variable, and write $NAME in its place.",
  },
  titleType: (likely: string, title: string) => ({
    message: "The title does not start with [Feature], [Bug], [Docs] or [Chore].",
    fix: `Make the title:\n${likely} ${title || "<title>"}`,
  }),
  whatWhy: {
    message: "Nothing says why this is wanted.",
    fix: "Add:\n## What & Why\n<who has what problem, and the evidence>",
  },
  motiveLacks: {
    pain: "What & Why says what is wanted, but not who has what problem today.",
    evidence: "What & Why gives no evidence of the problem.",
  },
  motiveThin: "Say who has the problem, and add the evidence: a count, a report or a log.",
  priorityLabel: {
    message: "No label is priority:critical, priority:high, priority:medium or priority:low.",
    fix: 'Add one on GitHub, or in the front matter of a file:\nlabels: ["priority:medium"]',
  },
  skipped: {
    all: (parts: string[]) => `Not checked: ${parts.join("; ")}.`,
    withoutPlan: "every rule but those on criteria, since there is no Plan",
    code: (foreign: string | undefined) =>
      `precondition-missing and new-file-exists, since ${foreign ? `the issue belongs to ${foreign}, which is not a remote here` : "this folder is in no git repository"}`,
    unsettled: (count: number) => `${plural(count, "doubtful passage")}, on which the judge gave no readable answer`,
    premises: (lines: string) => `the Preconditions at line ${lines}, where no path could be read`,
    motive: "whether the motive is convincing, which takes --judge",
    sizes: "the sizes Lines and Layers, which a Plan does not state",
    gate: "whether test_command works, since nothing is run",
  },

  leaveIt: "Leave it for now",
  askCriteria: {
    text: "What will someone be able to observe once this is done?",
    write: (guess: string) => ({
      label: `Add this criterion: ${guess}`,
      blank: "the result that can be observed",
      guess,
    }),
    heading: "## Acceptance Criteria",
  },
  askResult: (text: string) => ({
    text: `How will someone tell that "${text}" is met?`,
    rewrite: (guess: string) => ({
      label: `Hold it to this: ${guess}`,
      blank: "the result that can be observed",
      guess,
    }),
    manual: { label: "Have a person decide it", blank: "who decides" },
    drop: { label: "Drop this criterion" },
    mark: "manual",
  }),
  askFields: (text: string) => ({
    text: `Which fields does "${text}" mean?`,
    list: (guess: string) => ({ label: `Show these: ${guess}`, blank: "the fields, with commas between", guess }),
    cite: { label: "Cite the file or link that lists them", blank: "the path or link" },
    see: (source: string) => `see ${source}`,
  }),
  askCause: {
    text: "What causes this bug?",
    state: (guess: string) => ({
      label: `Take this as the cause: ${guess}`,
      blank: "what in the code produces the fault",
      guess,
    }),
    investigate: { label: "Investigate before building" },
  },
  askExisting: (path: string) => ({
    text: `${path} exists already. Which is meant?`,
    change: (guess: string) => ({
      label: `Keep the existing file, and change it: ${guess}`,
      blank: "what changes in it",
      guess,
    }),
    rename: { label: "Create a file under another name", blank: "the new path" },
    contract: (change: string) => `Modify ${codeSpan(path)}: ${change}`,
  }),
  askPremise: (name: string) => ({
    text: `The Plan relies on ${name}, which is not there. What now?`,
    correct: (guess: string | undefined) => ({
      label: guess ? `Rely on ${guess}, which is there` : `Take ${name} as renamed or moved, and give its present name`,
      blank: "its present name",
      guess,
    }),
    first: { label: "Merge the work that adds it first" },
    drop: { label: "Drop it from the Plan" },
  }),
  askMotive: {
    text: "Who has what problem, and what shows it?",
    write: (guess: string) => ({
      label: `Give this reason: ${guess}`,
      blank: "who has what problem, and the evidence",
      guess,
    }),
  },
};

const ja: typeof en = {
  placeholder: {
    message: "この受け入れ条件は仮置きのままです。",
    fix: "何をすると何が確認できるかを書いてください:\n- [ ] <入力や操作>すると、<第三者が確認できる結果>になる",
  },
  orManual: "人にしか判定できない場合は、末尾に付けてください: (手動: <判定する人>)",
  judgeSays: (reason) => `審査役の指摘: ${reason}`,
  fieldsUnlisted: (text) => ({
    message: `「${text}」には、どの項目を表示するかが書かれていません。`,
    fix: "この行に列挙するか、列挙してあるファイルやリンクを示してください。Plan で 2 項目以上にテストを書いても構いません:\n- T-<番号> <項目>が表示される",
  }),
  newFileExists: (unit, path) => ({
    message: `${unit} が新規作成する ${codeSpan(path)} はすでに存在し、上書きされてしまいます。`,
    fix: `別のパスにしてください。既存のファイルを変更するなら、(新規) を外して次のように書きます:\n- contract: ${codeSpan(path)} を変更する: <変更内容>`,
  }),
  pathMissing: (path) => ({
    message: `${codeSpan(path)} がリポジトリにありません。`,
    fix: "パスを直すか、それを追加する作業を先にマージしてください。",
  }),
  symbolMissing: (path, symbol) => ({
    message: `${codeSpan(path)} に ${codeSpan(symbol)} がありません。`,
    fix: "ファイル内の表記に合わせるか、それを追加する作業を先にマージしてください。",
  }),
  pathOutside: (path) => ({
    message: `${codeSpan(path)} はリポジトリ内のパスではないため、変更できません。`,
    fix: "`src/app.js` のように、リポジトリのルートからのパスで書いてください。",
  }),
  testCommandProse: {
    message: "test_command が文章になっていて、シェルで実行できません。",
    fix: "その文は「### 実機確認」の下に移し、次のように書いてください:\ntest_command: <テストを実行するコマンド>",
  },
  literalSecret: {
    message: "test_command に認証情報らしきものが含まれています。",
    fix: "その認証情報は失効させ、新しいものは環境変数に入れて $NAME と書いてください。",
  },
  titleType: (likely, title) => ({
    message: "タイトルが [Feature]、[Bug]、[Docs]、[Chore] のいずれでも始まっていません。",
    fix: `タイトルを次のようにしてください:\n${likely} ${title || "<タイトル>"}`,
  }),
  whatWhy: {
    message: "なぜ必要なのかが書かれていません。",
    fix: "次を追加してください:\n## What & Why\n<誰が何に困っているかと、その根拠>",
  },
  motiveLacks: {
    pain: "What & Why に要望はありますが、今、誰が何に困っているかが書かれていません。",
    evidence: "What & Why に、困っていることの根拠が書かれていません。",
  },
  motiveThin: "誰が困っているかと、件数、報告、ログなどの根拠を書いてください。",
  priorityLabel: {
    message: "priority:critical、priority:high、priority:medium、priority:low のいずれのラベルもありません。",
    fix: 'GitHub で付けるか、ファイルならフロントマターに書いてください:\nlabels: ["priority:medium"]',
  },
  skipped: {
    all: (parts) => `検査していないもの: ${parts.join("、")}。`,
    withoutPlan: "受け入れ条件以外のルール（Plan がないため）",
    code: (foreign) =>
      `precondition-missing と new-file-exists（${foreign ? `issue が属する ${foreign} は手元のリモートにないため` : "git リポジトリの外にいるため"}）`,
    unsettled: (count) => `判断の分かれる記述 ${count} 件（審査役から読み取れる回答がなかったため）`,
    premises: (lines) => `${lines} 行目の前提（パスを読み取れないため）`,
    motive: "動機に説得力があるか（--judge が必要なため）",
    sizes: "規模の Lines と Layers（Plan からは分からないため）",
    gate: "test_command が動くかどうか（何も実行しないため）",
  },

  leaveIt: "今はそのままにする",
  askCriteria: {
    text: "完了すると、何が確認できるようになりますか？",
    write: (guess) => ({ label: `この条件を追加する: ${guess}`, blank: "確認できる結果", guess }),
    heading: "## 受け入れ条件",
  },
  askResult: (text) => ({
    text: `「${text}」の達成は、どうすれば判定できますか？`,
    rewrite: (guess) => ({ label: `これで判定する: ${guess}`, blank: "確認できる結果", guess }),
    manual: { label: "人が判定する", blank: "判定する人" },
    drop: { label: "この条件を削除する" },
    mark: "手動",
  }),
  askFields: (text) => ({
    text: `「${text}」で表示するのは、どの項目ですか？`,
    list: (guess) => ({ label: `この項目を表示する: ${guess}`, blank: "項目（読点区切り）", guess }),
    cite: { label: "列挙してあるファイルやリンクを示す", blank: "パスまたはリンク" },
    see: (source) => `${source} を参照`,
  }),
  askCause: {
    text: "このバグの原因は何ですか？",
    state: (guess) => ({ label: `これを原因とする: ${guess}`, blank: "不具合を起こしているコード上の原因", guess }),
    investigate: { label: "着手の前に調査する" },
  },
  askExisting: (path) => ({
    text: `${path} はすでに存在します。どちらの意図ですか？`,
    change: (guess) => ({ label: `既存のファイルを残して変更する: ${guess}`, blank: "変更内容", guess }),
    rename: { label: "別の名前で新規作成する", blank: "新しいパス" },
    contract: (change) => `${codeSpan(path)} を変更する: ${change}`,
  }),
  askPremise: (name) => ({
    text: `Plan が前提とする ${name} が見つかりません。どうしますか？`,
    correct: (guess) => ({
      label: guess ? `実在する ${guess} を前提にする` : `${name} は改名か移動されたものとして、現在の名前に直す`,
      blank: "現在の名前",
      guess,
    }),
    first: { label: "それを追加する作業を先にマージする" },
    drop: { label: "Plan から外す" },
  }),
  askMotive: {
    text: "誰が何に困っていて、その根拠は何ですか？",
    write: (guess) => ({ label: `これを理由とする: ${guess}`, blank: "誰が何に困っているかと、その根拠", guess }),
  },
};

export const qualifyRuleMessages: Messages<typeof en> = { en, ja };
