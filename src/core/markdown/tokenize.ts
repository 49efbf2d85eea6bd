import MarkdownIt, { type MarkdownIt as Parser, type StateBlock, type Token } from "markdown-it";
import { blockTokens } from "./block-tokens.ts";

/** Lists and quotes, one inside another. */
export const DEEPEST_NESTING = 32;

const HIDING_HTML = /^<(?:!--|(?:pre|script|style|textarea|blockquote)[\s>])/i;
const WIDE_HEADING = /^(?! *#+ )( {0,3})([#＃]{1,6})[ \u3000]/;
const WIDE_INDENT = /^\u3000[ \u3000]*/;
const OTHER_MARKER =
  /^([ \t]*)(?:[・･•●◦‣☐☑□①-⑳] ?|[-*+]\u3000|[－＊＋–−][ \u3000]|[0-9０-９]{1,3}(?:[．）](?![0-9０-９])|[.)]\u3000)|[０-９]{1,3}[.)] |[(（][0-9０-９]{1,2}(?:\) |）)|(?=\[[ xX]\] ))/;

function createParser(): Parser {
  // A list takes two of the parser's levels. Past `maxNesting` it drops text in silence, so our limit comes first.
  const parser = new MarkdownIt({ html: true, maxNesting: 2 * DEEPEST_NESTING + 4 });

  // A tag such as <details> or <img> would swallow the Markdown after it, up to the next blank line.
  const { ruler } = new MarkdownIt().block;
  ruler.enableOnly(["html_block"]);
  const [readHtml] = ruler.getRules("");
  const readHidingHtml = (state: StateBlock, line: number, end: number, silent: boolean): boolean => {
    const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
    return HIDING_HTML.test(state.src.slice(start, start + 12)) && Boolean(readHtml?.(state, line, end, silent));
  };
  parser.block.ruler.at("html_block", readHidingHtml, { alt: ["paragraph", "reference", "blockquote"] });
  return parser;
}

/** Respells the marks that a Japanese keyboard or a word processor puts at the start of a line. */
function withPlainMarks(line: string): string {
  return line
    .replace(WIDE_INDENT, "   ")
    .replace(WIDE_HEADING, (_, indent: string, marks: string) => `${indent}${"#".repeat(marks.length)} `)
    .replace(OTHER_MARKER, "$1- ");
}

let shared: Parser | undefined;

/** Block tokens only. Inline Markdown is never parsed, so text keeps its own characters. */
export function tokenize(lines: readonly string[], tooDeep?: (index: number) => Error): Token[] {
  shared ??= createParser();
  const text = lines.map(withPlainMarks).join("\n").replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd");
  return blockTokens(shared, text, {}, tooDeep && { deepest: DEEPEST_NESTING, tooDeep });
}
