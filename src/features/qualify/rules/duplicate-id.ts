import { freshIds } from "../issue/ids.ts";
import { testsOf } from "../issue/plan.ts";
import type { IssueFault, PlanRule } from "./rule.ts";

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
