import { freshIds } from "../ids.ts";
import { testsOf } from "../plan.ts";
import type { PlanRule } from "./rule.ts";

export const duplicateId: PlanRule = {
  id: "duplicate-id",
  severity: "blocker",
  check({ plan, messages }) {
    return [plan.units, testsOf(plan)].flatMap((defined) => {
      const fresh = freshIds(defined);
      const firstLines = new Map<string, number>();
      return defined.flatMap(({ id, malformed, line }) => {
        // `T-1` is not yet `T-001`: malformed-id offers it a free id.
        const written = malformed ?? id;
        const first = firstLines.get(written);
        if (first !== undefined) return [{ line, ...messages.duplicateId(written, first, fresh(id)) }];
        firstLines.set(written, line);
        return [];
      });
    });
  },
};
