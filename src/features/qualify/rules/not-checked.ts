import type { IssueRule } from "./rule.ts";

export const notChecked: IssueRule = {
  id: "not-checked",
  severity: "advice",
  withoutPlan: true,
  check({ issue, code, judgement, messages: { skipped } }) {
    const parts = [
      !issue.plan && skipped.withoutPlan,
      !code.files && skipped.code(code.foreign),
      judgement?.unsettled && skipped.unsettled(judgement.unsettled),
      skipped.sizes,
      issue.plan && skipped.gate,
    ];
    return [{ line: issue.plan?.line ?? issue.bodyLine, message: skipped.all(parts.flatMap((part) => part || [])) }];
  },
};
