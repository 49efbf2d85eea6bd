import { fieldOf, withoutBackticks } from "../../../core/markdown/fields.ts";
import { type Block, following, isProse, type Located } from "../../../core/markdown/outline.ts";
import { textOf } from "../../../core/markdown/passages.ts";
import { isBoldLine, isNamed } from "../../../core/markdown/sections.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { testLead } from "./ids.ts";
import { type ListedPath, pathsIn } from "./paths.ts";

export interface Stated {
  value: string;
  line: number;
}

export interface PlannedFile extends ListedPath {
  line: number;
}

/** A field's value, then the lines that wrap it and the items nested in it. */
type FieldLines = [Block, ...Block[]];

const KEYS =
  /^(?:outcome|test command|reference module|root cause|goal|files?|contract|seam|path|instances|conventions)$/;
const TESTS_LABEL = /^(?:(?:acceptance )?tests?|(?:受け?入れ?)?テスト)$/;

/** Does the line belong to the Plan's grammar, as opposed to its prose? */
export function isGrammar(block: Block): boolean {
  const key = fieldOf(block)?.key ?? "";
  return KEYS.test(key) || TESTS_LABEL.test(key) || testLead(block) !== undefined || isNamed(block, TESTS_LABEL);
}

/** `blocks[index]` with `value` for its text, and what goes on from it. */
export function linesFrom(blocks: readonly Block[], index: number, start: Block, value: string): FieldLines {
  const isOwn = (block: Block): boolean => {
    if (block.kind === "heading" || isBoldLine(block)) return false;
    if (block.kind === "text" && block.wraps) return !isGrammar(block) && !(block.flush && fieldOf(block));
    if (block.depth <= start.depth && (start.kind === "item" || value !== "" || block.kind !== "item")) return false;
    return !isGrammar(block);
  };
  return [{ ...start, text: value }, ...following(blocks, index, isOwn)];
}

interface PlacedField {
  key: string;
  value: string;
  block: Block;
  index: number;
}

let latest: { blocks: readonly Block[]; fields: PlacedField[] } | undefined;

/** One list of blocks is asked for several keys in a row, and never changes. */
export function fieldsIn(blocks: readonly Block[]): readonly PlacedField[] {
  if (latest?.blocks === blocks) return latest.fields;
  const fields: PlacedField[] = [];
  blocks.forEach((block, index) => {
    const field = fieldOf(block);
    if (field) fields.push({ key: field.key, value: field.value, block, index });
  });
  latest = { blocks, fields };
  return fields;
}

/** Each field with one of these keys. */
function findFields(blocks: readonly Block[], keys: readonly string[]): FieldLines[] {
  const found: FieldLines[] = [];
  for (const { key, value, block, index } of fieldsIn(blocks))
    if (keys.includes(key)) found.push(linesFrom(blocks, index, block, value));
  return found;
}

/** The first field with this key that is not empty. */
export function findValue(blocks: readonly Block[], key: string): Stated | undefined {
  for (const lines of findFields(blocks, [key])) {
    const { text, line } = lines[0];
    if (text !== "" && isPlaceholder(text)) continue;
    const value = withoutBackticks(textOf(lines));
    if (!isPlaceholder(value)) return { value, line };
  }
  return undefined;
}

export function filesIn({ text, line }: Located): PlannedFile[] {
  return pathsIn(text).map(({ path, isNew }) => ({ path, isNew, line }));
}

/** What is nested in a listed file is a remark on it. */
export function findFiles(blocks: readonly Block[], ...keys: string[]): PlannedFile[] {
  const files: PlannedFile[] = [];
  for (const lines of findFields(blocks, keys)) {
    let listedAt = Number.POSITIVE_INFINITY;
    for (const block of lines.filter(isProse)) {
      if (block.depth > listedAt) continue;
      const found = filesIn(block);
      if (block.kind === "item" && block !== lines[0])
        listedAt = found.length > 0 ? block.depth : Number.POSITIVE_INFINITY;
      for (const file of found) files.push(file);
    }
  }
  return files;
}
