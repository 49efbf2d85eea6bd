import { oneLine } from "../../../core/findings/text.ts";
import { fold } from "../../../core/markdown/inline.ts";
import type { PlanRule } from "./rule.ts";

export const titleType: PlanRule = {
  id: "title-type",
  severity: "advice",
  check({ issue: { type, title, titleLine, labels }, plan, messages }) {
    if (type) return [];
    const likely = plan.rootCause || labels.some((label) => fold(label) === "bug") ? "[Bug]" : "[Feature]";
    return [{ line: titleLine, ...messages.titleType(likely, oneLine(title ?? "")) }];
  },
};
