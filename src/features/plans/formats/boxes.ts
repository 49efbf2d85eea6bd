// The check boxes of a Markdown plan, and the sections that they stand in.
import type { Locale } from "../../../core/locale.ts";
import { fold, narrow, unwrapLines } from "../../../core/markdown/inline.ts";
import { type Block, following } from "../../../core/markdown/outline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { assertFewTasks, assertWithinLimits } from "../read/limits.ts";
import { type PlanPage, pageOf, partOf, proseOf } from "../read/page.ts";
import type { Source } from "../task.ts";
import { applyEdits } from "../write/text-edit.ts";
import type { Criterion, Format } from "./format.ts";

export type Heading = Extract<Block, { kind: "heading" }>;

export interface Box {
  line: number;
  /** The number of list items round it. */
  depth: number;
  isTicked: boolean;
  /** With the lines that wrap it, and without bold round all of it or round its start. */
  text: string;
  /** The headings that it stands under, outermost first. */
  headings: Heading[];
  /** Its own lines and all that is nested in it. */
  page: PlanPage;
  /** Where its mark stands in the file, and how long that is. */
  mark: { start: number; end: number };
}

/** Kiro marks a task that is under way with `-` or `~`, and an optional one with a `*` after the box. */
const BOX = /^(\s*(?:#{2,6}(?: +-)?|[-*+]|\d+[.)])\s+[[［])([ \u3000xXｘ✓✔~/>-]?)[\]］](?![([:])(?:\\?\*(?!\S))?\s*/;
/** A line of its own below a task, though Markdown takes it for the same paragraph. */
const FIELD = /^(?:[_*]{1,2}[^_*]{1,40}[:：]|[A-Z][\w ]{1,24}:\s)/;

export function readPage(source: Source, lang: Locale): PlanPage {
  assertWithinLimits(source, lang);
  return pageOf(source, lang);
}

export const withoutBold = (text: string): string => text.replace(/^\*\*((?:(?!\*\*).)+)\*\*/, "$1").trim();

export function boxesOf(page: PlanPage): Box[] {
  const { blocks, lines } = page;
  let headings: Heading[] = [];
  return blocks.flatMap((block, at): Box[] => {
    if (block.kind === "heading") headings = [...headings.filter(({ level }) => level < block.level), block];
    const line = lines[block.line - 1];
    const match = block.kind !== "text" && line && BOX.exec(line.text.replaceAll("\u00a0", " "));
    if (!match) return [];
    const [whole, lead = "", mark = ""] = match;
    const wrapped = following(
      blocks,
      at,
      (one) => one.kind === "text" && one.wraps && !one.flush && !FIELD.test(one.text),
    );
    const nested = following(blocks, at, (one) =>
      block.kind === "heading"
        ? one.kind !== "heading" || one.level > block.level
        : one.kind !== "heading" && one.depth > block.depth,
    );
    const first =
      block.kind !== "item" || block.checked === undefined
        ? line.text.slice(whole.length)
        : block.text.replace(/^\\?\*\s/, "");
    const start = line.start + lead.length;
    return [
      {
        ...{ line: block.line, depth: block.depth, headings, isTicked: /[xXｘ✓✔]/.test(mark) },
        text: withoutBold(unwrapLines([first, ...wrapped.map(({ text }) => text)])),
        page: partOf(page, block.line - 1, (blocks[at + nested.length + 1]?.line ?? page.to + 1) - 1),
        mark: { start, end: start + mark.length },
      },
    ];
  });
}

/** The boxes whose text starts with an id, which is the pattern's first group, and what follows that. */
export function withIds(
  boxes: readonly Box[],
  pattern: RegExp,
  file: string,
  lang: Locale,
): (Box & { id: string; rest: string })[] {
  const found = boxes.flatMap((box) => {
    const match = pattern.exec(narrow(box.text.slice(0, 200)));
    return match ? [{ ...box, id: match[1] ?? "", rest: withoutBold(box.text.slice(match[0].length)) }] : [];
  });
  assertFewTasks(found.length, file, lang);
  return found;
}

/** Ids repeat in real plans, and lines move, so a box is known by its words. */
export const nameOfBox = ({ text }: Box): string => fold(text).slice(0, 120);

/** The named boxes, and the open ones nested in them. Of boxes with one name, the first open one is meant. */
export function ticked(boxes: readonly Box[], names: readonly string[]): Set<Box> {
  const chosen = new Set<Box>();
  for (const name of names) {
    const box = boxes.find((one) => !one.isTicked && !chosen.has(one) && nameOfBox(one) === name);
    const within = box ? boxes.filter(({ line }) => line > box.page.from && line <= box.page.to) : [];
    for (const one of within) if (!one.isTicked) chosen.add(one);
  }
  return chosen;
}

export function withTicks({ source }: PlanPage, boxes: Iterable<Box>): string {
  // Spec Kit's own command writes a capital.
  const text = /^\s*[-*] \[X\]/m.test(source.text) ? "X" : "x";
  return applyEdits(
    source.text,
    [...boxes].map(({ mark }) => ({ ...mark, text })),
  );
}

export const tickBoxes: NonNullable<Format["tick"]> = (file, names, _now, lang) => {
  const page = pageOf(file, lang);
  return withTicks(page, ticked(boxesOf(page), names));
};

/** Each heading that matches, with all under it up to the next of its level. */
export function sectionsOf(page: PlanPage, pattern: RegExp): { heading: Heading; match: string[]; page: PlanPage }[] {
  const headings = page.blocks.filter((block) => block.kind === "heading");
  return headings.flatMap((heading, at) => {
    const match = pattern.exec(narrow(heading.text.slice(0, 300)).replace(/^[^\p{L}\p{N}]+/u, ""));
    if (!match) return [];
    const next = following(headings, at, (one) => one.kind === "heading" && one.level > heading.level).length + at + 1;
    return { heading, match, page: partOf(page, heading.line, (headings[next]?.line ?? page.to + 1) - 1) };
  });
}

export function textOfSection({ heading, page }: ReturnType<typeof sectionsOf>[number]): string {
  return `${"#".repeat(heading.level)} ${heading.text}\n\n${proseOf(page)}`;
}

/** The outermost list items among the blocks. */
export function itemsIn({ source }: PlanPage, blocks: readonly Block[]): Criterion[] {
  return passagesOf(blocks).flatMap(({ kind, text, line }) =>
    kind === "item" ? { text, line, file: source.name } : [],
  );
}

export function titleOf(page: PlanPage): string | undefined {
  return page.blocks.find((block) => block.kind === "heading" && block.level === 1)?.text;
}

/** The words of the open boxes that are nested in these. */
export function openWithin(boxes: readonly Box[]): string[] {
  return boxes.flatMap((box) =>
    boxesOf(box.page).flatMap(({ text, line, isTicked }) => (isTicked || line === box.line ? [] : text)),
  );
}
