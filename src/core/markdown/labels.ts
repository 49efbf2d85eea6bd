import { fieldOf } from "./fields.ts";
import { type Block, isProse } from "./outline.ts";
import { ASIDE, DONE, DONE_WHEN, EXPECTED, OTHER_FIELD, SYMPTOM } from "./section-names.ts";
import { isBoldLine, isNamed, mayBeLabel, type Section, standsAlone } from "./sections.ts";

const SET_OFF = /^(\*\*[^*]{1,80}\*\*|【[^【】]{1,30}】)[:：]? *(.+)/;
const DONE_SENTENCE = new RegExp(`^(${DONE_WHEN}) (.+)`, "i");

/** What follows the label on its own line, as in `Expected: five`, if the label has one of the names. */
export function valueAfter(block: Block, names: RegExp): string | undefined {
  if (!isProse(block)) return undefined;
  const field = fieldOf(block);
  const [, text = field?.key, value = field?.value] = field
    ? []
    : (SET_OFF.exec(block.text) ?? DONE_SENTENCE.exec(block.text) ?? []);
  return text && value && isNamed({ text }, names) ? value : undefined;
}

export function isLabel(block: Block, names: RegExp): boolean {
  return mayBeLabel(block) && isNamed(block, names);
}

export function starts(block: Block, names: RegExp): boolean {
  return isLabel(block, names) || valueAfter(block, names) !== undefined;
}

export function isHeadline(block: Block): boolean {
  return block.kind === "heading" || isBoldLine(block);
}

const startsWanted = (block: Block): boolean => starts(block, EXPECTED) || isLabel(block, DONE);

/** The index after what `blocks[index]` heads. What is expected is often written inside a bug's steps, and ends them. */
function endOfPart(blocks: readonly Block[], index: number): number {
  const start = blocks[index];
  const ends = (block: Block): boolean => {
    if (!start || startsWanted(block)) return true;
    if (start.kind === "heading") return block.kind === "heading" && block.level <= start.level;
    if (start.kind === "item") return block.depth <= start.depth;
    if (!mayBeLabel(start) || (!isBoldLine(start) && fieldOf(start)?.value))
      return block.kind !== "text" || !block.wraps;
    return isHeadline(block) || (!standsAlone(start) && block.depth < start.depth);
  };
  let end = index + 1;
  for (let next = blocks[end]; next && !ends(next); next = blocks[end]) end += 1;
  return end;
}

/** The stretches of a section that are left once each part that `isForeign` starts is cut out. */
function cut({ line, blocks }: Section, isForeign: (block: Block) => boolean): Section[] {
  let current: Section = { line, blocks: [] };
  const stretches = [current];
  for (let index = 0, block = blocks[0]; block; block = blocks[index]) {
    if (!isForeign(block)) {
      current.blocks.push(block);
      index += 1;
      continue;
    }
    index = endOfPart(blocks, index);
    const next = blocks[index];
    // What is cut out of a list item leaves the item whole.
    if (!next || (block.depth > 0 && !standsAlone(block))) continue;
    current = { line: next.line - 1, blocks: [] };
    stretches.push(current);
  }
  return stretches;
}

/** Without the bug's symptom and steps. A title heads the whole issue, whatever its words. */
export function withoutSymptoms(blocks: readonly Block[]): Block[] {
  const isSymptom = (block: Block): boolean =>
    starts(block, SYMPTOM) && !(block.kind === "heading" && block.level === 1 && block === blocks[0]);
  return cut({ line: 0, blocks: [...blocks] }, isSymptom).flatMap((stretch) => stretch.blocks);
}

/** The stretches of a section that hold its own words. `isFlat`: it has no heading, so the form's next field ends it. */
export function ownParts(section: Section, isFlat: boolean): Section[] {
  const stretches = cut(section, (block) => {
    const isOuter = block.depth === 0 || standsAlone(block);
    if (starts(block, SYMPTOM)) return true;
    return isOuter && (isLabel(block, ASIDE) || (isFlat && block.kind === "text" && isLabel(block, OTHER_FIELD)));
  });
  // A label inside the section names what follows it, and is no part of that.
  return stretches.map((stretch) => {
    const [first, ...rest] = stretch.blocks;
    return first && first.kind !== "item" && isLabel(first, EXPECTED) ? { line: first.line, blocks: rest } : stretch;
  });
}

/** A line such as "Workaround:", and not a sentence that leads in to a list, such as "It should:". */
const SHORT_LABEL =
  /^(?!.*\b(?:should|must|will|to|is|are|be|when|if|on|in|for|like|as)\b)(?:[A-Z][\w-]*(?: [\w-]+){0,2}|[一-龠ァ-ヶー]{2,10})[:：]$/;

export function startsNextField(block: Block): boolean {
  if (isHeadline(block)) return true;
  if (!standsAlone(block)) return false;
  return SHORT_LABEL.test(block.text) || [SYMPTOM, ASIDE, OTHER_FIELD].some((names) => starts(block, names));
}
