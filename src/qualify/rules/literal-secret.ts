import { findTokens } from "../../system/secrets/tokens.ts";
import type { PlanRule } from "./rule.ts";

export const literalSecret: PlanRule = {
  id: "literal-secret",
  severity: "blocker",
  check({ plan: { testCommand }, messages }) {
    if (!testCommand || findTokens(testCommand.value).length === 0) return [];
    return [{ line: testCommand.line, ...messages.literalSecret }];
  },
};
