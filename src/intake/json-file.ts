import { findNodeAtLocation, type Node, type ParseError, parseTree, visit } from "jsonc-parser";
import { InputError } from "../findings/errors.ts";
import { intakeMessages } from "../messages/intake/notices.ts";
import type { Language } from "../messages/language.ts";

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
const STRICT = { disallowComments: true };

function refusePastLimits(text: string, file: string, lang: Language, mostValues: number): void {
  const words = intakeMessages[lang];
  let values = 0;
  const onValue = (): void => {
    values += 1;
    if (values > mostValues) throw new InputError("too-large", { file, ...words.tooManyValues(mostValues) });
  };
  const onBegin = (_offset: number, _length: number, line: number, _column: number, path: () => Path): void => {
    if (path().length >= DEEPEST) throw new InputError("too-deep", { file, line: line + 1, ...words.tooDeep(DEEPEST) });
    onValue();
  };
  visit(text, { onObjectBegin: onBegin, onArrayBegin: onBegin, onLiteralValue: onValue }, STRICT);
}

export function parseJson(given: string, file: string, lang: Language, mostValues = MOST_VALUES): JsonFile {
  // Some editors save ジ as シ and a mark, and ナレッジ資産 would then be refused for no reason that can be seen.
  const text = given.normalize("NFC");
  refusePastLimits(text, file, lang, mostValues);
  const lineAt = (offset = 0): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  let tree: Node | undefined;
  const nodeAt = (path: Path): Node | undefined => {
    tree ??= parseTree(text);
    return tree && (findNodeAtLocation(tree, [...path]) ?? nodeAt(path.slice(0, -1)));
  };
  try {
    return { file, value: JSON.parse(text), lineOf: (path) => lineAt(nodeAt(path)?.offset) };
  } catch {
    const errors: ParseError[] = [];
    parseTree(text, errors, STRICT);
    throw new InputError("bad-json", { file, line: lineAt(errors[0]?.offset), ...intakeMessages[lang].notJson });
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
