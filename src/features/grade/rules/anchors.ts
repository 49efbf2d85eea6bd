import { parseInline } from "../parser.ts";
import type { Page } from "./page.ts";

export type Anchored = Pick<Page, "headings" | "passages" | "env">;

const CUSTOM_ID = /\{:? ?#([^\s{}]+)(?:\s[^{}]*)?\}/g;
const HTML_ID = /\s(?:id|name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/gi;

/** A heading as a reader sees it. */
function shownText(text: string, page: Anchored): string {
  if (!/[[<&\\_*`]/.test(text)) return text;
  return parseInline(text, page)
    .map(({ type, content }) => (/^(?:text|text_special|code_inline)$/.test(type) ? content : ""))
    .join("");
}

/** GitHub's anchor for a heading, and what the common site generators make of it. */
function slugsOf(shown: string): string[] {
  const text = shown.toLowerCase().normalize();
  if (/^[a-z]+(?: [a-z\d]+)*$/.test(text)) return [text.replaceAll(" ", "-")];
  const gitHub = text.replace(/[^\p{L}\p{M}\p{N}\p{Pc} -]/gu, "").replaceAll(" ", "-");
  const tight = (slug: string): string => slug.replace(/-+/g, "-").replace(/^-|-$/g, "");
  const dashed = tight(text.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-"));
  return [...new Set([gitHub, tight(gitHub), dashed, dashed.replace(/^\d/, "_$&")])];
}

/** In lower case, since GitHub does not mind the case. */
export function anchorsOf(page: Anchored): Set<string> {
  const anchors = new Set<string>();
  const seen = new Map<string, number>();
  for (const { text } of page.headings)
    for (const slug of slugsOf(shownText(text, page))) {
      const earlier = seen.get(slug) ?? 0;
      seen.set(slug, earlier + 1);
      anchors.add(earlier === 0 ? slug : `${slug}-${earlier}`);
    }
  for (const { text } of page.passages.filter((passage) => /[<{]/.test(passage.text)))
    for (const match of [...text.matchAll(CUSTOM_ID), ...text.matchAll(HTML_ID)])
      anchors.add((match[1] ?? match[2] ?? match[3] ?? "").toLowerCase().normalize());
  return anchors;
}
