import type { Token } from "markdown-it";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { textFileMessages } from "../../../core/words/text-file.ts";
import type { GradedFrontMatter } from "../front-matter.ts";
import { type Blocks, DEEPEST_NESTING, parseBlocks } from "../parser.ts";
import { bareBody } from "../stored/comments.ts";

/** Text outside code blocks, as written. */
export interface PagePassage {
  kind: "paragraph" | "heading" | "cell" | "html";
  text: string;
  /** Of its first line, from 0, in the page's text. */
  index: number;
}

export interface Heading {
  level: number;
  text: string;
  index: number;
  /** It stands in a list, a quote or HTML, where it is no part of the document's outline. */
  isAside: boolean;
  /** Something other than a heading comes next. */
  hasContent: boolean;
}

/** A document as the rules see it. Finding comments are gone, so a grade cannot change the next one. */
export interface Page extends Blocks {
  path: string;
  front: GradedFrontMatter;
  text: string;
  lineOf(index: number): number;
  passages: PagePassage[];
  headings: Heading[];
}

const HTML_HEADING = /<h([1-6])(?:\s[^<>]*)?>((?:(?!<\/?h[1-6])[\s\S]){0,2000})<\/h\1>/gi;
const HIDDEN = /<!--[\s\S]*?(?:-->|$)|<(pre|code|script|style|textarea)\b[\s\S]*?(?:<\/\1>|$)/gi;

/** Line ends stay, so that lines can still be counted. */
export function withoutHidden(html: string): string {
  return html.replace(HIDDEN, (hidden) => hidden.replace(/[^\n]+/g, "\ufffc"));
}

function kindAfter(before: Token | undefined): PagePassage["kind"] {
  if (before?.type === "heading_open") return "heading";
  return before?.type === "paragraph_open" ? "paragraph" : "cell";
}

export function readPage(path: string, front: GradedFrontMatter, lang: Locale): Page {
  const tooDeep = (line: number): InputError =>
    new InputError("too-deep", { file: path, line, ...textFileMessages[lang].tooDeep(DEEPEST_NESTING) });
  const { text, lineOf } = bareBody(front.body, tooDeep);
  const { tokens, env } = parseBlocks(text, (at) => tooDeep(lineOf(at)));
  const passages: PagePassage[] = [];
  const headings: Heading[] = [];
  let index = 0;
  let before: Token | undefined;
  for (const token of tokens) {
    const { type, content, level } = token;
    index = token.map?.[0] ?? index;
    const last = headings.at(-1);
    if (last && token.map && type !== "inline" && type !== "heading_open") last.hasContent = true;
    if (type === "inline") passages.push({ kind: kindAfter(before), text: content, index });
    if (type === "inline" && before?.type === "heading_open")
      headings.push({ level: Number(before.tag[1]), text: content, index, isAside: level > 1, hasContent: false });
    if (type === "html_block") {
      const html = withoutHidden(content);
      passages.push({ kind: "html", text: html, index });
      for (const [, depth, inner = ""] of html.matchAll(HTML_HEADING))
        headings.push({ level: Number(depth), text: inner.trim(), index, isAside: true, hasContent: true });
    }
    before = token;
  }
  return { path, front, text, lineOf, tokens, env, passages, headings };
}
