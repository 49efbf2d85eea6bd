import { codeSpan, oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { vagueGoalAdvice } from "../vague.ts";
import { loopCheckMessages } from "../words/check.ts";
import { loopSpecMessages } from "../words/spec.ts";
import type { LoopDraft } from "./draft.ts";

const LONGEST_QUOTED = 120;
const MOST_QUOTED = 3;
/** An end that a command can tell: something passes, or a number is reached. */
const STATES_END =
  /\b(?:pass(?:es)?|succeeds?|compiles|is green|exits? (?:with )?\d)\b(?! (?:the|an?|to)\b)|\b(?:under|below|within|above|at (?:most|least)) \$?\d|\d ?%|(?:テスト|ビルド|コンパイル|型検査|CI) ?[がを](?:全部|すべて)?(?:通|成功)|\d ?[^\s\d]{0,3}(?:以[下上内]|未満)/i;

const canQuote = (commands: readonly string[]): boolean =>
  commands.length <= MOST_QUOTED && commands.every((command) => oneLine(command, LONGEST_QUOTED) === command);

/** What a run of this spec checks, and nothing that it does not. */
function conditionsOf({ terms, inference, isGateOpen }: LoopDraft, lang: Locale): string[] {
  const words = loopSpecMessages[lang].end;
  const { gates, metrics, mode, verifier, humanGate } = terms;
  const named = isGateOpen || !canQuote(gates) ? [words.anyGate] : gates.map(codeSpan);
  const measured = canQuote(metrics.map(({ command }) => command))
    ? metrics.map(({ command, comparator, target }) => words.metric(codeSpan(command), `${comparator} ${target}`))
    : [words.anyMetric];
  return [
    ...named.map(words.gate[mode === "gate-only" ? "fix" : mode]),
    ...measured,
    ...(inference.type !== "deterministic" && verifier !== "none" ? [words.judge] : []),
    ...(humanGate ? [words.person] : []),
  ];
}

/** The lines that make the goal measurable, to stand below the person's own words. None if those state an end. */
export function endOf(draft: LoopDraft, lang: Locale): string[] {
  const { terms, inference } = draft;
  const vague = vagueGoalAdvice(terms, lang);
  if (!vague && STATES_END.test(terms.goal.normalize("NFKC"))) return [];
  const words = loopSpecMessages[lang].end;
  // A number would replace a matter of taste with another goal.
  const measure = inference.type === "deterministic" ? vague?.measure : undefined;
  return [
    words.lead + words.all(conditionsOf(draft, lang)),
    ...(measure ? [words.proposal + words.all([loopCheckMessages[lang].rewording[measure].target])] : []),
  ];
}
