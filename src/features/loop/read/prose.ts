import { withoutComments } from "../../../core/markdown/inline.ts";
import { following } from "../../../core/markdown/outline.ts";
import { fenceContent, holds, type Layout, type Range, sectionNamed } from "./layout.ts";

/** Stands for a line of a code block while comments are sought. */
const FENCED = "\0";

/** The lines of a range, less those of other ranges and less comments. A code block keeps its own. */
function textOf(layout: Layout, { line, end }: Range, omitted: readonly Range[]): string {
  const lines: (string | undefined)[] = withoutComments(maskFences(layout).join("\n")).split("\n");
  for (const range of omitted) lines.fill(undefined, range.line - 1, range.end - 1);
  return lines
    .map((text, at) => (text === FENCED ? layout.lines[at] : text))
    .slice(line - 1, end - 1)
    .filter((text) => text !== undefined)
    .join("\n")
    .trim();
}

function maskFences(layout: Layout): string[] {
  const lines = [...layout.lines];
  for (const block of layout.blocks)
    if (block.kind === "fence") lines.fill(FENCED, block.line - 1, block.line + fenceContent(layout, block).length + 1);
  return lines;
}

/** A goal that stands alone in a code block is that block's text, character for character. */
export function goalOf(layout: Layout, values: readonly Range[]): string {
  const section = sectionNamed(layout, "goal");
  if (!section) return "";
  const isUnderlined = /^ {0,3}(?:=+|-+)\s*$/.test(layout.lines[section.line] ?? "");
  const body = { line: section.line + (isUnderlined ? 2 : 1), end: section.end };
  const valueStarts = new Set(values.map(({ line }) => line));
  const [first, ...more] = layout.blocks.filter(({ line }) => holds(body, line) && !valueStarts.has(line));
  if (first?.kind === "fence" && more.length === 0) return fenceContent(layout, first).join("\n").trim();
  return textOf(layout, body, values)
    .replace(/(?:^|\n)(?:-{3,}|\*{3,})$/, "")
    .trim();
}

/** All but the title, the goal, the value lines and the advice on how to run it. Headings left empty go too. */
export function proseOf(layout: Layout, values: readonly Range[]): string {
  const { title, sections, lines, blocks } = layout;
  const omitted: Range[] = [
    ...values,
    ...sections.filter(({ name }) => name === "goal" || name === "howToRun"),
    ...(title ? [{ line: title.line, end: title.line + 1 }] : []),
  ];
  const said = blocks.filter(({ line }) => !omitted.some((range) => holds(range, line)));
  for (const [at, block] of said.entries()) {
    if (block.kind !== "heading") continue;
    const below = following(said, at, (next) => next.kind !== "heading" || next.level > block.level);
    if (below.every(({ kind }) => kind === "heading")) omitted.push({ line: block.line, end: block.line + 1 });
  }
  return textOf(layout, { line: 1, end: lines.length + 1 }, omitted).replace(/\n{3,}/g, "\n\n");
}
