import { columns } from "../../../commands/display/columns.ts";
import { describeMetric } from "../../../core/contract/metric.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { OPEN } from "../terms.ts";
import { loopDesignMessages } from "../words/design.ts";
import type { LoopDraft } from "./draft.ts";

const TRAITS = ["type", "risk", "size", "verifier", "humanGate"] as const;

/** What was decided, and which words or files led to it. */
export function summaryOf({ terms, inference, origin, isGateOpen }: LoopDraft, lang: Locale): string {
  const words = loopDesignMessages[lang];
  const { names } = words;
  const traits = TRAITS.map((name) => {
    const { by, words: found } = inference.reasons[name];
    const value = name === "humanGate" ? words.required(inference.humanGate) : inference[name];
    return [value, oneLine(words.reasons[by](found))];
  });
  const gates = [...terms.gates, ...terms.metrics.map(describeMetric)].map((gate) => oneLine(gate));
  const source =
    origin.kind === "found"
      ? words.reasons.flag([origin.source])
      : origin.kind === "count"
        ? words.reasons.words(origin.words)
        : origin.kind === "given"
          ? words.gateGiven
          : words.gateNotFound;
  const inferred = columns(traits).split("\n");
  return columns([
    [names.goal, oneLine(terms.goal)],
    ...TRAITS.map((name, at) => [names[name], inferred[at] ?? ""]),
    [names.gate, `${gates.join("\n") || (isGateOpen ? OPEN : words.none)}  (${oneLine(source)})`],
    [names.mode, terms.mode],
    ...(terms.scope.length > 0 ? [[names.scope, oneLine(terms.scope.join(", "))]] : []),
    [names.limits, words.limits(terms)],
  ]);
}
