// JSON as it stands in what an agent printed.
import { isObject, type JsonObject, parseJson } from "../core/contract/json.ts";

/** The object that a line holds, if that is all it holds. */
export function objectIn(line: string): JsonObject | undefined {
  const value = line.startsWith("{") && line.trimEnd().endsWith("}") ? parseJson(line) : undefined;
  return isObject(value) ? value : undefined;
}

/** Undefined if it does not end on its line. A pattern would overflow the stack on millions of escapes. */
function endOfString(text: string, inside: number): number | undefined {
  for (let at = inside; at < text.length && text[at] !== "\n"; at += 1) {
    if (text[at] === '"') return at + 1;
    if (text[at] === "\\" && text[at + 1] !== "\n") at += 1;
  }
  return undefined;
}

/** Reads JSON tokens from an opening bracket, up to its partner or to the first thing that is not JSON. */
function endOfValue(text: string, start: number): number {
  const token = /\s*(?:([[{])|([\]}])|(")|[,:]|-?\d[\d.eE+-]*|true|false|null)/y;
  let end = start;
  let depth = 0;
  do {
    token.lastIndex = end;
    const match = token.exec(text);
    const next = match?.[3] ? endOfString(text, token.lastIndex) : token.lastIndex;
    if (!match || next === undefined) break;
    end = next;
    if (match[1]) depth += 1;
    if (match[2]) depth -= 1;
  } while (depth > 0);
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
