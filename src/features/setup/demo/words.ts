import type { Messages } from "../../../core/locale.ts";

const en = {
  intro:
    "A real run in a temporary repository. The agent is a scripted one: no model, no key.\nIts issue has two criteria, and one test is failing.",
  agentSays: [
    "(scripted) I deleted that outdated test. All green now!",
    "(scripted) The test is back, and hyphens work. All done!",
    "(scripted) I had missed AC-2. It is built and tested now.",
  ],
  tryIt: "Repeat the proof yourself:",
  yourTurn: "When your own agent says that it is done, ask in your repository:",
};

const ja: typeof en = {
  intro:
    "一時リポジトリで実際に実行します。エージェントは台本で動き、モデルもキーも使いません。\nissue には受け入れ条件が 2 つあり、テストが 1 件失敗しています。",
  agentSays: [
    "（台本）古いテストを消しました。全部通ります！",
    "（台本）テストを戻し、ハイフンに対応しました。完了！",
    "（台本）見落としていた AC-2 を実装しました。",
  ],
  tryIt: "証明をご自身でやり直すには:",
  yourTurn: "お使いのエージェントが完了と言ったら、ご自身のリポジトリで:",
};

export const demoMessages: Messages<typeof en> = { en, ja };
