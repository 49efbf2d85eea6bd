import { oneLine } from "../findings/text.ts";
import type { Language } from "../messages/language.ts";
import { wordingMessages } from "../messages/wording.ts";
import type { Fault } from "./fault.ts";

/** Names the words at fault, why they cannot be checked, and what to write instead. */
export function explainFault(text: string, fault: Fault, lang: Language): { message: string; fix: string } {
  return wordingMessages[lang][fault.kind](oneLine(text.slice(fault.start, fault.end), 60));
}
