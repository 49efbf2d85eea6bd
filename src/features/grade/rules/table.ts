import type { Locale } from "../../../core/locale.ts";
import { type GradeFinding, MOST_FINDINGS } from "../rubric.ts";
import { gradeRuleMessages } from "../words/rules.ts";
import { deadLink } from "./dead-link.ts";
import { duplicateHeading, emptySection, skippedLevel } from "./headings.ts";
import { linksOf } from "./links.ts";
import { noAltText, unclosedFence } from "./markup.ts";
import type { Page } from "./page.ts";
import { placeholder } from "./placeholder.ts";
import type { DocumentRule, LinkTargets } from "./rule.ts";
import { vagueCriterion } from "./vague-criterion.ts";
import { brokenFrontMatter, noBody, noTitle } from "./whole.ts";

/** The worst come first, so that they are never among those cut off. */
const RULES: readonly DocumentRule[] = [
  brokenFrontMatter,
  noBody,
  noTitle,
  unclosedFence,
  placeholder,
  deadLink,
  vagueCriterion,
  noAltText,
  duplicateHeading,
  skippedLevel,
  emptySection,
];

export function applyRules(page: Page, site: LinkTargets, lang: Locale): GradeFinding[] {
  const subject = { page, links: linksOf(page), site, lang, words: gradeRuleMessages[lang] };
  const findings = RULES.flatMap(({ id: rule, severity, category, check }) =>
    check(subject).map(({ line, message, fix }) => ({ severity, category, rule, line, message, fix })),
  );
  // "TBD" as a criterion is one fault, not two.
  const blanks = new Set(findings.filter(({ rule }) => rule === placeholder.id).map(({ line }) => line));
  return findings
    .filter(({ rule, line }) => rule !== vagueCriterion.id || !blanks.has(line))
    .slice(0, MOST_FINDINGS)
    .sort((a, b) => a.line - b.line);
}
