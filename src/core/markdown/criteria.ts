import { bareChecklist, boxesIn, isFormList } from "./checklist.ts";
import { findExpected, valuesOf } from "./expected.ts";
import { maskCode, matchesOf, narrow } from "./inline.ts";
import { isLabel, ownParts, withoutSymptoms } from "./labels.ts";
import type { Block, Located } from "./outline.ts";
import { findScenarios } from "./scenarios.ts";
import { CHANGES, CHECKLIST, DONE, GOAL, SYMPTOM, VERIFICATION } from "./section-names.ts";
import { findSections, type Section } from "./sections.ts";
import { saysSomething, statementsIn } from "./statements.ts";

export interface Criterion extends Located {
  /** Who decides, when the criterion ends `(manual: …)`. That ending is not in `text`. */
  manual?: string;
}

/** The sections of these names, less what is not theirs. One that is cut in two is two. */
function partsNamed(blocks: readonly Block[], names: RegExp): Section[] {
  const sections = findSections(blocks, names);
  if (sections.length === 0) return [];
  const byLine = new Map(blocks.map((block) => [block.line, block]));
  return sections.flatMap((section) => {
    const name = byLine.get(section.line);
    const parts = ownParts(section, name?.kind !== "heading");
    // Under "Acceptance Criteria / Steps to Reproduce", what has no label of its own may be either. Boxes are criteria.
    const isMixed = name !== undefined && isLabel(name, SYMPTOM);
    return parts.filter((part) => !isMixed || part.line !== section.line || boxesIn(part.blocks).length > 0);
  });
}

/** The stretches that stand under a name which says when the work is done. */
export function criteriaSections(blocks: readonly Block[]): Section[] {
  return partsNamed(blocks, DONE);
}

function under(blocks: readonly Block[], names: RegExp, read = statementsIn): Located[] {
  return partsNamed(blocks, names).flatMap((part) => read(part.blocks));
}

/** The list of a section on how the work is checked. Issue forms use that name for the reporter's pledges too. */
function checksIn(blocks: readonly Block[]): Located[] {
  if (isFormList(blocks)) return [];
  return statementsIn(blocks.filter(({ kind, depth }) => kind === "item" || depth > 0));
}

/** A scenario among the boxes of a bare checklist is one of them, and does not hide the others. */
function inTheOpen(blocks: readonly Block[]): Located[] {
  const scenarios = findScenarios(withoutSymptoms(blocks)).filter(saysSomething);
  if (scenarios.length === 0) return [];
  const boxes = bareChecklist(blocks);
  const lines = new Set(boxes.map(({ line }) => line));
  return scenarios.every(({ line }) => lines.has(line)) ? boxes : scenarios;
}

function splitManual(text: string): { text: string; manual: string } | undefined {
  const plain = narrow(maskCode(text));
  const mark = matchesOf(plain, /[*_]{0,2}\( ?(?:manual|手動) ?:/gi).at(-1);
  if (!mark) return undefined;
  const from = mark.index + mark[0].length;
  const who = /^((?:[^()]|\([^()]*\)){1,500})\)[*_]{0,2}[.。]?$/.exec(plain.slice(from))?.[1];
  if (!who?.trim()) return undefined;
  return { text: text.slice(0, mark.index).trimEnd(), manual: text.slice(from, from + who.length).trim() };
}

/** The mark ends either the item's own line or the last thing nested in it. */
export function toCriterion({ text, line }: Located): Criterion {
  if (!/[:：]/.test(text)) return { text, line };
  const [own = ""] = text.split("\n", 1);
  const onOwnLine = splitManual(own);
  if (onOwnLine) return { text: onOwnLine.text + text.slice(own.length), line, manual: onOwnLine.manual };
  return { text, line, ...splitManual(text) };
}

/** The first source that yields any. `changesCount`: the changes are the whole job, so their list will do. */
export function findCriteria(blocks: readonly Block[], { changesCount }: { changesCount: boolean }): Criterion[] {
  const sources = [
    () => under(blocks, DONE),
    () => valuesOf(blocks, DONE),
    () => inTheOpen(blocks),
    () => findExpected(blocks),
    () => (changesCount ? under(blocks, CHANGES) : []),
    () => under(blocks, GOAL),
    () => valuesOf(blocks, GOAL),
    () => under(blocks, VERIFICATION, checksIn),
    () => bareChecklist(blocks),
    () => under(blocks, CHECKLIST, boxesIn),
  ];
  for (const source of sources) {
    const found = source();
    if (found.length > 0) return found.map(toCriterion);
  }
  return [];
}
