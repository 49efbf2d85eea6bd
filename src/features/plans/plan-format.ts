import type { PlanFormat } from "../../engine/steps/plan-format.ts";
import { decodeText } from "../../system/text-file.ts";
import { withMarks } from "./formats/marks.ts";
import { claimsIn } from "./run/subagent.ts";
import { withStatus } from "./task-list.ts";
import { encoded } from "./write/save-plan.ts";

export const planFormat: PlanFormat = {
  withStatus(bytes, name, { id, marks, ...change }, lang) {
    const file = { name, path: `/${name}`, bytes: Buffer.from(bytes), text: decodeText(bytes, name, lang) };
    // Another tool's plan gets only the mark of proven work.
    const isProven = change.status === "completed" && change.gateFailure === undefined;
    if (marks) return isProven ? encoded(file, withMarks(file, id, marks, lang), lang) : bytes;
    return encoded(file, withStatus(file, id, change, new Date(), lang), lang);
  },
  omittedFrom: (report, criteria) => {
    const claims = claimsIn(report, criteria);
    return criteria.filter((_, at) => claims[at] === undefined);
  },
};
