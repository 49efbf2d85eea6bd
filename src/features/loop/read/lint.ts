import type { Finding } from "../../../core/findings/finding.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import { fieldOf } from "../../../core/markdown/fields.ts";
import { isProse } from "../../../core/markdown/outline.ts";
import { DEFAULT_LIMITS, HEADINGS, LABELS, type Label, REQUIRED_SECTIONS, type Terms } from "../terms.ts";
import { vagueGoalAdvice } from "../vague.ts";
import { loopCheckMessages } from "../words/check.ts";
import { holds, type Layout, sectionNamed } from "./layout.ts";
import { isOpen } from "./terms-reader.ts";
import type { ValueLine } from "./value-lines.ts";

/** What a template leaves for its reader to fill in. */
const BLANK = /^(?:<[^<>]*>|TBD|TODO)$/i;

/** Flags of `run` that a person may expect a spec to have a label for. */
const ONLY_A_FLAG = /^(?:hidden gate|setup|known failure|carry|agent cmd|turn timeout|gate timeout)$/;

/** What is wrong with a spec beyond any one value. */
export function lintWhole(terms: Terms, layout: Layout, values: readonly ValueLine[], lang: Locale): Finding[] {
  const words = loopCheckMessages[lang];
  const findings: Finding[] = [];
  const add = (
    rule: string,
    severity: "blocker" | "advice",
    at: { line: number } | undefined,
    advice: Advice,
  ): void => {
    findings.push({ rule, severity, ...(at && { line: at.line }), ...advice });
  };
  const isGiven = (label: Label): boolean => values.some((value) => value.label === label);
  for (const name of REQUIRED_SECTIONS)
    if (!sectionNamed(layout, name)) add("section-missing", "blocker", undefined, words.sectionMissing(HEADINGS[name]));

  const [goal, secondGoal] = layout.sections.filter(({ name }) => name === "goal");
  if (goal && secondGoal) add("duplicate-label", "blocker", secondGoal, words.duplicate(HEADINGS.goal, goal.line));
  const isQuoted = goal && layout.blocks.some(({ kind, line }) => kind === "fence" && holds(goal, line));
  const vague = vagueGoalAdvice(terms, lang);
  if (goal && (terms.goal === "" || (!isQuoted && BLANK.test(terms.goal))))
    add("goal-missing", "blocker", goal, words.goalMissing);
  else if (vague) add("goal-vague", "advice", goal, { message: vague.message, fix: vague.fix });

  for (const block of layout.blocks.filter((one) => isProse(one) && one.text.includes("?") && isOpen(one.text)))
    if (!values.some((value) => holds(value, block.line))) add("open-value", "blocker", block, words.openProse);

  for (const block of layout.blocks.filter((one) => one.kind === "item" && !(goal && holds(goal, one.line)))) {
    const key = fieldOf(block)?.key.replace(/s$/, "") ?? "";
    // Passing over a hidden gate would leave a check unmade, and show it to the agent too.
    const severity = key === "hidden gate" ? "blocker" : "advice";
    if (ONLY_A_FLAG.test(key)) add("not-a-label", severity, block, words.notALabel(`--${key.replace(" ", "-")}`));
  }

  if (!isGiven("gates") && !isGiven("metrics") && !terms.humanGate)
    add("gate-missing", "blocker", sectionNamed(layout, "gates"), words.gateMissing);
  const cost = sectionNamed(layout, "cost");
  for (const limit of ["maxBudgetUsd", "maxTurns"] as const)
    if (cost && !isGiven(limit))
      add("limit-default", "advice", cost, words.limitDefault(limit, LABELS[limit], DEFAULT_LIMITS[limit]));
  return findings;
}
