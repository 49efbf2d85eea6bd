import type { Advice, Locale } from "../../../core/locale.ts";
import type { Criterion } from "../../../core/markdown/criteria.ts";
import { checkWording, explainFault } from "../../../core/wording/check.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { qualifyRuleMessages } from "../words/rules.ts";
import { unnamedThingIn } from "./display.ts";

export interface Reading {
  /** It passes, but a judge may think otherwise. */
  doubtful: boolean;
  /** Why it cannot be verified. The offsets are those of the words at fault. */
  fault?: Advice & { start: number; end: number };
}

export function readCriterion({ text, manual }: Pick<Criterion, "text" | "manual">, lang: Locale): Reading {
  if (isPlaceholder(text))
    return { doubtful: false, fault: { ...qualifyRuleMessages[lang].placeholder, start: 0, end: text.length } };
  if (manual !== undefined) return { doubtful: false };
  const { verifiable, doubtful, fault } = checkWording(text);
  if (verifiable || !fault) return { doubtful };
  // Which details are shown is display-fields' question.
  const thing = unnamedThingIn(text);
  if (thing && fault.start >= thing.start && fault.end <= thing.end) return { doubtful: true };
  return { doubtful: false, fault: { ...explainFault(text, fault, lang), start: fault.start, end: fault.end } };
}
