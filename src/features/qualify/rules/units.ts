// The rules about an issue's Plan's units and their ids.

import { freshIds, type Identified } from "../issue/ids.ts";
import { testsOf } from "../issue/plan.ts";
import type { IssueFault, PlanRule } from "./rule.ts";

export const noUnits: PlanRule = {
  id: "no-units",
  severity: "blocker",
  check({ plan, messages }) {
    return plan.units.length > 0 ? [] : [{ line: plan.line, ...messages.noUnits(plan.endLine) }];
  },
};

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

export const duplicateId: PlanRule = {
  id: "duplicate-id",
  severity: "blocker",
  check({ plan, messages }) {
    const faults: IssueFault[] = [];
    for (const defined of [plan.units, testsOf(plan)]) {
      let fresh: ReturnType<typeof freshIds> | undefined;
      const firstLines = new Map<string, number>();
      for (const { id, malformed, line } of defined) {
        // `T-1` is not yet `T-001`: malformed-id offers it a free id.
        const written = malformed ?? id;
        const first = firstLines.get(written);
        if (first === undefined) firstLines.set(written, line);
        else {
          fresh ??= freshIds(defined);
          faults.push({ line, ...messages.duplicateId(written, first, fresh(id)) });
        }
      }
    }
    return faults;
  },
};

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
