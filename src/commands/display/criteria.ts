import { type Finding, isOpenCriterion, placeOf } from "../../core/findings/finding.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { CriteriaResult, CriterionResult, GreenTest } from "../../engine/results/criteria.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { displayMessages } from "../words/display.ts";
import { clipped, WIDTH } from "./columns.ts";
import { indent, type Paint, renderAgentSaid, type Tone } from "./lines.ts";

const MOST_TESTS = 10;
const MARKS: Readonly<Record<CriterionResult["status"], [Tone, string]>> = {
  proven: ["good", "✓"],
  open: ["warn", "?"],
  unchecked: ["dim", "·"],
};

/** What stands beside a criterion. Only evidence that met today's rules is said to prove it. */
export function verdictOf({ status, evidence, why }: CriterionResult, lang: Locale): string {
  const words = displayMessages[lang].criterion;
  if (evidence === null) return status === "open" ? words.open(why) : words.noEvidence;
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

/** The finding of each open criterion, which is shown beside the criterion and not again. */
export function findingsOfCriteria<Found extends Finding>(
  items: readonly CriterionResult[],
  findings: readonly Found[],
): Map<CriterionResult, Found> {
  const left = new Set(findings.filter(isOpenCriterion));
  const paired = new Map<CriterionResult, Found>();
  for (const item of items.filter(({ status }) => status === "open")) {
    const found = [...left].find(
      ({ message }) => message.startsWith(`${item.id} `) && message.endsWith(item.why ?? ""),
    );
    if (found && left.delete(found)) paired.set(item, found);
  }
  return paired;
}

/** Each criterion beside its test, or why it is open. Of a long list, the open ones are kept. */
export function renderCriteria(
  { criteria: { items }, violations }: RunResult,
  lang: Locale,
  paint: Paint,
  { most, isOneLine }: { most: number; isOneLine: boolean },
): { text: string; left: number } {
  const words = displayMessages[lang];
  if (items.every(({ status, evidence }) => status === "unchecked" && evidence === null)) return { text: "", left: 0 };
  const findings = findingsOfCriteria(items, violations);
  const open = items.filter(({ status }) => status === "open");
  const kept = new Set([...new Set([...open, ...items])].slice(0, Math.max(most, open.length)));
  const lines = items
    .filter((item) => kept.has(item))
    .flatMap((item) => {
      const [tone, mark] = MARKS[item.status];
      const name = item.task ? words.criterion.inTask(oneLine(item.task), item.id) : item.id;
      const [asked, verdict] = [`${name} ${oneLine(item.text)}`, oneLine(verdictOf(item, lang), 400)];
      if (isOneLine) return `${paint(tone, mark)} ${clipped(asked, 40)} ${paint("dim", clipped(verdict, WIDTH - 25))}`;
      if (item.status !== "open")
        return [
          `${paint(tone, mark)} ${clipped(asked, WIDTH + 16)}`,
          `  ${paint("dim", clipped(verdict, WIDTH + 16))}`,
        ];
      const { detail = "", agentSaid } = findings.get(item) ?? {};
      const below = plainText(detail).split("\n").filter(Boolean);
      return [
        `${paint(tone, mark)} ${asked}`,
        `  ${paint(tone, verdict)}`,
        ...below.map((line) => paint("dim", `  │ ${line}`)),
        ...(agentSaid ? [renderAgentSaid(agentSaid, lang, paint)] : []),
      ];
    });
  return { text: lines.join("\n"), left: items.length - kept.size };
}

export function renderTurnedGreen({ turnedGreen }: RunResult, lang: Locale): string {
  const rest = turnedGreen.length > MOST_TESTS ? [`(+${turnedGreen.length - MOST_TESTS})`] : [];
  const tests = [...turnedGreen.slice(0, MOST_TESTS).map(testLine), ...rest].join("\n");
  return tests && `${displayMessages[lang].turnedGreen}\n${indent(tests)}`;
}
