// JSON as it stands in what an agent printed.
import { createScanner } from "jsonc-parser";
import { isObject, type JsonObject, parseJson } from "../core/contract/json.ts";

/** The object that a line holds, if that is all it holds. */
export function objectIn(line: string): JsonObject | undefined {
  const value = line.startsWith("{") && line.trimEnd().endsWith("}") ? parseJson(line) : undefined;
  return isObject(value) ? value : undefined;
}

/** `ScanError.UnexpectedEndOfString`, a const enum, which cannot be imported from a package. */
const UNCLOSED_STRING: number = 2;
/** What a token of JSON starts with. The scanner also gives white space, and whole words of prose. */
const TOKEN = /^(?:[[\]{},:"]|-?\d|(?:true|false|null|\s*)$)/;

/** Reads JSON tokens from an opening bracket, up to its partner or to the first thing that is not JSON. */
function endOfValue(text: string, start: number): number {
  const scanner = createScanner(text);
  scanner.setPosition(start);
  let end = start;
  let depth = 0;
  do {
    scanner.scan();
    const token = text.slice(end, scanner.getPosition());
    if (!TOKEN.test(token) || scanner.getTokenError() === UNCLOSED_STRING) break;
    end += token.length;
    if (token === "[" || token === "{") depth += 1;
    if (token === "]" || token === "}") depth -= 1;
    // The scanner would take a slash for a comment, and read to the end of the text in search of its close.
  } while (depth > 0 && end < text.length && text[end] !== "/");
  return end;
}

/** The objects and arrays that stand in a text, in order. A part of one, whole or cut off, does not count. */
export function jsonValuesIn(text: string): unknown[] {
  const values: unknown[] = [];
  const opening = /[[{]/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    opening.lastIndex = endOfValue(text, match.index);
    const candidate = text.slice(match.index, opening.lastIndex);
    const value = /[\]}]/.test(candidate.slice(-1)) ? parseJson(candidate) : undefined;
    if (value !== undefined) values.push(value);
  }
  return values;
}
