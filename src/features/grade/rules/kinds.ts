import type { Page } from "./page.ts";

const TEMPLATE = /(?:^|\/)(?:templates\/|(?:issue|pull_request|merge_request)_templates?[/.])|[._-]template\.md$/i;
const CHANGELOG = /(?:^|\/)(?:change(?:log|s)|history|release.?notes)(?:[._-][^/]*)?$/i;
const UNTITLED =
  /(?:^|\/)(?:(?:(?:un)?licen[cs]e|copying|notices?|third.?party|authors|contributors|claude|agents|gemini)(?:[._-][^/]*)?$|_[^/]*$|(?:\.(?:changeset|github|gitlab|claude|cursor)|_?(?:includes|partials|snippets))\/)/i;

/** Its blanks are there to be filled in by others. */
export const isTemplate = ({ path }: Page): boolean => TEMPLATE.test(path);

/** A release tool writes its headings, and nobody edits the old ones. */
export const isChangelog = ({ path }: Page): boolean => CHANGELOG.test(path);

/** A site generator builds the page from its front matter. */
export function isGeneratedPage({ path, front }: Page): boolean {
  return /(?:^|\/)_index\.md$/.test(path) || /^(?:layout: *["']?home|redirect\w*:|hero:)/m.test(front.yaml?.text ?? "");
}

/** It is pasted into something else, or a convention names it. */
export function needsNoTitle(page: Page): boolean {
  return UNTITLED.test(page.path) || isTemplate(page) || isChangelog(page) || isGeneratedPage(page);
}
