import type { Messages } from "../../core/locale.ts";

const en = {
  unfinished: "The test runner ended before this test did.",
  killed: "The process was ended before its tests finished.",
  exited: (code: number): string => `The process exited with code ${code}, and its tests do not account for that.`,
};

const ja: typeof en = {
  unfinished: "このテストが終わる前に、テストランナーが終了しました。",
  killed: "テストが終わる前にプロセスが停止されました。",
  exited: (code) => `テストの結果とは別の理由で、プロセスが終了コード ${code} で終了しました。`,
};

export const testResultMessages: Messages<typeof en> = { en, ja };
