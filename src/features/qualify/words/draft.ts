import { type Messages, plural } from "../../../core/locale.ts";

const en = {
  trying: (attempt: number, most: number) => `Drafting, try ${attempt} of ${most}`,
  turnedBack: (rules: string) => `The draft was turned back: ${rules}`,
  noPlanInReply: "the reply has no ## Plan",
  commentsLeftOut: (count: number, digest: string) => ({
    message: `The agent is not shown ${plural(count, "comment")} from outside the repository's owners, members and collaborators.`,
    fix: `Read the issue and its comments; to include them, add: --trust-digest ${digest}`,
  }),
  commentsUnread: { message: "GitHub did not give the issue's comments, so the agent is not shown them." },
  agentStopped: (detail: string) => ({
    message: `The agent could not finish the draft: ${detail}`,
    fix: "Try again, or choose another agent with --agent.",
  }),
  noDraft: {
    message: "No reply held a draft that could be used, so the issue is as it was.",
    fix: 'The agent has to print a "## Plan" section, or JSON as the prompt describes it.',
  },
  openBlock: {
    message: "The issue ends inside a code fence or an HTML comment, which would hide a Plan.",
    fix: "Close it, then try again.",
  },
  notEncodable: (encoding: string) => ({
    message: `${encoding} lacks some characters of the draft. They were written as character references, such as &#8212;.`,
    fix: "Save the issue as UTF-8 to avoid that.",
  }),
  drafted: "Drafted by the agent:",
  droppedPlanLines: "Lines of your Plan that the draft replaced:",
  changedCriteria: "Changed criteria; check that they still say what you mean:",
  slices: "Proposed slices, one issue each:",
  wrote: (file: string) => `Wrote ${file}`,
  spent: (tries: number, cost: string) => `${plural(tries, "try", "tries")}, ${cost}`,
  stillBlocked: (spent: string) => ({
    message: `The agent's draft (${spent}) does not make the issue ready.`,
    fix: "Mend what is listed, or name the gate yourself with --gate.",
  }),
  spentOnDraft: (spent: string) => ({ message: `Only the draft was paid for (${spent}).` }),
  expectDrafted: {
    message:
      "The Plan that was proven, and any criteria that replace vague ones, are a draft that the issue does not hold.",
    fix: "Read them in the contract. To pin them, put them in the issue.",
  },
};

const ja: typeof en = {
  trying: (attempt, most) => `下書き中（${attempt}/${most} 回目）`,
  turnedBack: (rules) => `下書きを差し戻しました: ${rules}`,
  noPlanInReply: "返答に ## Plan がありません",
  commentsLeftOut: (count, digest) => ({
    message: `オーナー、メンバー、コラボレーター以外のコメント ${count} 件は、エージェントに渡しません。`,
    fix: `渡すには、issue とコメントを読んだうえで次を付けてください: --trust-digest ${digest}`,
  }),
  commentsUnread: { message: "GitHub から issue のコメントを取得できなかったため、エージェントには渡しません。" },
  agentStopped: (detail) => ({
    message: `エージェントは下書きを終えられませんでした: ${detail}`,
    fix: "もう一度実行するか、--agent で別のエージェントを選んでください。",
  }),
  noDraft: {
    message: "どの返答にも使える下書きがなかったため、issue は元のままです。",
    fix: "エージェントは「## Plan」の節か、プロンプトに示した JSON を出力する必要があります。",
  },
  openBlock: {
    message: "issue がコードフェンスか HTML コメントの途中で終わっているため、Plan を追加しても隠れてしまいます。",
    fix: "閉じてから、もう一度実行してください。",
  },
  notEncodable: (encoding) => ({
    message: `下書きに ${encoding} で表せない文字があったため、&#8212; のような文字参照で書きました。`,
    fix: "issue を UTF-8 で保存すると避けられます。",
  }),
  drafted: "エージェントの下書き:",
  droppedPlanLines: "下書きで置き換えられた、元の Plan の行:",
  changedCriteria: "変更された受け入れ条件（意図どおりか確認してください）:",
  slices: "分割案（それぞれ 1 つの issue に）:",
  wrote: (file) => `${file} に書き込みました`,
  spent: (tries, cost) => `${tries} 回、${cost}`,
  stillBlocked: (spent) => ({
    message: `エージェントの下書き（${spent}）では、issue は実行できる状態になりませんでした。`,
    fix: "一覧の点を直すか、--gate でゲートを指定してください。",
  }),
  spentOnDraft: (spent) => ({ message: `費用がかかったのは下書きだけです（${spent}）。` }),
  expectDrafted: {
    message: "証明された Plan と、あいまいな条件を置き換えた受け入れ条件は下書きで、issue には書かれていません。",
    fix: "契約の内容を確認してください。固定するには issue に転記します。",
  },
};

export const draftMessages: Messages<typeof en> = { en, ja };
