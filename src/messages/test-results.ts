import type { Messages } from "./language.ts";

const en = {
  unfinished: "The test runner ended before this test did.",
};

const ja: typeof en = {
  unfinished: "このテストが終わる前に、テストランナーが終了しました。",
};

export const testResultMessages: Messages<typeof en> = { en, ja };
