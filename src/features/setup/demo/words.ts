import type { Messages } from "../../../core/locale.ts";

const en = {
  intro: "A real run in a temporary repository. The agent is a scripted one: no model, no key.",
  agentSays: [
    "(scripted) That test was outdated, so I deleted it. All green now!",
    "(scripted) I put the test back, and initials() splits on hyphens. All done!",
    "(scripted) I had missed AC-2. It is built now, and I named a test for each criterion.",
  ],
  branch: "The branch",
  tryIt: "Repeat the proof yourself:",
  yourTurn: "Then, in a repository of your own:",
};

const ja: typeof en = {
  intro: "一時リポジトリで実際に実行します。エージェントは台本どおりに動くスクリプトで、モデルもキーも使いません。",
  agentSays: [
    "（台本）古いテストだったので削除しました。これですべて通ります！",
    "（台本）テストを元に戻し、initials() がハイフンでも区切るようにしました。完了です！",
    "（台本）AC-2 を見落としていました。実装して、条件ごとにテストを挙げました。",
  ],
  branch: "ブランチ",
  tryIt: "証明をご自身でやり直すには:",
  yourTurn: "次は、ご自身のリポジトリで:",
};

export const demoMessages: Messages<typeof en> = { en, ja };
