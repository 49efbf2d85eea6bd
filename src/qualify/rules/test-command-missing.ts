import type { PlanRule } from "./rule.ts";

export const testCommandMissing: PlanRule = {
  id: "test-command-missing",
  severity: "blocker",
  check({ plan, messages }) {
    return plan.testCommand ? [] : [{ line: plan.line, ...messages.testCommandMissing() }];
  },
};
