import { freshIds, type Identified } from "../issue/ids.ts";
import { testsOf } from "../issue/plan.ts";
import type { PlanRule } from "./rule.ts";

export const malformedId: PlanRule = {
  id: "malformed-id",
  severity: "blocker",
  check({ plan, messages }) {
    const tests = testsOf(plan);
    const isMalformed = ({ malformed }: Identified): boolean => malformed !== undefined;
    if (plan.strayTests.length === 0 && !plan.units.some(isMalformed) && !tests.some(isMalformed)) return [];
    const freshUnit = freshIds(plan.units);
    const freshTest = freshIds(tests);
    return [
      ...plan.units.flatMap(({ id, malformed, line }) =>
        malformed ? [{ line, ...messages.malformedUnit(malformed, freshUnit(id)) }] : [],
      ),
      ...tests.flatMap(({ id, malformed, line }) =>
        malformed ? [{ line, ...messages.malformedTest(malformed, freshTest(id)) }] : [],
      ),
      ...plan.strayTests.map(({ id, line }) => ({ line, ...messages.strayTest(id) })),
    ];
  },
};
