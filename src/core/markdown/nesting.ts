import type { MarkdownIt as Parser } from "markdown-it";

/** A level takes a character at the start of a line, or half a tab, and no limit is under 32 levels. */
const MAY_BE_DEEP = /^[\t >*+\d.)-]{16}/m;

/**
 * Throws the `refusal` of the first line, counted from 0, at which lists and quotes are nested past `deepest`.
 * It keeps no tokens, which for a long text would take seconds.
 */
export function assertShallow(parser: Parser, text: string, deepest: number, refusal: (index: number) => Error): void {
  if (!MAY_BE_DEEP.test(text)) return;
  const state = new parser.block.State(text, parser, {}, []);
  const token = new state.Token("", "", 0);
  let depth = 0;
  state.push = (_type, tag, nesting) => {
    if (tag === "li" || tag === "blockquote") depth += nesting;
    if (depth > deepest) throw refusal(state.line);
    return token;
  };
  parser.block.tokenize(state, 0, state.lineMax);
}
