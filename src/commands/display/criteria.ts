import { placeOf } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { CriteriaResult, CriterionResult, GreenTest } from "../../engine/results/criteria.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { displayMessages } from "../words/display.ts";
import { indent, type Paint, type Tone } from "./lines.ts";

const MOST_CRITERIA = 20;
const MOST_TESTS = 10;
const MARKS: Readonly<Record<CriterionResult["status"], [Tone, string]>> = {
  proven: ["good", "✓"],
  open: ["warn", "?"],
  unchecked: ["dim", "·"],
};

/** What stands beside a criterion. Only evidence that met today's rules is said to prove it. */
export function verdictOf({ status, evidence }: CriterionResult, lang: Locale): string {
  const words = displayMessages[lang].criterion;
  if (evidence === null) return status === "open" ? words.open : words.noEvidence;
  if (status !== "proven") return words.byWeakerRules(evidence);
  return `PROVEN BY ${evidence}${evidence.endsWith(", kept") ? words.kept : ""}`;
}

/** A count would pass off the evidence of a version 1 proof as today's. */
export function isCountable({ items }: CriteriaResult): boolean {
  return items.length > 0 && items.every(({ status, evidence }) => status === "proven" || evidence === null);
}

export function testLine(test: GreenTest): string {
  return oneLine(test.file ? `${test.name} (${placeOf(test)})` : test.name, 300);
}

function withRest(shown: string[], all: number): string {
  return [...shown, ...(all > shown.length ? [`(+${all - shown.length})`] : [])].join("\n");
}

/** Each criterion beside its test. Of a long list, the open ones are kept. */
export function renderCriteria({ criteria: { items }, turnedGreen }: RunResult, lang: Locale, paint: Paint): string {
  const words = displayMessages[lang];
  if (items.every(({ status, evidence }) => status === "unchecked" && evidence === null)) return "";
  const kept = items
    .toSorted((a, b) => Number(b.status === "open") - Number(a.status === "open"))
    .slice(0, MOST_CRITERIA);
  const lines = items
    .filter((item) => kept.includes(item))
    .map((item) => {
      const [tone, mark] = MARKS[item.status];
      const name = item.task ? words.criterion.inTask(oneLine(item.task), item.id) : item.id;
      const verdict = paint(item.status === "open" ? tone : "dim", oneLine(verdictOf(item, lang), 400));
      return `${paint(tone, mark)} ${name} ${oneLine(item.text)}\n  ${verdict}`;
    });
  const tests = withRest(turnedGreen.slice(0, MOST_TESTS).map(testLine), turnedGreen.length);
  return [withRest(lines, items.length), tests && `${words.turnedGreen}\n${indent(tests)}`]
    .filter(Boolean)
    .join("\n\n");
}
