import type { PlanFormat } from "../../engine/steps/plan-format.ts";
import { decodeText } from "../../system/text-file.ts";
import { FORMATS } from "./formats/table.ts";
import { claimsIn } from "./run/subagent.ts";
import { withStatus } from "./task-list.ts";
import { encoded } from "./write/save-plan.ts";

export const planFormat: PlanFormat = {
  withStatus(bytes, name, { id, marks, ...change }, lang) {
    const file = { name, bytes, text: decodeText(bytes, name, lang) };
    // Another tool's plan gets only the mark of proven work.
    const tick = FORMATS.find((format) => format.name === marks?.format)?.tick;
    const isProven = change.status === "completed" && change.gateFailure === undefined;
    if (marks) return tick && isProven ? encoded(file, tick(file, marks.names, new Date(), lang), lang) : bytes;
    return encoded(file, withStatus(file, id, change, new Date(), lang), lang);
  },
  omittedFrom: (report, criteria) => {
    const claims = claimsIn(report, criteria);
    return criteria.filter((_, at) => claims[at] === undefined);
  },
};
