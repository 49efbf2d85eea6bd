import { fieldOf } from "../../../core/markdown/fields.ts";
import type { Located } from "../../../core/markdown/outline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { findSections } from "../../../core/markdown/sections.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import type { Issue } from "./issue.ts";

const NAMES =
  /^(?:what ?(?:&(?:amp;)?|and) ?why|why|problem(?: statement)?|background|motivation|背景|問題|目的|背景[と・]目的)$/;

/** What the issue says of why the work is wanted. */
export function motiveOf({ blocks }: Issue): Located | undefined {
  const inSections = findSections(blocks, NAMES).flatMap((section) => passagesOf(section.blocks));
  const inLines = blocks.flatMap((block) => {
    const field = fieldOf(block);
    return field && NAMES.test(field.key) ? { text: field.value, line: block.line } : [];
  });
  const stated = [...inSections, ...inLines].filter(({ text }) => !isPlaceholder(text));
  return stated[0] && { text: stated.map(({ text }) => text).join("\n"), line: stated[0].line };
}
