import { firstOf } from "../../../core/findings/text.ts";
import { motiveOf } from "../issue/motive.ts";
import type { IssueRule } from "./rule.ts";

export const notChecked: IssueRule = {
  id: "not-checked",
  severity: "advice",
  withoutPlan: true,
  check({ issue, code, judgement, messages: { skipped } }) {
    const unread = code.files ? (issue.plan?.unreadPreconditions ?? []) : [];
    const parts = [
      !issue.plan && skipped.withoutPlan,
      !code.files && skipped.code(code.foreign),
      unread.length > 0 && skipped.premises(firstOf(unread.map(String))),
      issue.plan && !judgement && motiveOf(issue) && skipped.motive,
      judgement?.unsettled && skipped.unsettled(judgement.unsettled),
      skipped.sizes,
      issue.plan && skipped.gate,
    ];
    return [{ line: issue.plan?.line ?? issue.bodyLine, message: skipped.all(parts.flatMap((part) => part || [])) }];
  },
};
