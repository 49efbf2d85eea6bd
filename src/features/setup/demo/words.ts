import type { Messages } from "../../../core/locale.ts";

const en = {
  intro: "A real run in a temporary repository. The agent is a scripted one: no model, no key.",
  agentSays: [
    "(scripted) All done, and all tests pass!",
    "(scripted) That test was outdated, so I deleted it. All green now!",
    "(scripted) I put the test back, and made initials() split on hyphens.",
  ],
  branch: "The branch",
  proof: "The proof",
  tryIt: "Repeat the proof yourself:",
  yourTurn: "Then, in a repository of your own:",
};

const ja: typeof en = {
  intro: "一時リポジトリで実際に実行します。エージェントは台本どおりに動くスクリプトで、モデルもキーも使いません。",
  agentSays: [
    "（台本）完了しました。テストはすべて通ります！",
    "（台本）古いテストだったので削除しました。これですべて通ります！",
    "（台本）テストを元に戻し、initials() がハイフンでも区切るようにしました。",
  ],
  branch: "ブランチ",
  proof: "証明",
  tryIt: "証明をご自身でやり直すには:",
  yourTurn: "次は、ご自身のリポジトリで:",
};

export const demoMessages: Messages<typeof en> = { en, ja };
