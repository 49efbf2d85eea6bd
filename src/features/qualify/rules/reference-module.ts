import type { PlanRule } from "./rule.ts";

export const referenceModule: PlanRule = {
  id: "reference-module",
  severity: "blocker",
  check({ plan, messages }) {
    if (!plan.referenceModule) return [{ line: plan.line, ...messages.referenceMissing() }];
    const { line, kind, reason, path } = plan.referenceModule;
    if (kind === "module") return path ? [] : [{ line, ...messages.referenceWithoutPath() }];
    if (kind !== "no-module" && kind !== "new-shape") return [{ line, ...messages.referenceKind() }];
    return reason ? [] : [{ line, ...messages.referenceWithoutReason(kind) }];
  },
};
