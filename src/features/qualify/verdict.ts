import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import { type Inquiry, questionOf } from "../../core/questions/inquiry.ts";
import type { Question } from "../../core/questions/question.ts";
import { applyRules } from "./apply-rules.ts";
import type { Code } from "./code.ts";
import type { Issue } from "./issue/issue.ts";
import { lacksRootCause } from "./issue/root-cause.ts";
import { areTooLarge, type Size, sizeOf } from "./issue/size.ts";
import type { CriteriaJudgement } from "./rules/rule.ts";
import { RULES } from "./rules/table.ts";
import type { IssueVerdict, NextStep } from "./words/verdict.ts";

export interface IssueReport {
  verdict: IssueVerdict;
  nextSteps: NextStep[];
  blockers: Finding[];
  advice: Finding[];
  questions: Question[];
  /** Null without a Plan. */
  size: Size | null;
}

export interface Qualified {
  report: IssueReport;
  inquiries: Inquiry[];
  isPlanUsable: boolean;
}

export function isAboutCriteria({ rule }: Pick<Finding, "rule">): boolean {
  return rule.startsWith("ac-");
}

function decide(issue: Issue, blockers: Finding[]): Pick<IssueReport, "verdict" | "nextSteps"> {
  if (!issue.plan) {
    const nextSteps: NextStep[] = blockers.some(isAboutCriteria) ? ["rewrite-criteria"] : [];
    if (lacksRootCause(issue)) nextSteps.push("find-cause");
    return { verdict: "needs-plan", nextSteps: [...nextSteps, "write-plan"] };
  }
  if (blockers.length > 0) return { verdict: "needs-fix", nextSteps: ["fix-blockers"] };
  if (areTooLarge(issue.plan.units)) return { verdict: "needs-split", nextSteps: ["split"] };
  return { verdict: "build-ready", nextSteps: ["build"] };
}

/** `qualify`, `plan` and `run` all ask this, so they cannot disagree. */
export function qualifyIssue(issue: Issue, lang: Locale, code: Code, judgement?: CriteriaJudgement): Qualified {
  const { findings, inquiries, isPlanUsable } = applyRules(issue, lang, code, judgement);
  const blockers = findings.filter(({ severity }) => severity === "blocker");
  const advice = findings.filter(({ severity }) => severity === "advice");
  const size = issue.plan ? sizeOf(issue.plan.units) : null;
  const report = { ...decide(issue, blockers), blockers, advice, questions: inquiries.map(questionOf), size };
  return { report, inquiries, isPlanUsable };
}

const BLOCKING = RULES.filter(({ severity }) => severity === "blocker");

/** For a caller that shows no advice, on which no verdict depends. */
export function verdictOf(issue: Issue, lang: Locale, code: Code): Pick<IssueReport, "verdict" | "blockers"> {
  const blockers = applyRules(issue, lang, code, undefined, BLOCKING).findings;
  return { verdict: decide(issue, blockers).verdict, blockers };
}
