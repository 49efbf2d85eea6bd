import { InputError } from "../findings/errors.ts";
import { oneLine } from "../findings/text.ts";
import type { Locale } from "../locale.ts";
import { questionMessages } from "./words.ts";

export function notOneOf(flag: string, given: string, known: readonly string[], lang: Locale): InputError {
  return new InputError("usage", questionMessages[lang].notOneOf(flag, oneLine(given, 60), known.join(", ")));
}

/** The keyword that a flag's value is, in any letter case or width. `Needs_Work` is `needs-work`. */
export function oneOf<Word extends string>(flag: string, given: string, known: readonly Word[], lang: Locale): Word {
  const spelt = given.normalize("NFKC").trim().toLowerCase().replace(/[_ ]/g, "-");
  const word = known.find((one) => one === spelt);
  if (!word) throw notOneOf(flag, given, known, lang);
  return word;
}
