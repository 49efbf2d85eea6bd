import { isPledge } from "../wording/request.ts";
import { isHeadline, isLabel, withoutSymptoms } from "./labels.ts";
import type { Block, Located } from "./outline.ts";
import { passagesOf } from "./passages.ts";
import { ASIDE, OTHER_FIELD } from "./section-names.ts";
import { statementsIn } from "./statements.ts";

const isBox = (block: Block | undefined): boolean => block?.kind === "item" && block.checked !== undefined;

/** A list with one of the reporter's pledges in it is the form's, and so are its other boxes. */
export function isFormList(blocks: readonly Block[]): boolean {
  const isOwnDeed = (block: Block): boolean =>
    block.kind === "item" && block.checked === true && /^(?:I|My)\b/.test(block.text);
  return blocks.some((block) => isBox(block) && (isPledge(block.text) || isOwnDeed(block)));
}

/** The outermost tick boxes, with what is nested in them. */
export function boxesIn(blocks: readonly Block[]): Located[] {
  if (!blocks.some(isBox) || isFormList(blocks)) return [];
  const boxes = passagesOf(blocks).filter((passage) => isBox(passage.blocks[0]));
  return statementsIn(boxes.flatMap((passage) => passage.blocks));
}

/** The boxes of a body that has no parts: a title, perhaps some prose, and a checklist. */
export function bareChecklist(blocks: readonly Block[]): Located[] {
  const [first] = blocks;
  const body = first?.kind === "heading" && first.level === 1 ? blocks.slice(1) : blocks;
  const next = body.findIndex((block) => isHeadline(block) || isLabel(block, OTHER_FIELD) || isLabel(block, ASIDE));
  return boxesIn(withoutSymptoms(next < 0 ? body : body.slice(0, next)));
}
