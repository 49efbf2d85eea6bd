// Asked before parsing. Over deep text one parser overflows the stack, and millions of values take another seconds.
import { InputError } from "../findings/errors.ts";
import type { Locale } from "../locale.ts";
import { limitMessages } from "../words/limits.ts";

export const DEEPEST_JSON = 64;
/** A file of ours at its size limit holds about this many values. */
const MOST_VALUES = 2_000_000;

/** The first limit that the text passes, and where. */
export function excessIn(text: string): { kind: "too-deep" | "too-large"; offset: number } | undefined {
  let depth = 0;
  let values = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at += 1) {
    const character = text[at];
    if (character === '"' || character === "\n") isInString = character === '"' && !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth = Math.max(0, depth - 1);
    else if (character === "[" || character === "{" || character === ",") {
      depth += character === "," ? 0 : 1;
      values += 1;
      if (depth > DEEPEST_JSON) return { kind: "too-deep", offset: at };
      if (values > MOST_VALUES) return { kind: "too-large", offset: at };
    }
  }
  return undefined;
}

export function assertJsonLimits(text: string, file: string, lang: Locale): void {
  const kind = excessIn(text)?.kind;
  const words = limitMessages[lang];
  if (kind === "too-deep") throw new InputError(kind, { file, ...words.deepJson(DEEPEST_JSON) });
  if (kind === "too-large") throw new InputError(kind, { file, ...words.manyJsonValues(MOST_VALUES) });
}
