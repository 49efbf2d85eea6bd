import { isGeneratedPage, needsNoTitle } from "./kinds.ts";
import type { Page } from "./page.ts";
import type { DocumentRule } from "./rule.ts";

const SHOWN = /[^\s\ufffc]/;
const YAML_TITLE = /^ *["']?(?:title|name)["']?:[ \t]*\S/im;
const TOML_TITLE = /^\+\+\+\n(?:.*\n){0,50}?title *=/;

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A smaller heading is a title too if it repeats the file's name, or stands over all the others. A logo is a README's. */
function opensWithTitle({ passages, headings, path }: Page): boolean {
  const first = passages.find(({ text }) => SHOWN.test(text));
  const [name = "", folder = ""] = path
    .replace(/\.\w+$/, "")
    .split("/")
    .reverse();
  const isReadme = /^readme/i.test(name);
  const [top, ...others] = headings;
  if (!top || first?.kind !== "heading") return isReadme && /^\[?!\[|<(?:img|picture)\b/i.test(first?.text ?? "");
  const subject = letters(isReadme ? folder : name);
  return (
    (subject.length > 3 && letters(top.text).includes(subject)) ||
    (others.length > 1 && others.every(({ level }) => level > top.level))
  );
}

function hasTitle(page: Page): boolean {
  return (
    page.headings.some(({ level }) => level === 1) ||
    YAML_TITLE.test(page.front.yaml?.text ?? "") ||
    TOML_TITLE.test(page.text) ||
    page.passages.some(({ text }) => /<h1[\s>]/i.test(text)) ||
    opensWithTitle(page)
  );
}

/** Comments are no text. */
function isEmpty({ tokens, passages }: Page): boolean {
  const isComment = tokens.every(
    ({ type, content }) => type === "html_block" && content.trimStart().startsWith("<!--"),
  );
  return isComment && passages.every(({ text }) => !SHOWN.test(text));
}

export const brokenFrontMatter: DocumentRule = {
  id: "broken-front-matter",
  severity: "blocker",
  category: "architecture",
  check: ({ page }) => (page.front.broken ? [page.front.broken] : []),
};

export const noBody: DocumentRule = {
  id: "no-body",
  severity: "blocker",
  category: "architecture",
  check: ({ page, words }) => (isEmpty(page) && !isGeneratedPage(page) ? [{ line: 1, ...words.noBody }] : []),
};

export const noTitle: DocumentRule = {
  id: "no-title",
  severity: "major",
  category: "architecture",
  check: ({ page, words }) =>
    hasTitle(page) || isEmpty(page) || needsNoTitle(page) ? [] : [{ line: page.lineOf(0), ...words.noTitle }],
};
