import { type Finding, placeOf } from "../../core/findings/finding.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Cost } from "../../engine/core/budget.ts";
import { displayMessages } from "../words/display.ts";

export type Tone = "good" | "bad" | "warn" | "dim" | "bold";
/** How a front colours text. */
export type Paint = (tone: Tone, text: string) => string;
export const unpainted: Paint = (_, text) => text;

const MARKS: Readonly<Record<Finding["severity"], [Tone, string]>> = {
  blocker: ["bad", "✗"],
  violation: ["bad", "✗"],
  review: ["warn", "?"],
  advice: ["warn", "!"],
  note: ["dim", "·"],
};

export function indent(text: string, by = 2): string {
  return text.replace(/^(?=.)/gm, " ".repeat(by));
}

export function clock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}

export function costText({ costUsd, knownCostUsd = 0, costIsEstimate }: Cost, lang: Locale): string {
  const words = displayMessages[lang];
  if (costUsd === null && knownCostUsd === 0) return words.costUnknown;
  const sum = costUsd === null ? words.costAtLeast(dollars(knownCostUsd)) : dollars(costUsd);
  return costIsEstimate ? words.costEstimated(sum) : sum;
}

export function renderAgentSaid(said: string, lang: Locale, paint: Paint): string {
  return `  ${paint("dim", displayMessages[lang].agentReason)} “${oneLine(said, 400)}”`;
}

export function renderFinding(finding: Finding, paint: Paint, { detailLines = 0, withFix = false } = {}): string {
  const [tone, mark] = MARKS[finding.severity];
  const headline = plainText([placeOf(finding), finding.message].filter(Boolean).join(": "));
  const all = plainText(finding.detail ?? "")
    .split("\n")
    .filter(Boolean);
  const left = detailLines > 0 && all.length > detailLines ? [`(+${all.length - detailLines})`] : [];
  const detail = [...all.slice(0, detailLines), ...left];
  const fix = withFix && finding.fix ? [indent(plainText(finding.fix))] : [];
  return [`${paint(tone, mark)} ${headline}`, ...detail.map((line) => paint("dim", `  │ ${line}`)), ...fix].join("\n");
}
