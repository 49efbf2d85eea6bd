import { codeSpans, fold, unwrapLines } from "./inline.ts";
import { type Block, following, isProse } from "./outline.ts";
import { isBoldLine } from "./sections.ts";

interface Field {
  /** Folded: `**Test_Command**` is `test command`. */
  key: string;
  /** The rest of the line, as written. */
  value: string;
}

const KEY = /^(\*{1,3}|_{1,3}|`|)([\p{L}][\p{L}\p{N} \u3000_＿\\-]{0,40})([*`]{0,3}) ?[:：](?!\/\/)/u;

/** Reads a `key: value` line. Emphasis or backticks may stand round the key, the key and colon, or the whole line. */
export function fieldOf(block: Block): Field | undefined {
  const { text } = block;
  const match = isProse(block) && KEY.exec(text);
  if (!match) return undefined;
  const { 0: head, 1: opening = "", 2: key = "", 3: closing } = match;
  let value = text.slice(head.length);
  if (opening && !closing && !key.endsWith(opening)) {
    if (value.startsWith(opening)) value = value.slice(opening.length);
    else if (value.endsWith(opening)) value = value.slice(0, -opening.length);
  }
  return { key: fold(key.replaceAll("-", " ")), value: value.trim() };
}

/** Drops backticks that stand round the whole value, and no others. */
export function withoutBackticks(value: string): string {
  if (!value.startsWith("`")) return value;
  const [first] = codeSpans(value);
  if (first?.start === 0 && first.end === value.length) return first.content;
  // In `echo `date` now`, the second backtick opens something; in `a` or `b`, it closes.
  return /^`[^`]*[\s="(]`/.test(value) && value.endsWith("`") ? value.slice(1, -1) : value;
}

/** The lines that wrap `blocks[index]`, up to one that starts something else. */
export function wrappedLines(blocks: readonly Block[], index: number, startsOther: (block: Block) => boolean): Block[] {
  return following(
    blocks,
    index,
    (block) => block.kind === "text" && block.wraps && !isBoldLine(block) && !startsOther(block),
  );
}

/** A value with the lines that wrap it and, for a list item, what is nested in it. */
export function longValue(blocks: readonly Block[], index: number, value: string): string {
  const start = blocks[index];
  const isFlushField = (block: Block): boolean => block.kind === "text" && block.flush && Boolean(fieldOf(block));
  const rest = following(blocks, index, (block) => {
    if (block.kind === "heading" || isBoldLine(block) || isFlushField(block)) return false;
    return start?.kind === "item" ? block.depth > start.depth : block.kind === "text" && block.wraps;
  });
  return unwrapLines([value, ...rest.filter(isProse).map(({ text }) => text)]);
}
