import type { Locale } from "../../../core/locale.ts";
import { type Block, outline } from "../../../core/markdown/outline.ts";
import type { Source } from "../task.ts";
import { applyEdits, type Line, linesOf } from "../write/text-edit.ts";
import { type Fence, fencesOf, isFenceMark } from "./fences.ts";

/** Some lines of a Markdown text: a whole file, one section of it, or a description. */
export interface PlanPage {
  /** The whole text and all its lines, which offsets and indexes refer to. */
  source: Source;
  lines: readonly Line[];
  /** The index of its first line, and of the one after its last. */
  from: number;
  to: number;
  fences: readonly Fence[];
  /** Its prose. */
  blocks: readonly Block[];
}

const SPECIFICATION = /^specification \(via \/specify-gate\b/i;

export function isSpecificationHeading(block: Block): boolean {
  return block.kind === "heading" && SPECIFICATION.test(block.text);
}

export function pageOf(source: Source, lang: Locale): PlanPage {
  const lines = linesOf(source.text);
  const fences = fencesOf(lines);
  // A rule would make a heading of the line above it, and a fence that is never closed would hide all below it.
  const prose = lines.map(({ text }) => (/^ {0,3}-{3,}\s*$/.test(text) || isFenceMark(text) ? "" : text));
  for (const { first, last, metadata } of fences) {
    const lead = metadata ? lines[first]?.text.slice(0, metadata.mark - (lines[first]?.start ?? 0)) : "";
    prose.fill("", first, last + 1)[first] = lead ?? "";
  }
  const blocks = outline({ text: prose.join("\n"), line: 1 }, source.name, lang);
  return { source, lines, from: 0, to: lines.length, fences, blocks };
}

/** The part of a sorted list whose keys are at least `from` and below `to`. */
function between<Item>(items: readonly Item[], keyOf: (item: Item) => number, from: number, to: number): Item[] {
  const indexOf = (key: number): number => {
    let [low, high] = [0, items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (keyOf(items[middle] as Item) < key) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return items.slice(indexOf(from), indexOf(to));
}

export function partOf(page: PlanPage, from: number, to: number): PlanPage {
  const fences = between(page.fences, ({ first }) => first, from, to);
  return { ...page, from, to, fences, blocks: between(page.blocks, ({ line }) => line - 1, from, to) };
}

export function offsetOf({ lines, source }: PlanPage, index: number): number {
  return lines[index]?.start ?? source.text.length;
}

export function rawTextOf(page: PlanPage): string {
  return page.source.text.slice(offsetOf(page, page.from), offsetOf(page, page.to));
}

/** Its text for a reader: LF line ends, no metadata, and no rule at the end. */
export function proseOf(page: PlanPage): string {
  const base = offsetOf(page, page.from);
  const cuts = page.fences.flatMap(({ last, metadata }) =>
    metadata ? [{ start: metadata.mark - base, end: offsetOf(page, last + 1) - base, text: "" }] : [],
  );
  const text = applyEdits(rawTextOf(page), cuts).replace(/\r\r?\n|\r/g, "\n");
  return text
    .trim()
    .replace(/(?:^|\n)-{3,}$/, "")
    .trimEnd();
}
