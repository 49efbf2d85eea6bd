// What the Markdown and the page alike show, and what they fold.
import { displayMessages } from "../../commands/words/display.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { isLeftOut } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import type { CriterionResult } from "../../engine/results/criteria.ts";
import { groundsOf } from "../../engine/results/grounds.ts";
import type { Assessment } from "../../proof/assessment.ts";

interface Reported {
  contract: Contract;
  assessment: Assessment | undefined;
}

const MOST_PROVEN_IN_VIEW = 5;

/** A few proven criteria are the answer. Many would hide those that are open. */
export function criteriaToFold(items: readonly CriterionResult[]): CriterionResult[] {
  const proven = items.filter(({ status }) => status === "proven");
  return proven.length > MOST_PROVEN_IN_VIEW ? proven : [];
}

/** What each guard that passed saw, but for those that only found that nothing was asked of them. */
export function checksPassed({ contract, assessment }: Reported): string[] {
  const unasked = ["person", !contract.task && "earlier-gates", !contract.scope.length && "planned-files"];
  const passed = assessment?.guards.filter(({ id, status }) => status === "passed" && !unasked.includes(id)) ?? [];
  return passed.flatMap(({ detail }) => detail || []);
}

/** The steps that were left out, and what else could not be done for this work. */
export function limitsOf(reported: Reported, lang: Locale): string[] {
  const leftOut = reported.assessment?.findings.filter(isLeftOut) ?? [];
  const caveats = groundsOf([reported]).caveats.map((caveat) => displayMessages[lang].caveats[caveat]);
  return [...leftOut.map(({ message }) => message), ...caveats];
}
