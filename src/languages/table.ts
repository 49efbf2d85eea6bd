import { c } from "./c/language.ts";
import { go } from "./go/language.ts";
import { javascript } from "./javascript/language.ts";
import { jvm } from "./jvm/language.ts";
import type { Language, Patterns, Scripts } from "./language.ts";
import { OTHERS } from "./others/languages.ts";
import { php } from "./php/language.ts";
import { python } from "./python/language.ts";
import { ruby } from "./ruby/language.ts";
import { rust } from "./rust/language.ts";

/** Set-up runs in this order. */
export const LANGUAGES: readonly Language[] = [javascript, python, rust, go, jvm, ruby, php, c, ...OTHERS];

/** The value of each language that has this field. */
export function fromEach<Field extends keyof Language>(field: Field): NonNullable<Language[Field]>[] {
  return LANGUAGES.map((language) => language[field]).filter((value) => value !== undefined && value !== null);
}

/** Does this pattern of any language match? */
export function matches(field: keyof Patterns, text: string): boolean {
  return fromEach(field)
    .flat()
    .some((pattern) => pattern.test(text));
}

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ code }) => code?.test(path));
}

/** The scripts that this program runs, if it is a package manager. */
export function scriptsRunBy(program: string): Scripts | undefined {
  return fromEach("scripts").find(({ programs }) => programs.test(program));
}
