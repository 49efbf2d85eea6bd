import type { Env } from "markdown-it";
import MarkdownIt, { type MarkdownIt as Parser, type Token } from "markdown-it";
import { blockTokens } from "../../core/markdown/block-tokens.ts";

/** Lists and quotes, one inside another. */
export const DEEPEST_NESTING = 48;

export interface Blocks {
  tokens: Token[];
  /** Holds the link definitions. */
  env: Env;
}

let shared: Parser | undefined;

/** Markdown as GitHub shows it. The reader of issues forgives more, which would hide the faults looked for here. */
function parser(): Parser {
  if (shared) return shared;
  // A list takes two of the parser's levels. Past `maxNesting` it drops text in silence, so our limit comes first.
  shared = new MarkdownIt({ html: true, maxNesting: 2 * DEEPEST_NESTING + 4 });
  shared.normalizeLink = (link) => link;
  return shared;
}

/** `text` has LF line ends. */
export function parseBlocks(text: string, tooDeep?: (index: number) => Error): Blocks {
  const env = {};
  return { tokens: blockTokens(parser(), text, env, tooDeep && { deepest: DEEPEST_NESTING, tooDeep }), env };
}

/** Apart from the blocks, since it is slow and most text has nothing in it to look at. */
export function parseInline(text: string, { env }: Pick<Blocks, "env">): Token[] {
  const tokens: Token[] = [];
  parser().inline.parse(text, parser(), env, tokens);
  return tokens;
}
