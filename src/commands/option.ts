// An option is declared once. Its flag, its help, its type and its MCP argument all come from that declaration.
import * as z from "zod";
import { InputError } from "../core/findings/errors.ts";
import { oneLine } from "../core/findings/text.ts";
import type { Locale, Messages } from "../core/locale.ts";
import { helpMessages } from "./words/help.ts";

/** What a flag's text becomes. `earlier` is what an earlier use of the same flag gave. */
type Reader = (text: string, earlier: unknown, flag: string, lang: Locale) => unknown;

export interface Option<Schema extends z.ZodType = z.ZodType> {
  /** As the help shows it: `--gate <cmd>`, or for an operand `<plan>` or `[task]`. Null keeps it off the command line. */
  usage: string | null;
  words: Messages<string>;
  /** The value that the command gets. */
  value: Schema;
  /** Turns the flag's text into its value. A switch takes no text, and has none. */
  read?: Reader;
  /** What the library and MCP accept for it. Null keeps it to the command line. */
  fromPrograms: z.ZodType | null;
  /** A model may not give a yes, vouch for a text, or name a command that no yes would show. */
  isForModels: boolean;
}

export type Options = Readonly<Record<string, Option>>;
export type ValuesOf<Declared extends Options> = z.output<
  z.ZodObject<{ -readonly [Name in keyof Declared]: Declared[Name]["value"] }>
>;

type Optional<Schema extends z.ZodType> = Option<z.ZodOptional<Schema>>;
/** An operand, or an option of the library alone, appears in no help, and so needs no Japanese. */
type Kind<Schema extends z.ZodType> = (usage: string | null, en: string, ja?: string) => Optional<Schema>;

function kind<Schema extends z.ZodType>(value: Schema, fromPrograms: z.ZodType, read?: Reader): Kind<Schema> {
  return (usage, en, ja = en) => ({
    usage,
    words: { en, ja },
    value: value.optional(),
    fromPrograms: fromPrograms.optional(),
    isForModels: true,
    read,
  });
}

/** A limit that is misread must never mean no limit, so only plain digits are taken. */
function digits(form: RegExp, fault: (flag: string, text: string, lang: Locale) => InputError): Reader {
  return (text, _, flag, lang) => {
    const plain = text.normalize("NFKC").trim();
    if (!form.test(plain)) throw fault(flag, oneLine(text), lang);
    return Number(plain);
  };
}

const notPositive = (isWhole: boolean) => (flag: string, text: string, lang: Locale) =>
  new InputError("usage", helpMessages[lang].notPositive(flag, text, isWhole));
const asText: Reader = (text) => text;
const asList: Reader = (text, earlier) => [...(Array.isArray(earlier) ? earlier : []), text];
// A refinement stays out of a tool's schema. Some providers refuse a request over a lookahead or an exclusive bound.
export const someText = z.string().refine((given) => given.trim() !== "", "must not be empty");
/** To a program, `-` would be its own standard input. */
const path = someText.refine((given) => given !== "-", "standard input is only for the command line");
const positive = z.number().refine((given) => given > 0, "must be more than 0");

export const toggle = kind(z.boolean(), z.boolean());
export const text = kind(z.string(), someText, asText);
export const file = kind(z.string(), path, asText);
export const list = kind(z.array(z.string()), z.array(someText).min(1), asList);
export const files = kind(z.array(z.string()), z.array(path), asList);
export const count = kind(z.number(), z.int().min(1), digits(/^(?!0+$)\d{1,9}$/, notPositive(true)));
export const amount = kind(z.number(), positive, digits(/^(?![0.]+$)(?:\d{1,9}(?:\.\d+)?|\.\d+)$/, notPositive(false)));
export const whole = kind(
  z.number(),
  z.int().nonnegative(),
  digits(/^\d{1,9}$/, (flag, given, lang) => new InputError("usage", helpMessages[lang].notWhole(flag, given))),
);

/** A program has to spell the word exactly. A person's spelling goes to the command as it was typed. */
export function keyword(known: z.ZodEnum, usage: string, en: string, ja: string): Optional<z.ZodString> {
  return kind(z.string(), known, asText)(usage, en, ja);
}

/** A value that only a program can give, since no flag could hold it. */
export function data<Schema extends z.ZodType>(schema: Schema, en: string): Optional<Schema> {
  return requiredOfPrograms(kind(schema, schema)(null, en));
}

/** Of two values for a flag the last counts. This refuses them, since whoever gave both meant both. */
export function once<Schema extends z.ZodType>(option: Option<Schema>): Option<Schema> {
  const read: Reader = (given, earlier, flag, lang) => {
    if (earlier === undefined || earlier === given) return given;
    throw new InputError("usage", helpMessages[lang].repeated(flag, oneLine(`${earlier}, ${given}`)));
  };
  return { ...option, read };
}

/** A person can be asked for it later, or pipe it in. A program cannot. */
export function requiredOfPrograms<Schema extends z.ZodType>(option: Option<Schema>): Option<Schema> {
  const { fromPrograms } = option;
  return fromPrograms instanceof z.ZodOptional && fromPrograms.def.innerType instanceof z.ZodType
    ? { ...option, fromPrograms: fromPrograms.def.innerType }
    : option;
}

export function required<Schema extends z.ZodType>(option: Optional<Schema>): Option<NoInfer<Schema>> {
  return { ...requiredOfPrograms(option), value: option.value.unwrap() };
}

export function commandLineOnly<Schema extends z.ZodType>(option: Option<Schema>): Option<Schema> {
  return { ...option, fromPrograms: null };
}

export function notForModels<Schema extends z.ZodType>(option: Option<Schema>): Option<Schema> {
  return { ...option, isForModels: false };
}

export const isRequired = (schema: z.ZodType): boolean => !(schema instanceof z.ZodOptional);

/** The values of these options among what was given, checked. */
export function valuesOf<Declared extends Options>(options: Declared, given: unknown): ValuesOf<Declared> {
  const shape = Object.fromEntries(Object.entries(options).map(([name, { value }]) => [name, value]));
  // The shape is built from the very options that the type is derived from, which the compiler cannot follow.
  return z.object(shape).parse(given, { jitless: true }) as ValuesOf<Declared>;
}
