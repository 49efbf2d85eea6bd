import type { PlanRule } from "./rule.ts";

const MOST_PATHS = 3;
const MOST_TESTS = 4;

export const unitOversized: PlanRule = {
  id: "unit-oversized",
  severity: "blocker",
  check({ plan, messages }) {
    return plan.units.flatMap(({ id, line, seam, files, tests }) => {
      const paths = new Set(files.map(({ path }) => path.replace(/^\.\//, ""))).size;
      if (seam || (paths <= MOST_PATHS && tests.length <= MOST_TESTS)) return [];
      return [{ line, ...messages.unitOversized(id, paths, tests.length, MOST_PATHS, MOST_TESTS) }];
    });
  },
};
