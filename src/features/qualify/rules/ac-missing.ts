import { lastLineOf } from "../issue/issue.ts";
import type { IssueFault, IssueRule } from "./rule.ts";

export const acMissing: IssueRule = {
  id: "ac-missing",
  severity: "blocker",
  withoutPlan: true,
  sparesPlan: true,
  check({ issue, messages }) {
    if (issue.criteria.length > 0) return [];
    const { text, write, heading } = messages.askCriteria;
    const line = issue.plan?.line ?? lastLineOf(issue) + 1;
    const question: IssueFault["question"] = {
      text,
      choices: [{ ...write, edit: (words) => ({ line, add: `${heading}\n- [ ] ${words}` }) }],
    };
    return [{ line: issue.bodyLine, ...messages.acMissing(), question }];
  },
};
