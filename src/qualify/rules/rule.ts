import type { Located } from "../../markdown/outline.ts";
import type { Advice, Language } from "../../messages/language.ts";
import type { planMessages } from "../../messages/plan.ts";
import type { qualifyRuleMessages } from "../../messages/qualify-rules.ts";
import type { Inquiry } from "../../questions/inquiry.ts";
import type { Code } from "../code.ts";
import type { Issue } from "../issue.ts";
import type { Plan } from "../plan.ts";

export interface Fault extends Advice {
  line: number;
  /** Where only a person knows what the text should say. */
  question?: Omit<Inquiry, "id">;
}

/** A passage that passes a rule as far as code can tell. */
export interface Doubt extends Located {
  rule: "ac-unverifiable" | "display-fields" | "what-why";
}

export interface Judgement {
  objections: (Doubt & { reason: string })[];
  /** How many doubts got no ruling. */
  unsettled: number;
}

interface Context {
  issue: Issue;
  lang: Language;
  code: Code;
  judgement: Judgement | undefined;
  messages: (typeof planMessages)[Language] & (typeof qualifyRuleMessages)[Language];
}

interface Named {
  id: string;
  severity: "blocker" | "advice";
  /** A blocker that leaves the Plan's gate, files and tests fit to be enforced. */
  sparesPlan?: true;
}

/** Applies to any issue. */
export interface IssueRule extends Named {
  withoutPlan: true;
  check(context: Context): Fault[];
}

/** Applies once the issue has a Plan. */
export interface PlanRule extends Named {
  withoutPlan?: false;
  check(context: Context & { plan: Plan }): Fault[];
}

export type Rule = IssueRule | PlanRule;

export function objectionsTo(rule: Doubt["rule"], judgement: Judgement | undefined): Judgement["objections"] {
  return judgement?.objections.filter((objection) => objection.rule === rule) ?? [];
}
