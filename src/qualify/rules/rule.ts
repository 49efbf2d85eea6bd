import type { Advice, Language } from "../../messages/language.ts";
import type { planMessages } from "../../messages/plan.ts";
import type { Issue } from "../issue.ts";
import type { Plan } from "../plan.ts";

export interface Fault extends Advice {
  line: number;
}

interface Context {
  issue: Issue;
  lang: Language;
  messages: (typeof planMessages)[Language];
}

interface Named {
  id: string;
  severity: "blocker" | "advice";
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
