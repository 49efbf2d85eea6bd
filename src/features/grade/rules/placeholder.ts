import { oneLine } from "../../../core/findings/text.ts";
import { MASK, maskCode, narrow, withoutComments } from "../../../core/markdown/inline.ts";
import { isTemplate } from "./kinds.ts";
import { type Page, type PagePassage, withoutHidden } from "./page.ts";
import type { DocumentRule } from "./rule.ts";

const HINT = /TODO|TBD|FIXME|_ASSUMPTION|NEEDS CLARIF|ＴＯＤＯ|ＴＢＤ|未定|未記入|で書く|^t(?:odo|bd)\b|^T(?:odo|bd)\b/;
const MARKER =
  /(?<![A-Za-z\d_/.#=-])(?:_{1,2}(?:TODO|TBD|ASSUMPTION)_{1,2}|(?:TODO|TBD|FIXME)(?![A-Za-z\d_/]|[.-][A-Za-z]))|\[NEEDS CLARIFICATION/g;
/** In another case, or in Japanese, they are ordinary words unless they stand alone. */
const ALONE = /^[(*_[]*(todo|tbd|未定|未記入|(?:あと|後)で書く)[)*_\].。]*$|^(todo|tbd):/i;
/** Addresses, the text of links, tags and quotations name things. */
const NAMING =
  /\[[^[\]\n]{0,200}\]\([^()\s]{0,500}\)|https?:\/\/\S+|<\/?[a-z][^<>]{0,500}>|"[^"\n]{1,40}"|“[^”\n]{1,40}”|「[^」\n]{1,40}」|'[A-Z]{3,5}:?'/g;
/** "Remove a TODO" and "TODO comments" speak of placeholders. */
const SPOKEN_OF_BEFORE =
  /\b(?:an?|the|any|no|each|every|some|this|these|those|your|our|my|like|of|(?:add|remov|resolv|fix|updat|delet|contain|us)(?:e?[sd]?|ing)) [*_]*$|(?:TODO|TBD|FIXME)(?:,|,? or|,? and|、|や) ?$/i;
const SPOKEN_OF_AFTER =
  /^[*_]*(?:'?s\b| ?(?:(?:list|comment|item|app|file|marker|note|tag|test|section|placeholder|keyword|directive|status|flag)s?\b|リスト|コメント|アプリ|管理|一覧|項目|[をがのやは])|(?:,|,? or|,? and|、) ?(?:TODO|TBD|FIXME|\ufffc))/i;

function markerIn(line: string): string | undefined {
  for (const { 0: marker, index } of line.matchAll(MARKER)) {
    const [before, after] = [
      line.slice(Math.max(0, index - 30), index),
      line.slice(index + marker.length).slice(0, 30),
    ];
    if (/^[_[]/.test(marker) || (!SPOKEN_OF_BEFORE.test(before) && !SPOKEN_OF_AFTER.test(after))) return marker;
  }
  return undefined;
}

/** A heading "TODO" over a list of plans, and a column of that name, are labels. */
function suspectsOf({ passages, headings, tokens }: Page): PagePassage[] {
  const suspects = passages.filter(({ text }) => HINT.test(text));
  if (suspects.length === 0) return [];
  const labels = new Set([
    ...headings.filter(({ hasContent }) => hasContent).map(({ index }) => index),
    ...tokens.filter(({ type }) => type === "thead_open").map(({ map }) => map?.[0]),
  ]);
  return suspects.filter(({ text, index }) => !(labels.has(index) && /^[^\p{L}]{0,9}todo[^\p{L}]{0,9}$/iu.test(text)));
}

function placeholdersIn({ kind, text, index }: PagePassage, page: Page): { line: number; marker: string }[] {
  // A code span may run over a line end, which its mask has to keep.
  const masked = maskCode(text).replace(/\ufffc/g, (_, at: number) => (text[at] === "\n" ? "\n" : MASK));
  const lines = narrow(withoutHidden(withoutComments(masked))).split("\n");
  return lines.flatMap((line, offset) => {
    // In a table, "todo" is often a status.
    const alone = kind === "paragraph" && lines.length === 1 ? ALONE.exec(line) : null;
    const marker = markerIn(line.replace(NAMING, MASK)) ?? alone?.[1] ?? alone?.[2];
    return marker ? { line: page.lineOf(index + offset), marker } : [];
  });
}

export const placeholder: DocumentRule = {
  id: "placeholder",
  severity: "major",
  category: "quality",
  check: ({ page, words }) =>
    (isTemplate(page) ? [] : suspectsOf(page))
      .flatMap((passage) => placeholdersIn(passage, page))
      .map(({ line, marker }) => ({ line, ...words.placeholder(oneLine(marker.replace("[", ""))) })),
};
