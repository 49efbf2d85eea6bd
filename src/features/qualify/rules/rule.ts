import type { Advice, Locale } from "../../../core/locale.ts";
import type { Located } from "../../../core/markdown/outline.ts";
import type { Inquiry } from "../../../core/questions/inquiry.ts";
import type { Code } from "../code.ts";
import type { Issue } from "../issue/issue.ts";
import type { Plan } from "../issue/plan.ts";
import type { planMessages } from "../words/plan.ts";
import type { qualifyRuleMessages } from "../words/rules.ts";

export interface IssueFault extends Advice {
  /** Where that is not the issue's own. */
  file?: string;
  line: number;
  /** Where only a person knows what the text should say. */
  question?: Omit<Inquiry, "id">;
}

/** A passage that passes a rule as far as code can tell. */
export interface Doubt extends Located {
  rule: "ac-unverifiable" | "display-fields" | "what-why";
}

export interface CriteriaJudgement {
  objections: (Doubt & { reason: string })[];
  /** How many doubts got no ruling. */
  unsettled: number;
}

interface Context {
  issue: Issue;
  lang: Locale;
  code: Code;
  judgement: CriteriaJudgement | undefined;
  messages: (typeof planMessages)[Locale] & (typeof qualifyRuleMessages)[Locale];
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
  check(context: Context): IssueFault[];
}

/** Applies once the issue has a Plan. */
export interface PlanRule extends Named {
  withoutPlan?: false;
  check(context: Context & { plan: Plan }): IssueFault[];
}

export type QualifyRule = IssueRule | PlanRule;

export function objectionsTo(
  rule: Doubt["rule"],
  judgement: CriteriaJudgement | undefined,
): CriteriaJudgement["objections"] {
  return judgement?.objections.filter((objection) => objection.rule === rule) ?? [];
}
