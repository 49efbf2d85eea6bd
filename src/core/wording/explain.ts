import { oneLine } from "../findings/text.ts";
import type { Locale } from "../locale.ts";
import type { Fault } from "./fault.ts";
import { wordingMessages } from "./messages.ts";

/** Names the words at fault, why they cannot be checked, and what to write instead. */
export function explainFault(text: string, fault: Fault, lang: Locale): { message: string; fix: string } {
  return wordingMessages[lang][fault.kind](oneLine(text.slice(fault.start, fault.end), 60));
}
