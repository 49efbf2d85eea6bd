import { oneLine } from "../../core/findings/text.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import { checkWording, explainFault } from "../../core/wording/check.ts";
import type { Terms } from "./terms.ts";
import { loopCheckMessages } from "./words/check.ts";
import { loopSpecMessages } from "./words/spec.ts";

const MOST_READ = 2000;
/** The clause that says where the work ends. When there is one, the rest may be as loose as it likes. */
const END = /\b(?:until|so that) (.+)|^(.+?[うくすつぬむる])まで/i;
const JAPANESE = /[ぁ-ヿ一-龠]/;
/** An English goal may name a Japanese file, but holds no Japanese particle. */
const IN_JAPANESE = /^[ぁ-ヿ一-龠]|を|[ -~][のがにはで]/;
const MEASURES = [
  [
    "time",
    /\b(?:fast|faster|slow|speed|quick|quicker|performance|latency|optimi[sz]e)\b|速|遅|パフォーマンス|性能|最適化/i,
  ],
  ["size", /\b(?:size|smaller|shrink|lighter|memory)\b|サイズ|小さく|軽く|軽量|メモリ/i],
  ["coverage", /\bcoverage\b|カバレッジ|網羅/i],
  [
    "warnings",
    /\b(?:clean|cleaner|tidy|refactor|maintainable|readable|quality|simplify)\b|きれい|綺麗|整理|リファクタ|読みやす|品質/i,
  ],
  ["audit", /\b(?:ui|ux|design|screen|page|hero|usable|accessib\w+)\b|デザイン|画面|使いやす|見やす/i],
] as const;

type Measure = (typeof MEASURES)[number][0];

/** What a designed End Goal has to be judged by: its stated end, or the person's own words while a target is only proposed. */
function judgedPart(goal: string): string {
  const lines = goal.split("\n");
  for (const { end } of Object.values(loopSpecMessages)) {
    const at = lines.findLastIndex((line) => line.startsWith(end.lead));
    if (at < 1) continue;
    const isProposed = lines[at + 1]?.startsWith(end.proposal);
    return isProposed ? lines.slice(0, at).join("\n") : lines.slice(at).join("\n").slice(end.lead.length);
  }
  return goal;
}

/** Undefined for a goal whose end can be told. `rewording` is the goal with an end that can be measured. */
export function vagueGoalAdvice(
  { goal: written, gates, metrics }: Pick<Terms, "goal" | "gates" | "metrics">,
  lang: Locale,
): (Required<Advice> & { rewording: string; measure: Measure | undefined }) | undefined {
  if (metrics.length > 0) return undefined;
  const goal = judgedPart(written);
  const whole = oneLine(goal, MOST_READ);
  const text = END.exec(whole)?.slice(1).find(Boolean) ?? whole;
  const { fault } = checkWording(text);
  // A goal is an order, so it may well name an activity or a topic.
  if (!fault || fault.kind === "activity" || fault.kind === "topic") return undefined;
  // It goes on from the goal's own words, whatever the language of the messages.
  const goalLang = IN_JAPANESE.test(whole) ? "ja" : JAPANESE.test(whole) ? lang : "en";
  const words = loopCheckMessages[goalLang].rewording;
  const stem = oneLine(goal, 120).replace(/[.。!！]$/, "");
  const measure = MEASURES.find(([, pattern]) => pattern.test(whole))?.[0];
  const { rewording, line } = measure
    ? { rewording: words.until(stem, words[measure].target), line: words[measure].line }
    : words.test(stem, gates[0] && oneLine(gates[0], 60));
  const fix = loopCheckMessages[lang].rewording.offer(rewording, line);
  return { message: explainFault(text, fault, lang).message, fix, rewording, measure };
}
