import { fieldOf, wrappedLines } from "../../../core/markdown/fields.ts";
import { unwrapLines } from "../../../core/markdown/inline.ts";
import type { Block } from "../../../core/markdown/outline.ts";
import { LABELS, type Label } from "../terms.ts";
import { fenceContent, holds, type Layout, type Range, sectionNamed } from "./layout.ts";

/** One `- Label: value`, with the lines that wrap it or the code block below it. */
export interface ValueLine extends Range {
  label: Label;
  text: string;
  /** The text is a code block's, so no character in it is Markdown. */
  isFenced: boolean;
}

/** Other spellings, which would otherwise be taken for prose and not be obeyed. */
const ALSO: Partial<Record<Label, string[]>> = {
  gates: ["gates"],
  metrics: ["metrics"],
  sameError: ["same errors", "same error limit"],
  feedbackLines: ["feedback line"],
  maxBudgetUsd: ["max budget usd", "maximum budget", "max cost"],
  maxTurns: ["max turn", "maximum turns", "max iterations"],
};
const BY_KEY = new Map(
  (Object.keys(LABELS) as Label[]).flatMap((label) =>
    [LABELS[label], ...(ALSO[label] ?? [])].map((key) => [key.toLowerCase().replaceAll(" ", ""), label] as const),
  ),
);
const MAY_BE_LONG: readonly Label[] = ["gates", "metrics", "rubric", "scope"];

function labelled(block: Block): { label: Label; value: string } | undefined {
  const field = fieldOf(block);
  // People number the lines that repeat.
  const key = field?.key.replace(/(?<=^(?:gate|metric|rubric|scope|env)) ?\d{1,3}$/, "");
  const label = field && BY_KEY.get(key?.replaceAll(" ", "") ?? "");
  return label && { label, value: field.value };
}

export function valueLinesOf(layout: Layout): ValueLine[] {
  const { blocks } = layout;
  const goal = sectionNamed(layout, "goal");
  return blocks.flatMap((block, index): ValueLine[] => {
    const found = labelled(block);
    // A goal may well start with "Scope:", so there only a list item is a value.
    if (!found || (block.kind !== "item" && goal && holds(goal, block.line))) return [];
    const { label, value } = found;
    const { line } = block;
    const next = blocks[index + 1];
    if (label === "gates" && value === "" && next?.kind === "fence") {
      const content = fenceContent(layout, next);
      return [{ label, text: content.join("\n").trim(), isFenced: true, line, end: next.line + content.length + 2 }];
    }
    const startsOther = (other: Block): boolean => (other.kind === "text" && other.flush) || Boolean(labelled(other));
    const rest = MAY_BE_LONG.includes(label) ? wrappedLines(blocks, index, startsOther) : [];
    const text = unwrapLines([value, ...rest.map((wrapped) => wrapped.text)]);
    return [{ label, text, isFenced: false, line, end: (rest.at(-1)?.line ?? line) + 1 }];
  });
}
