import type { PlanRule } from "./rule.ts";

export const noUnits: PlanRule = {
  id: "no-units",
  severity: "blocker",
  check({ plan, messages }) {
    return plan.units.length > 0 ? [] : [{ line: plan.line, ...messages.noUnits(plan.endLine) }];
  },
};
