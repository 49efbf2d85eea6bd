import { type JSONVisitor, visit } from "jsonc-parser";
import { InputError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import { intakeMessages } from "./words/notices.ts";

export type Path = readonly (string | number)[];

export interface JsonFile {
  file: string;
  value: unknown;
  /** Of the value at the path or, if there is none, of the nearest one that would hold it. */
  lineOf(path: Path): number;
}

const DEEPEST = 32;
/** The longest interview has about a thousand. Each may have faults, and all of those are gathered. */
const MOST_VALUES = 20_000;

/** Where a value starts, and where those inside it do. */
interface Place {
  line: number;
  inner?: Map<string | number, Place>;
}

/** Stops at the first fault or limit, since a broken file may have millions. */
function placesIn(text: string, file: string, lang: Locale, mostValues: number): Place | undefined {
  const words = intakeMessages[lang];
  const open: Place[] = [];
  let top: Place | undefined;
  let key: string | undefined;
  let values = 0;
  const add = (line: number): Place => {
    values += 1;
    if (values > mostValues) throw new InputError("too-large", { file, ...words.tooManyValues(mostValues) });
    const place = { line: line + 1 };
    const siblings = open.at(-1)?.inner;
    siblings?.set(key ?? siblings.size, place);
    key = undefined;
    top ??= place;
    return place;
  };
  const onBegin = (_offset: number, _length: number, line: number): void => {
    if (open.length >= DEEPEST) throw new InputError("too-deep", { file, line: line + 1, ...words.tooDeep(DEEPEST) });
    open.push(Object.assign(add(line), { inner: new Map() }));
  };
  const onEnd = (): void => void open.pop();
  const visitor: JSONVisitor = {
    onObjectBegin: onBegin,
    onArrayBegin: onBegin,
    onObjectEnd: onEnd,
    onArrayEnd: onEnd,
    onObjectProperty(name) {
      key = name;
    },
    onLiteralValue: (_value, _offset, _length, line) => void add(line),
    onError(_error, _offset, _length, line) {
      throw new InputError("bad-json", { file, line: line + 1, ...words.notJson });
    },
  };
  visit(text, visitor, { disallowComments: true });
  return top;
}

function lineIn(place: Place | undefined, [key, ...rest]: Path): number {
  const inner = key === undefined ? undefined : place?.inner?.get(key);
  return inner ? lineIn(inner, rest) : (place?.line ?? 1);
}

export function parseJson(given: string, file: string, lang: Locale, mostValues = MOST_VALUES): JsonFile {
  // Some editors save ジ as シ and a mark, and ナレッジ資産 would then be refused for no reason that can be seen.
  const text = given.normalize("NFC");
  const top = placesIn(text, file, lang, mostValues);
  try {
    return { file, value: JSON.parse(text), lineOf: (path) => lineIn(top, path) };
  } catch {
    throw new InputError("bad-json", { file, ...intakeMessages[lang].notJson });
  }
}

export function valueAt(value: unknown, [key, ...rest]: Path): unknown {
  if (key === undefined) return value;
  const has = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return has ? valueAt((value as Record<string | number, unknown>)[key], rest) : undefined;
}

/** Every string in a value. */
export function textsIn(value: unknown, path: Path = []): { path: Path; text: string }[] {
  if (typeof value === "string") return [{ path, text: value }];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    textsIn(inner, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
