import { type Node, type ParseErrorCode, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { isObject, type JsonObject } from "../contract/json.ts";
import { oneLine } from "../findings/text.ts";

const DEEPEST_JSON = 64;

export type ParsedJson = { value: JsonObject } | { fault: string; offset: number };

/** The parser recurses, so depth is measured first. */
function whereTooDeep(text: string): number | undefined {
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at += 1) {
    const character = text[at];
    if (isInString && character === "\\") at += 1;
    else if (character === '"' || character === "\n") isInString = character === '"' && !isInString;
    else if (!isInString && (character === "]" || character === "}")) depth = Math.max(0, depth - 1);
    else if (!isInString && (character === "[" || character === "{")) depth += 1;
    if (depth > DEEPEST_JSON) return at;
  }
  return undefined;
}

/** Strict JSON whose top is an object. */
export function parseObject(text: string): ParsedJson {
  const tooDeep = whereTooDeep(text);
  if (tooDeep !== undefined) return { fault: `nested more than ${DEEPEST_JSON} deep`, offset: tooDeep };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return faultIn(text);
  }
  return isObject(value) ? { value } : { fault: "object expected", offset: text.search(/\S/) };
}

/** The place of each value, for text that is known to be JSON. */
export function treeOf(text: string): Node {
  const tree = parseTree(text);
  if (!tree) throw new Error("There is no JSON value in the text.");
  return tree;
}

/** A full-width colon or a curly quote is hard to tell from the real one. */
function oddCharacterAt(text: string, offset: number): string {
  const code = text.codePointAt(offset) ?? 0;
  if (code < 0x80) return "";
  return ` ${oneLine(String.fromCodePoint(code))} (U+${code.toString(16).toUpperCase().padStart(4, "0")})`;
}

/** Reading stops at the first error: past it, brackets that do not pair can hide their depth. */
function faultIn(text: string): ParsedJson {
  let found = { fault: "invalid symbol", offset: 0 };
  const onError = (error: ParseErrorCode, offset: number): never => {
    const name = printParseErrorCode(error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    found = { fault: name + oddCharacterAt(text, offset), offset };
    throw new SyntaxError(found.fault);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Thrown by `onError`.
  }
  return found;
}

export function propertiesNamed(object: Node, key: string): Node[] {
  return object.type === "object" ? (object.children ?? []).filter((one) => one.children?.[0]?.value === key) : [];
}

/** Of two keys with one name the last counts, as for `JSON.parse`. */
export function childOf(object: Node, key: string): Node | undefined {
  return propertiesNamed(object, key).at(-1)?.children?.[1];
}
