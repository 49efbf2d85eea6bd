import type { IssueRule } from "./rule.ts";

export const acMissing: IssueRule = {
  id: "ac-missing",
  severity: "blocker",
  withoutPlan: true,
  check({ issue, messages }) {
    return issue.criteria.length > 0 ? [] : [{ line: issue.bodyLine, ...messages.acMissing() }];
  },
};
