import type { Messages } from "../../core/locale.ts";

const en = {
  approve: "Run these commands?",
  approveOnce: "Run these commands? A yes holds for later checks of this repository.",
  submodules: "Submodules",
  needsYes: {
    message: "Nothing was run: this needs a yes, and there is no terminal to ask on.",
    fix: "Read the commands above, then add --yes.",
  },
  declined: { message: "Nothing was run." },
  outsiderWrote: (author: string) =>
    `${author}, who is not a collaborator, wrote this issue. It will drive an agent with a shell, so read it:`,
  untrusted: (author: string, digest: string) => ({
    message: `--yes does not cover an issue by ${author}, who is not an owner, member or collaborator.`,
    fix: `Read its text, then answer on a terminal or add: --yes --trust-digest ${digest}`,
  }),
  selfApproval: {
    message:
      "This was started by an agent or a gate that donewhen runs on this repository, and those cannot approve anything.",
    fix: "Run the gate's command directly. A person runs donewhen.",
  },
  acceptInAgent: (agent: string) => ({
    message: `Only a person can accept a review, and this shell belongs to an agent (${agent}).`,
    fix: "Run the same command in a terminal of your own.",
  }),
  notInReview: (outcome: string) => ({
    message: `This run is ${outcome}, so nothing of it is held for review.`,
    fix: "See: donewhen status",
  }),
  branchMoved: (branch: string) => ({
    message: `${branch} has moved since it was checked, so the review is not of what it holds now.`,
    fix: "Switch to it and prove it as it is, with donewhen check.",
  }),
  literalSecret: {
    message: "A command holds what looks like a credential. Commands are stored with the run, so it is refused.",
    fix: "Put it in an environment variable and write $NAME inside single quotes. A gate sees GitHub and model credentials only if passEnv names them.",
  },
  offer: "The issue has no Plan. Have an agent draft one?",
  handOver: "Hand the issue to this agent?",
  agentIs: (agent: string) => `Agent: ${agent}`,
  readerNeedsYes: {
    message: "Nothing was spent: asking the agent needs a yes, and there is no terminal to ask on.",
    fix: "Add --yes. To read a draft before anything is built, use donewhen plan.",
  },
};

const ja: typeof en = {
  approve: "これらのコマンドを実行しますか？",
  approveOnce: "これらのコマンドを実行しますか？（承認は、このリポジトリの以後の check にも有効です）",
  submodules: "サブモジュール",
  needsYes: {
    message: "承認が必要ですが、確認できる端末がないため、何も実行していません。",
    fix: "上のコマンドを確認してから、--yes を付けてください。",
  },
  declined: { message: "何も実行していません。" },
  outsiderWrote: (author) =>
    `この issue は、コラボレーターではない ${author} が書きました。シェルを持つエージェントを動かす文章なので、目を通してください:`,
  untrusted: (author, digest) => ({
    message: `${author} はオーナー、メンバー、コラボレーターのいずれでもないため、その issue は --yes では承認できません。`,
    fix: `本文を読んだうえで、端末で答えるか、次を付けてください: --yes --trust-digest ${digest}`,
  }),
  selfApproval: {
    message: "donewhen がこのリポジトリで動かしているエージェントやゲートからは、何も承認できません。",
    fix: "ゲートのコマンドを直接実行してください。donewhen は人が実行します。",
  },
  acceptInAgent: (agent) => ({
    message: `レビューを承認できるのは人だけです。このシェルはエージェント（${agent}）のものです。`,
    fix: "ご自身の端末で同じコマンドを実行してください。",
  }),
  notInReview: (outcome) => ({
    message: `この実行は ${outcome} で、レビュー待ちの点はありません。`,
    fix: "確認: donewhen status",
  }),
  branchMoved: (branch) => ({
    message: `${branch} は検査の後に動いているため、今の内容はレビュー対象と異なります。`,
    fix: "そのブランチに切り替え、donewhen check で今の内容を証明してください。",
  }),
  literalSecret: {
    message: "コマンドに認証情報らしきものが含まれています。コマンドは実行記録に保存されるため、受け付けません。",
    fix: "環境変数に入れ、シングルクォートの中で $NAME と書いてください。GitHub とモデルの認証情報は、passEnv に書いたものだけがゲートに渡ります。",
  },
  offer: "issue に Plan がありません。エージェントに下書きさせますか？",
  handOver: "このエージェントに issue を渡しますか？",
  agentIs: (agent) => `エージェント: ${agent}`,
  readerNeedsYes: {
    message: "エージェントへの依頼には承認が必要ですが、確認できる端末がありません。費用は発生していません。",
    fix: "--yes を付けてください。実装の前に下書きを読むには donewhen plan を使います。",
  },
};

export const consentMessages: Messages<typeof en> = { en, ja };
