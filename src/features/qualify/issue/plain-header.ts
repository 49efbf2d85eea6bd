import { breaksBefore, type FrontMatter } from "../../../core/markdown/front-matter.ts";
import type { Body } from "../../../core/markdown/outline.ts";

const QUOTED = String.raw`"[^"\\\x00-\x1f\x7f-\x9f]{0,500}"|'[^'\x00-\x1f\x7f-\x9f]{0,500}'`;
const WORD = "[A-Za-z\\dぁ-ヿ一-鿿][\\w./ぁ-ヿ一-鿿-]{0,60}";
/** Words that YAML takes for text: no number, truth value or null, and no colon before a space. */
const BARE = String.raw`(?!\d|(?:[Tt]rue|TRUE|[Ff]alse|FALSE|[Nn]ull|NULL)\b)${WORD}(?:[ :]${WORD}){0,30}`;
const ITEM = `(?:${QUOTED}|${BARE})`;
const ENTRY = new RegExp(
  String.raw`(title|labels):(?: (${ITEM})| \[(${ITEM}(?:, ?${ITEM}){0,50})\]|(\n( {0,4})- ${ITEM}(?:\n\5- ${ITEM}){0,50}))(?:\n|$)`,
  "y",
);
const ITEMS = new RegExp(ITEM, "g");

const unquoted = (item: string): string => (/^["']/.test(item) ? item.slice(1, -1) : item);

/**
 * The usual front matter, a title and a list of labels, for which the YAML parser would take as long as all the rest
 * of the issue. Undefined for anything else.
 */
export function readPlainHeader({ text, line }: Body): FrontMatter | undefined {
  const entries = new Map<string, { value: unknown; line: number }>();
  ENTRY.lastIndex = 0;
  do {
    const entry = ENTRY.exec(text);
    if (!entry) return undefined;
    const { 1: key = "", 2: one, 3: inLine, 4: below, index } = entry;
    if (entries.has(key)) return undefined;
    const value = one === undefined ? (inLine ?? below)?.match(ITEMS)?.map(unquoted) : unquoted(one);
    entries.set(key, { value, line: line + breaksBefore(text, index) });
  } while (ENTRY.lastIndex < text.length);
  return entries;
}
