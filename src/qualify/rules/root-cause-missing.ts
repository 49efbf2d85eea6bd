import { lacksRootCause } from "../root-cause.ts";
import type { PlanRule } from "./rule.ts";

export const rootCauseMissing: PlanRule = {
  id: "root-cause-missing",
  severity: "blocker",
  check({ issue, plan, messages }) {
    if (!lacksRootCause(issue)) return [];
    if (plan.rootCause) return [{ line: plan.rootCause.line, ...messages.rootCauseUncertain() }];
    return [{ line: plan.line, ...messages.rootCauseMissing() }];
  },
};
