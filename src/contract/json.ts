export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// Another program's output may have any shape. A field of the wrong type reads as an absent one.
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
export const amountOf = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : undefined;

export const DEEPEST_JSON = 64;

/** An offset. Asked before parsing: over deep text, one parser overflows the stack and another takes seconds. */
export function whereTooDeep(text: string): number | undefined {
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

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
