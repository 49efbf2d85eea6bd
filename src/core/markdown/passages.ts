import { isPlaceholder } from "../wording/placeholder.ts";
import { unwrapLines } from "./inline.ts";
import { type Block, following, type Located } from "./outline.ts";
import { isBoldLine } from "./sections.ts";

/** Blocks that a reader takes as one thing. */
export interface Passage extends Located {
  kind: "item" | "paragraph" | "row";
  blocks: Block[];
}

/** Wrapped lines are joined, and nested items stay a list. Code holds nothing that counts. */
export function textOf(blocks: readonly Block[]): string {
  const only = blocks.length === 1 && blocks[0];
  if (only) return only.kind === "fence" ? "" : only.text.trim();
  const base = blocks[0]?.depth ?? 0;
  const lines: { lead: string; parts: string[] }[] = [];
  for (const block of blocks) {
    if (block.kind === "fence" || block.text === "") continue;
    const last = lines.at(-1);
    const lead = last && block.kind === "item" ? `${"  ".repeat(Math.max(block.depth - base - 1, 0))}- ` : "";
    if (last && block.kind === "text" && block.wraps) last.parts.push(block.text);
    else lines.push({ lead, parts: [block.text] });
  }
  return lines.map(({ lead, parts }) => lead + unwrapLines(parts)).join("\n");
}

/** Each outermost list item with what is nested in it, each paragraph and each table row. */
export function passagesOf(blocks: readonly Block[]): Passage[] {
  const passages: Passage[] = [];
  for (let index = 0, start = blocks[0]; start; start = blocks[++index]) {
    if (start.kind === "heading" || start.kind === "fence" || isBoldLine(start)) continue;
    const { kind, depth } = start;
    const rest = following(blocks, index, (block) => {
      if (isBoldLine(block)) return false;
      return kind === "item" ? block.depth > depth : block.kind === "text" && block.wraps;
    });
    index += rest.length;
    const all = [start, ...rest];
    const text = textOf(all);
    if (text) passages.push({ kind: kind === "text" ? "paragraph" : kind, text, line: start.line, blocks: all });
  }
  return passages;
}

/** The entries of a section that is meant to be a list: its items, or else its paragraphs. Placeholders are none. */
export function entriesOf(blocks: readonly Block[]): Located[] {
  const passages = passagesOf(blocks);
  const listed = passages.filter(({ kind }) => kind !== "paragraph");
  return (listed.length > 0 ? listed : passages)
    .filter(({ text }) => !isPlaceholder(text))
    .map(({ text, line }) => ({ text, line }));
}
