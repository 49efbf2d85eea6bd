import type { PlanFormat } from "../../engine/steps/plan-format.ts";
import { decodeText } from "../../system/text-file.ts";
import { claimsIn } from "./run/subagent.ts";
import { withStatus } from "./task-list.ts";
import { encoded } from "./write/save-plan.ts";

export const planFormat: PlanFormat = {
  withStatus(bytes, name, { id, ...change }, lang) {
    const file = { name, bytes, text: decodeText(bytes, name, lang) };
    return encoded(file, withStatus(file, id, change, new Date(), lang), lang);
  },
  omittedFrom: (report, criteria) => {
    const claims = claimsIn(report, criteria);
    return criteria.filter((_, at) => claims[at] === undefined);
  },
};
