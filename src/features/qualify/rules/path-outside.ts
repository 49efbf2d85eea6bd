import { placesOf } from "../code.ts";
import type { Fault, PlanRule } from "./rule.ts";

export const pathOutside: PlanRule = {
  id: "path-outside",
  severity: "blocker",
  check({ plan, code, messages }) {
    const faults: Fault[] = [];
    for (const { files } of plan.units)
      for (const { path, line } of files)
        if (placesOf(path, code.folder).length === 0) faults.push({ line, ...messages.pathOutside(path) });
    return faults;
  },
};
