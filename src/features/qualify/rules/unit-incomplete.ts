import type { PlanRule } from "./rule.ts";

const PARTS = ["goal", "files", "contract"] as const;

export const unitIncomplete: PlanRule = {
  id: "unit-incomplete",
  severity: "blocker",
  check({ plan, messages }) {
    return plan.units.flatMap((unit) => {
      const missing = PARTS.filter((part) => !unit[part]?.length);
      const unstated = unit.tests.filter(({ statement }) => statement === "");
      return [
        ...(missing.length > 0 ? [{ line: unit.line, ...messages.unitIncomplete(unit.id, missing) }] : []),
        ...unstated.map(({ id, line }) => ({ line, ...messages.testWithoutStatement(id) })),
      ];
    });
  },
};
