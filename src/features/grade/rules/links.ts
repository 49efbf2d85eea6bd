import { breaksBefore } from "../../../core/markdown/front-matter.ts";
import { parseInline } from "../parser.ts";
import { type Page, type PagePassage, withoutHidden } from "./page.ts";

export interface PageLink {
  target: string;
  line: number;
  /** An image for which nobody has written alt text, or said that it needs none. */
  lacksAlt: boolean;
}

const TAG = /<(a|img|source)\s[^<>]*>/gi;
const TARGET = /\s(?:href|src)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/i;
/** The all-contributors bot writes these, which are meant to lead nowhere. */
const CONTRIBUTION = /^<a href="#[a-z][a-zA-Z0-9]+-[^"]+" title="[^"]+">$/;
/** A link to another site needs no parsing, unless it is an image with no alt text. */
const WORTH_PARSING = /\]\((?!https?:)|!\[\s*\]|<(?:a|img|source)\s/i;

/** A target that is written elsewhere, as a reference's is, costs a search of the whole paragraph. */
const MOST_MISSES = 200;

interface Found extends Omit<PageLink, "line"> {
  /** How it is written, so that its line can be found. */
  written: string;
}

function inHtml(html: string): Found[] {
  return [...html.matchAll(TAG)].flatMap(([tag, name = ""]) => {
    if (CONTRIBUTION.test(tag)) return [];
    const [, double, single, bare] = TARGET.exec(tag) ?? [];
    const lacksAlt = name.toLowerCase() === "img" && !/\s:?(?:alt|title|aria-label|aria-hidden)\b/i.test(tag);
    return { target: (double ?? single ?? bare ?? "").replaceAll("&amp;", "&"), lacksAlt, written: tag };
  });
}

function inMarkdown(text: string, page: Page): Found[] {
  return parseInline(text, page).flatMap((token): Found[] => {
    if (token.type === "html_inline") return inHtml(withoutHidden(token.content));
    if (token.type !== "link_open" && token.type !== "image") return [];
    const target = String(token.attrGet(token.type === "image" ? "src" : "href") ?? "");
    return [{ target, lacksAlt: token.type === "image" && token.content.trim() === "", written: target }];
  });
}

function linksIn({ kind, text, index }: PagePassage, page: Page): PageLink[] {
  if (!WORTH_PARSING.test(text) && !(page.env.references && text.includes("["))) return [];
  let missesLeft = text.includes("\n") ? MOST_MISSES : 0;
  let [offset, breaks] = [0, 0];
  return (kind === "html" ? inHtml(text) : inMarkdown(text, page)).map(({ target, lacksAlt, written }) => {
    const at = missesLeft > 0 ? text.indexOf(written, offset) : -1;
    if (at < 0) missesLeft -= 1;
    if (at >= 0) [offset, breaks] = [at + 1, breaks + breaksBefore(text.slice(offset, at + 1), at - offset)];
    return { target, lacksAlt, line: page.lineOf(index + breaks) };
  });
}

export function linksOf(page: Page): PageLink[] {
  return page.passages.flatMap((passage) => linksIn(passage, page));
}
