import { fieldOf, longValue } from "./fields.ts";
import { fold, maskCode, matchesOf, narrow } from "./inline.ts";
import type { Block, Located } from "./outline.ts";
import { passagesOf } from "./passages.ts";
import { findScenarios, isScenarioSentence, joinScenarios, openGherkin, requirementsIn } from "./scenarios.ts";
import { findSections, isBoldLine, isNamed, type Section } from "./sections.ts";

export interface Criterion extends Located {
  /** Who decides, when the criterion ends `(manual: …)`. That ending is not in `text`. */
  manual?: string;
}

const CRITERIA =
  /^(?:acceptance (?:criteria|criterion|scenarios?)|acs?|success criteria|definition of done|done when|受け?入れ?(?:条件|基準)|完了条件|完了の定義)$/;
const EXPECTED = /^(?:expected(?: behaviou?r| results?)?|期待(?:する|される)?(?:挙動|動作|結果))$/;
const ACTUAL = /^(?:actual(?: behaviou?r| results?)?|実際の(?:挙動|動作|結果))$/;
const CHANGES = /^(?:changes|変更内容|変更点)$/;

function saysSomething({ text }: Located): boolean {
  return text !== "" && !(text.length < 30 && /^no response$/.test(fold(text)));
}

function criteriaIn(section: readonly Block[]): Located[] {
  const { blocks } = joinScenarios(section);
  const hasFence = blocks.some(({ kind }) => kind === "fence");
  const passages = passagesOf(hasFence ? blocks.flatMap(openGherkin) : blocks).filter(saysSomething);
  if (passages.length > 0 && passages.every(({ kind }) => kind !== "paragraph")) return passages;
  const listed = passages.flatMap((passage): Located[] => {
    if (passage.kind !== "paragraph") return [passage];
    return isScenarioSentence(passage.text) ? requirementsIn(passage) : [];
  });
  if (listed.length > 0) return listed;
  // A bold line is a subheading only where there is something for it to head.
  const paragraphs: Located[] = section.every(isBoldLine) ? [...section] : passages;
  const isLeadIn = ({ text }: Located): boolean => /[:：][*_]{0,2}$/.test(text);
  return paragraphs.filter((paragraph) => !isLeadIn(paragraph));
}

function inSections(blocks: readonly Block[], names: RegExp): Located[] {
  return findSections(blocks, names).flatMap((section) => criteriaIn(section.blocks));
}

export function criteriaSections(blocks: readonly Block[]): Section[] {
  return findSections(blocks, CRITERIA);
}

function expectations(blocks: readonly Block[]): Located[] {
  const isActual = (block: Block): boolean => isNamed(block, ACTUAL) || ACTUAL.test(fieldOf(block)?.key ?? "");
  const sections = findSections(blocks, EXPECTED).map((section) => {
    const actual = section.blocks.findIndex(isActual);
    return actual < 0 ? section.blocks : section.blocks.slice(0, actual);
  });
  const covered = new Set(sections.flat().map(({ line }) => line));
  const lines = blocks.flatMap((block, index) => {
    const field = covered.has(block.line) ? undefined : fieldOf(block);
    if (!field?.value || !EXPECTED.test(field.key)) return [];
    return [{ text: longValue(blocks, index, field.value), line: block.line }];
  });
  return [...sections.flatMap(criteriaIn), ...lines.filter(saysSomething)].sort((a, b) => a.line - b.line);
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

/**
 * The first of these that yields any: sections of criteria; scenarios and EARS sentences; what is expected;
 * and, where the changes are the whole job (`changesCount`), the section that lists them.
 */
export function findCriteria(blocks: readonly Block[], { changesCount }: { changesCount: boolean }): Criterion[] {
  let found = inSections(blocks, CRITERIA);
  if (found.length === 0) found = findScenarios(blocks);
  if (found.length === 0) found = expectations(blocks);
  if (found.length === 0 && changesCount) found = inSections(blocks, CHANGES);
  return found.map(toCriterion);
}
