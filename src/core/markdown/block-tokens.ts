import type { Env, MarkdownIt as Parser, Token } from "markdown-it";

const UNREAD = new Set(["th_open", "td_open", "tbody_open"]);

/** How far lists and quotes may be nested, and the error for the first line past that, counted from 0. */
interface NestingLimit {
  deepest: number;
  tooDeep(index: number): Error;
}

/**
 * The parser's block tokens, less those that nobody reads: the walls of cells, quotes within quotes, and the ends of
 * all but list items and quotes. They would be most of the time and memory that a long text takes.
 */
export function blockTokens(parser: Parser, text: string, env: Env = {}, limit?: NestingLimit): Token[] {
  const tokens: Token[] = [];
  const state = new parser.block.State(text, parser, env, tokens);
  const push = state.push.bind(state);
  const dropped = new state.Token("", "", 0);
  let quotes = 0;
  let depth = 0;
  state.push = (type, tag, nesting) => {
    const isQuote = tag === "blockquote";
    if (isQuote) quotes += nesting;
    if (isQuote || tag === "li") depth += nesting;
    if (limit && depth > limit.deepest) throw limit.tooDeep(state.line);
    const isKept = isQuote ? quotes === Math.max(0, nesting) : tag === "li" || (nesting >= 0 && !UNREAD.has(type));
    if (isKept) return push(type, tag, nesting);
    state.level += nesting;
    return dropped;
  };
  parser.block.tokenize(state, 0, state.lineMax);
  return tokens;
}
