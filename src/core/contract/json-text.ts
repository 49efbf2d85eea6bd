import { type Node, type ParseErrorCode, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { oneLine } from "../findings/text.ts";
import { isObject, type JsonObject } from "./json.ts";
import { DEEPEST_JSON, excessIn } from "./json-limits.ts";

export type ParsedJson = { value: JsonObject } | { fault: string; offset: number };

/** Strict JSON whose top is an object. */
export function parseObject(text: string): ParsedJson {
  const excess = excessIn(text);
  if (excess?.kind === "too-deep") return { fault: `nested more than ${DEEPEST_JSON} deep`, offset: excess.offset };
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

export function describeSyntaxError(error: ParseErrorCode, text: string, offset: number): string {
  const name = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
  return name.toLowerCase() + oddCharacterAt(text, offset);
}

/** Reading stops at the first error: past it, brackets that do not pair can hide their depth. */
function faultIn(text: string): ParsedJson {
  let found = { fault: "invalid symbol", offset: 0 };
  const onError = (error: ParseErrorCode, offset: number): never => {
    found = { fault: describeSyntaxError(error, text, offset), offset };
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
