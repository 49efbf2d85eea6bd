import { fold } from "./inline.ts";
import { type Block, following } from "./outline.ts";

export interface Section {
  /** The line that names it. */
  line: number;
  blocks: Block[];
}

const LONGEST_NAME = 200;
/** No name that is looked for has five words. */
const SENTENCE = /^(?:[a-z]{3,}[,:]?|\[[a-z]{3,}\])(?: [a-z\d]+[,:]?){3} [a-z\d][^/|／｜]*$/i;
const BOLD_LINE =
  /^(?:\*\*(?:(?!\*\*).)+\*\*|__(?:(?!__).)+__|<(?:b|strong)>[^<]+<\/(?:b|strong)>|【[^】]+】|[■◆].+)[:：]?$/;

/** A heading or label, folded, less its emoji, numbering and a trailing colon or bracket. */
export function nameOf(text: string): string {
  return fold(text.slice(0, LONGEST_NAME).replace(/:[a-z0-9_+-]+:|\p{Extended_Pictographic}/gu, " "))
    .replace(/^[^\p{L}\p{N}]+/u, "")
    .replace(/^(?:\d+(?:[.-]\d+)*[.):]?|(?:[ivx]+|[a-z])[.)])[^\p{L}]*/u, "")
    .replace(/[([【{][^([【{]*[)\]】}][^\p{L}\p{N}]*$/u, "")
    .replace(/(?<=[\p{L}\p{N}])[^\p{L}\p{N}]+$/u, "");
}

/** A name in two languages, `Cause / 原因`, is both. */
export function isNamed({ text }: { text: string }, names: RegExp): boolean {
  if (text.length > LONGEST_NAME || SENTENCE.test(text)) return false;
  const name = nameOf(text);
  if (!name.includes("/") && !name.includes("|")) return names.test(name);
  return name.split(/ ?[/|] ?/).some((part) => names.test(part));
}

function standsAlone(block: Block): boolean {
  return block.kind === "text" && (block.depth === 0 || block.flush);
}

/** A line that does the work of a heading. */
export function isBoldLine(block: Block): boolean {
  return standsAlone(block) && block.text.length <= LONGEST_NAME && BOLD_LINE.test(block.text);
}

function contentOf(blocks: readonly Block[], index: number, names: RegExp): Block[] | undefined {
  const start = blocks[index];
  if (start?.kind === "heading") {
    if (!isNamed(start, names)) return undefined;
    return following(blocks, index, (block) => block.kind !== "heading" || block.level > start.level);
  }
  if (start?.kind !== "text" && start?.kind !== "item") return undefined;
  const isMarked =
    (start.kind === "text" && !start.wraps) || /^[■◆]/.test(start.text) || /[:：*_>】]$/.test(start.text);
  // In "Cause: (none)" the bracket is a value, not a note on the name.
  if (!isMarked || !isNamed(start, names) || /[:：][*_ ]{0,3}[(（[]/.test(start.text)) return undefined;

  const isAlone = standsAlone(start);
  const depth = start.depth + (start.kind === "item" ? 1 : 0);
  const content = following(
    blocks,
    index,
    (block) => block.kind !== "heading" && !isBoldLine(block) && (isAlone || block.depth >= depth),
  );
  // Markdown takes a label that follows a list, and the lines that wrap it, for part of the last item.
  const wrapped = following(blocks, index, (block) => block.kind === "text" && block.wraps).length;
  return content.map((block, at) => (isAlone && at >= wrapped ? block : { ...block, depth: block.depth - depth }));
}

/**
 * Every section whose name, as `nameOf` gives it, matches. A heading runs to the next of its level or higher,
 * a label line to the next heading or bold line, and a list item holds what is nested in it.
 */
export function findSections(blocks: readonly Block[], names: RegExp): Section[] {
  const sections: Section[] = [];
  for (let index = 0; index < blocks.length; index += 1) {
    const content = contentOf(blocks, index, names);
    if (!content) continue;
    sections.push({ line: blocks[index]?.line ?? 0, blocks: content });
    index += content.length;
  }
  return sections;
}
