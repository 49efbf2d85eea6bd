import { fold } from "./inline.ts";
import { type Block, following } from "./outline.ts";

export interface Section {
  /** The line that names it. */
  line: number;
  blocks: Block[];
}

const LONGEST_NAME = 200;
/** A name of five words is a form's question or request. Other text of that length is not worth folding. */
const SENTENCE =
  /^(?!what|how|when|this|describe|steps|expected)(?:[a-z]{3,}[,:]?|\[[a-z]{3,}\])(?: [a-z\d]+[,:]?){3} [a-z\d][^/|／｜]*$/i;
const BOLD_LINE =
  /^(?:\*\*(?:(?!\*\*).)+\*\*|__(?:(?!__).)+__|<(?:b|strong)>[^<]+<\/(?:b|strong)>|【[^】]+】|[■◆].+|!{1,3} .{0,59}[^.。]|={2,4}[^=]+={2,4})[:：]?$/;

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

export function standsAlone(block: Block): boolean {
  return block.kind === "text" && (block.depth === 0 || block.flush);
}

/** A line that does the work of a heading. */
export function isBoldLine(block: Block): boolean {
  return standsAlone(block) && block.text.length <= LONGEST_NAME && BOLD_LINE.test(block.text);
}

/** Whether a line is set off as a label would be. Its words decide if it is one. */
export function mayBeLabel(block: Block): boolean {
  if (block.kind !== "text" && block.kind !== "item") return block.kind === "heading";
  const { text } = block;
  if (text.length > LONGEST_NAME) return false;
  // In "Cause: (none)" the bracket is a value, not a note on the name.
  if (/[:：][*_ ]{0,3}[(（[]/.test(text)) return false;
  if (/^[■◆]|[:：*_>】]$/.test(text)) return true;
  // The last word of a wrapped sentence is no label.
  return block.kind === "text" && (!block.wraps || (block.flush && !/^[a-z]|[.。]$/.test(text)));
}

function contentOf(blocks: readonly Block[], index: number, names: RegExp): Block[] | undefined {
  const start = blocks[index];
  if (start?.kind === "heading") {
    if (!isNamed(start, names)) return undefined;
    return following(blocks, index, (block) => block.kind !== "heading" || block.level > start.level);
  }
  if (!start || !mayBeLabel(start) || !isNamed(start, names)) return undefined;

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
