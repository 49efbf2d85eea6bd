import { C, DART, KOTLIN as PLAIN_KOTLIN } from "../source/syntaxes.ts";
import { type Token, whole } from "../source/tokens.ts";

/** A name in backticks may hold quotes, which open nothing. */
export const KOTLIN = [whole(/`[^`\n]{1,500}`/), ...PLAIN_KOTLIN];

export function tokensOf(path: string): readonly Token[] {
  if (path.endsWith(".java")) return C;
  return path.endsWith(".groovy") ? DART : KOTLIN;
}
