import { fold } from "../../../core/markdown/inline.ts";
import type { PlanRule } from "./rule.ts";

const PRIORITY = /^priority ?: ?(?:critical|high|medium|low)$/;

export const priorityLabel: PlanRule = {
  id: "priority-label",
  severity: "advice",
  check({ issue, messages }) {
    return issue.labels.some((label) => PRIORITY.test(fold(label))) ? [] : [{ line: 1, ...messages.priorityLabel }];
  },
};
