import { placesOf } from "../code.ts";
import type { PlanRule } from "./rule.ts";

export const pathOutside: PlanRule = {
  id: "path-outside",
  severity: "blocker",
  check({ plan, code, messages }) {
    return plan.units
      .flatMap(({ files }) => files)
      .filter(({ path }) => placesOf(path, code.folder).length === 0)
      .map(({ path, line }) => ({ line, ...messages.pathOutside(path) }));
  },
};
