import { oneLine } from "../findings/text.ts";
import type { Locale } from "../locale.ts";
import { wordingMessages } from "./messages.ts";
export type FaultKind =
  | "placeholder"
  | "bare-works"
  | "boilerplate"
  | "manner"
  | "taste"
  | "quality"
  | "change"
  | "amount"
  | "escape"
  | "standard"
  | "activity"
  | "topic";

/** The words at fault, as UTF-16 offsets into the text that was checked. */
export interface Fault {
  kind: FaultKind;
  start: number;
  end: number;
}

/** Names the words at fault, why they cannot be checked, and what to write instead. */
export function explainFault(text: string, fault: Fault, lang: Locale): { message: string; fix: string } {
  return wordingMessages[lang][fault.kind](oneLine(text.slice(fault.start, fault.end), 60));
}
