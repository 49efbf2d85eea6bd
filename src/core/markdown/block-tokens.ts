import type { MarkdownIt as Parser, Token } from "markdown-it";

const UNREAD = new Set(["th_open", "td_open", "tbody_open"]);

/**
 * The parser's block tokens, less those that nobody reads: the walls of cells, quotes within quotes, and the ends of
 * all but list items and quotes. They would be most of the time and memory that a long text takes.
 */
export function blockTokens(parser: Parser, text: string, env: object = {}): Token[] {
  const tokens: Token[] = [];
  const state = new parser.block.State(text, parser, env as never, tokens);
  const push = state.push.bind(state);
  const dropped = new state.Token("", "", 0);
  let quotes = 0;
  state.push = (type, tag, nesting) => {
    const isQuote = tag === "blockquote";
    if (isQuote) quotes += nesting;
    const isKept = isQuote ? quotes === Math.max(0, nesting) : tag === "li" || (nesting >= 0 && !UNREAD.has(type));
    if (isKept) return push(type, tag, nesting);
    state.level += nesting;
    return dropped;
  };
  parser.block.tokenize(state, 0, state.lineMax);
  return tokens;
}
