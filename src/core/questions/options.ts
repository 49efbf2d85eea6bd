import { InputError } from "../findings/errors.ts";
import { oneLine } from "../findings/text.ts";
import type { Locale } from "../locale.ts";
import type { Question } from "./question.ts";
import { questionMessages } from "./words.ts";

export function labelOf({ labels }: Question, option: string, lang: Locale): string {
  const table = { ...questionMessages[lang].yesNo, ...labels };
  return oneLine((Object.hasOwn(table, option) && table[option]) || option, 500);
}

/** The option that a person means by typing its number. */
export function optionNumbered({ options }: Question, typed: string): string | undefined {
  const digit = typed.normalize("NFKC").trim();
  return /^\d$/.test(digit) ? options[Number(digit) - 1] : undefined;
}

/** What an answer stands for: the option of that number, the preset if it is blank, or else itself. */
export function meantBy(question: Question, typed: string): string {
  return optionNumbered(question, typed) ?? (typed.trim() === "" ? (question.preset ?? "") : typed);
}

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
