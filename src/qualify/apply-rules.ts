import type { Finding } from "../findings/finding.ts";
import type { Language } from "../messages/language.ts";
import { planMessages } from "../messages/plan.ts";
import type { Issue } from "./issue.ts";
import type { Fault, Rule } from "./rules/rule.ts";
import { RULES } from "./rules/table.ts";

/** Findings in the order of the table, and for each rule in the order of the text. */
export function applyRules(issue: Issue, lang: Language): Finding[] {
  const context = { issue, lang, messages: planMessages[lang] };
  const { plan } = issue;
  const faultsOf = (rule: Rule): Fault[] => {
    if (rule.withoutPlan) return rule.check(context);
    return plan ? rule.check({ ...context, plan }) : [];
  };
  return RULES.flatMap((rule) =>
    faultsOf(rule)
      .sort((a, b) => a.line - b.line)
      .map((fault) => ({ rule: rule.id, severity: rule.severity, file: issue.name, ...fault })),
  );
}
