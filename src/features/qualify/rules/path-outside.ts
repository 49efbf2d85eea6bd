import { placesOf } from "../code.ts";
import type { IssueFault, PlanRule } from "./rule.ts";

export const pathOutside: PlanRule = {
  id: "path-outside",
  severity: "blocker",
  check({ plan, code, messages }) {
    const faults: IssueFault[] = [];
    for (const { files } of plan.units)
      for (const { path, line } of files)
        if (placesOf(path, code.folder).length === 0) faults.push({ line, ...messages.pathOutside(path) });
    return faults;
  },
};
