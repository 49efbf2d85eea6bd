import type { Messages } from "../../core/locale.ts";

const en = {
  kind: "Is this a bug or a feature?",
  kinds: { bug: "bug: something goes wrong today", feature: "feature: something new or different" },
  today: {
    bug: "What happens today? Give one input, and what comes of it.",
    feature: "What happens today, or what do people do instead?",
  },
  wanted: 'What should happen? Give one result with an example, such as "An order with no items gets 400".',
  nextWanted: "What else should happen? Give one result with an example.",
  more: "Should anything else happen?",
  keep: 'What must stay as it is? Give an example, or "none".',
  none: "none",
  why: "Why does it matter, and to whom?",
  proposed: (answer: string) => `Proposed: ${answer}`,
  repeatToKeep: (id: string) => `To keep the answer as it is, give it twice for ${id}.`,

  blank: { message: "That leaves the question open." },
  noExample: (words: string) => ({
    message: `"${words}" has no example, so whoever writes the test would have to guess.`,
    fix: 'Name one input and its result, such as "A quantity of -1 gets 400".',
  }),
  noResult: {
    message: "That does not say what is seen once it is done.",
    fix: 'Name one input and its result, such as "A quantity of -1 gets 400".',
  },
  noSymptom: {
    message: "That does not say what is seen.",
    fix: 'Say what you do and what comes of it, such as "An order with no items gets 500".',
  },
  abstract: (word: string) => ({ message: `"${word}" does not say who is affected, or how.` }),
  replaced: (id: string, first: string, reason: string) =>
    `The next answer to ${id} takes the place of "${first}". ${reason}`,
  keptVague: (name: string, reason: string) => `${name} was kept, though it is vague. ${reason}`,
  wantedUnused: (answer: string) => ({
    message: `The answers to wanted from "${answer}" on were not used.`,
    fix: "Give wanted.more=yes once for each further one, and then wanted.more=no.",
  }),
  noSuchQuestion: (id: string, ids: string) => ({
    message: `There is no question "${id}", so its answer was not used.`,
    fix: `The questions are: ${ids}`,
  }),
  masked: { message: "What looks like a credential was masked in the issue." },

  noRequest: { message: "The request is empty.", fix: 'Give it in one line: donewhen issue "Reject an empty order"' },
  noCriterion: {
    message: "No issue was written, since nothing says what should happen.",
    fix: "Run it again, and answer wanted with one input and its result.",
  },
  outExists: {
    message: "This file exists, and --out replaces none.",
    fix: "Name a new file, or delete this one first.",
  },
  printedInstead: "The issue goes to standard output instead. Save it from there.",

  unread: "its reply is not the JSON that was asked for",
  noProposals: (reason: string) => `The agent proposed no answers, so the questions come without them: ${reason}`,
  interrupted: { message: "Stopped while the agent was reading." },
  allProposals: (cost: string, json: string) =>
    `The agent (${cost}) proposes these answers. Once they are confirmed, give them ahead and leave the agent out:\n${json}`,
  orYes: "To take the agent's answers unseen, add --yes.",

  headings: {
    request: "Request",
    why: "What & Why",
    background: "Background",
    today: "Current behaviour",
    criteria: "Acceptance Criteria",
    doubts: "Answers that stayed vague",
  },
  steps: (steps: readonly string[]) => `Today's procedure: ${steps.join(" → ")}`,
  wantedLabel: "Wanted: ",
  staysLabel: "Stays as it is: ",

  spent: (cost: string) => `Agent: ${cost}`,
  wrote: (file: string) => `Wrote ${file}`,
  next: "Next:",
  saveFirst: "Save the issue as issue.md. Then:",
  fillInGate: "(No test command was found here. Put yours after --gate, and run this in the repository.)",
  gateBlank: "YOUR TEST COMMAND",
};

