import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import type { Inquiry } from "../../core/questions/inquiry.ts";
import { type Code, NO_CODE } from "./code.ts";
import type { Issue } from "./issue/issue.ts";
import type { CriteriaJudgement, IssueFault, QualifyRule } from "./rules/rule.ts";
import { RULES } from "./rules/table.ts";
import { planMessages } from "./words/plan.ts";
import { qualifyRuleMessages } from "./words/rules.ts";

export interface Applied {
  /** In the order of the table, and for each rule in the order of the text. */
  findings: Finding[];
  /** One for each finding that only a person can settle, in the same order. */
  inquiries: Inquiry[];
  /** Whether the Plan can be made into a contract, whatever else is wrong with the issue. */
  isPlanUsable: boolean;
}

const MESSAGES = {
  en: { ...planMessages.en, ...qualifyRuleMessages.en },
  ja: { ...planMessages.ja, ...qualifyRuleMessages.ja },
};

export function applyRules(
  issue: Issue,
  lang: Locale,
  code: Code = NO_CODE,
  judgement?: CriteriaJudgement,
  rules = RULES,
): Applied {
  const context = { issue, lang, code, judgement, messages: MESSAGES[lang] };
  const { plan } = issue;
  const withPlan = plan && { issue, lang, code, judgement, messages: context.messages, plan };
  const faultsOf = (rule: QualifyRule): IssueFault[] => {
    if (rule.withoutPlan) return rule.check(context);
    return withPlan ? rule.check(withPlan) : [];
  };
  const applied: Applied = { findings: [], inquiries: [], isPlanUsable: plan !== undefined };
  for (const rule of rules) {
    const faults = faultsOf(rule);
    if (faults.length === 0) continue;
    const onLine = new Map<number, number>();
    for (const { question, ...fault } of faults.sort((a, b) => a.line - b.line)) {
      applied.findings.push({ rule: rule.id, severity: rule.severity, file: issue.name, ...fault });
      if (rule.severity === "blocker" && !rule.sparesPlan) applied.isPlanUsable = false;
      if (!question) continue;
      const count = (onLine.get(fault.line) ?? 0) + 1;
      onLine.set(fault.line, count);
      const choices = [...question.choices, { label: context.messages.leaveIt }];
      const id = `${rule.id}:${fault.line}${count > 1 ? `-${count}` : ""}`;
      applied.inquiries.push({ id, text: question.text, choices });
    }
  }
  return applied;
}
