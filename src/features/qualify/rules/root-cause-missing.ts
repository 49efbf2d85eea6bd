import { lacksRootCause } from "../issue/root-cause.ts";
import type { IssueFault, PlanRule } from "./rule.ts";

export const rootCauseMissing: PlanRule = {
  id: "root-cause-missing",
  severity: "blocker",
  sparesPlan: true,
  check({ issue, plan, messages }) {
    if (!lacksRootCause(issue)) return [];
    const { rootCause } = plan;
    const { text, state, investigate } = messages.askCause;
    const edit = (words: string): { line: number; remove?: string; add: string } =>
      rootCause
        ? { line: rootCause.line, remove: rootCause.value, add: words }
        : { line: plan.outcome?.line ?? plan.testCommand?.line ?? plan.line + 1, add: `root_cause: ${words}` };
    const question: IssueFault["question"] = { text, choices: [{ ...state, edit }, investigate] };
    if (rootCause) return [{ line: rootCause.line, ...messages.rootCauseUncertain(), question }];
    return [{ line: plan.line, ...messages.rootCauseMissing(), question }];
  },
};
