import { findTokens } from "../../../system/secrets/tokens.ts";
import type { PlanRule } from "./rule.ts";

/** Every token has one. Most commands have none, and are spared compiling the patterns. */
const LONG_WORD = /\S{12}/;

export const literalSecret: PlanRule = {
  id: "literal-secret",
  severity: "blocker",
  check({ plan: { testCommand }, messages }) {
    if (!testCommand || !LONG_WORD.test(testCommand.value) || findTokens(testCommand.value).length === 0) return [];
    return [{ line: testCommand.line, ...messages.literalSecret }];
  },
};
