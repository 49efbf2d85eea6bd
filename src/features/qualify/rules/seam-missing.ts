import type { PlanRule } from "./rule.ts";

export const seamMissing: PlanRule = {
  id: "seam-missing",
  severity: "blocker",
  check({ plan, messages }) {
    // Units can each pass their own tests and still not fit together.
    const tested = plan.units.filter((unit) => unit.tests.length > 0);
    if (tested.length < 2 || tested.some((unit) => unit.seam)) return [];
    return [{ line: plan.line, ...messages.seamMissing(tested.length) }];
  },
};