const ja: typeof en = {
  kind: "不具合の修正ですか、機能の追加ですか？",
  kinds: { bug: "bug（不具合: 今の動作が間違っている）", feature: "feature（機能: 新しく作る、または変える）" },
  today: {
    bug: "今はどうなりますか？ 入力を 1 つと、その結果を書いてください。",
    feature: "今はどうなりますか？ または、代わりにどうしていますか？",
  },
  wanted: "どうなるべきですか？ 結果を 1 つ、具体例で書いてください。例:「商品のない注文には 400 を返す」",
  nextWanted: "ほかにはどうなるべきですか？ 結果を 1 つ、具体例で書いてください。",
  more: "ほかにも求める結果はありますか？",
  keep: "変えてはいけない動作は何ですか？ 具体例を書いてください。なければ「なし」と答えてください。",
  none: "なし",
  why: "誰が、どう困っていますか？",
  proposed: (answer) => `提案: ${answer}`,
  repeatToKeep: (id) => `このままにするには、${id} に同じ回答を 2 回指定してください。`,

  blank: { message: "この回答では内容が分かりません。" },
  noExample: (words) => ({
    message: `「${words}」の具体例がないため、テストを書く人が推測することになります。`,
    fix: "入力を 1 つと、その結果を書いてください。例:「数量が -1 なら 400 を返す」",
  }),
  noResult: {
    message: "この回答では、完了したときに何が起きるのか分かりません。",
    fix: "入力を 1 つと、その結果を書いてください。例:「数量が -1 なら 400 を返す」",
  },
  noSymptom: {
    message: "この回答では、何が起きているのか分かりません。",
    fix: "操作とその結果を書いてください。例:「商品のない注文を送ると 500 が返る」",
  },
  abstract: (word) => ({ message: `「${word}」だけでは、誰がどう困っているのか分かりません。` }),
  replaced: (id, first, reason) => `${id} の「${first}」は、次の回答で置き換えました。${reason}`,
  keptVague: (name, reason) => `${name} は、あいまいなまま残しました。${reason}`,
  wantedUnused: (answer) => ({
    message: `wanted の回答のうち、「${answer}」以降は使われていません。`,
    fix: "追加する 1 件ごとに wanted.more=yes を、最後に wanted.more=no を指定してください。",
  }),
  noSuchQuestion: (id, ids) => ({
    message: `「${id}」という質問はないため、その回答は使われていません。`,
    fix: `質問の一覧: ${ids}`,
  }),
  masked: { message: "認証情報らしきものは、issue では伏せました。" },

  noRequest: { message: "依頼が空です。", fix: '1 行で指定してください: donewhen issue "空の注文を拒否する"' },
  noCriterion: {
    message: "どうなるべきかの回答がないため、issue は作成していません。",
    fix: "もう一度実行し、wanted に入力とその結果を 1 つ答えてください。",
  },
  outExists: {
    message: "このファイルはすでにあります。--out は上書きしません。",
    fix: "新しいファイル名を指定するか、先にこのファイルを削除してください。",
  },
  printedInstead: "代わりに issue を標準出力に出します。そこから保存してください。",

  unread: "応答が指定の JSON ではありません",
  noProposals: (reason) => `エージェントから提案を得られなかったため、提案なしで質問します: ${reason}`,
  interrupted: { message: "エージェントが読んでいる途中で中断しました。" },
  allProposals: (cost, json) =>
    `エージェント（${cost}）の提案は次のとおりです。確認できたら回答として前もって渡し、エージェントの指定は外してください:\n${json}`,
  orYes: "エージェントの提案を確認せずに使うには、--yes を付けてください。",

  headings: {
    request: "依頼",
    why: "目的",
    background: "背景",
    today: "現在の動作",
    criteria: "受け入れ条件",
    doubts: "あいまいなまま残した回答",
  },
  steps: (steps) => `現在の手順: ${steps.join(" → ")}`,
  wantedLabel: "求める結果: ",
  staysLabel: "これまでどおり: ",

  spent: (cost) => `エージェント: ${cost}`,
  wrote: (file) => `${file} に書き込みました`,
  next: "次のコマンド:",
  saveFirst: "issue を issue.md に保存してから、次を実行してください:",
  fillInGate: "（テストコマンドが見つかりませんでした。--gate の後ろを書き換え、リポジトリの中で実行してください）",
  gateBlank: "テストコマンド",
};

export const issueMessages: Messages<typeof en> = { en, ja };
