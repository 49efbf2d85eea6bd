import { fold } from "../../../core/markdown/inline.ts";
import { type Block, following, type Located } from "../../../core/markdown/outline.ts";
import { entriesOf } from "../../../core/markdown/passages.ts";
import { findSections, nameOf } from "../../../core/markdown/sections.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { type Lead, unitLead } from "./ids.ts";
import { fieldsIn, findValue, type Stated } from "./plan-fields.ts";
import { type Precondition, readPrecondition } from "./preconditions.ts";
import { type ReferenceModule, readReferenceModule } from "./reference-module.ts";
import { findTestCommand } from "./test-command.ts";
import { type PlanTest, readTests, readUnit, type Unit } from "./unit.ts";

const REFERENCE_MODULE = /^(?:reference modules?|参照モジュール)$/;
const RULES = /^(?:rules|決まりごと|決まり事)$/;
const PRECONDITIONS = /^(?:preconditions?|前提(?:条件)?)$/;
const MANUAL = /^(?:manual verifications?|実機確認)$/;
const NONE = /^\(?(?:none|nothing|not needed|(?:特に)?(?:なし|無し)|不要)[.。]?\)?$|^\[\]$/;

function isPlanHeading(block: Block): boolean {
  return block.kind === "heading" && block.level === 2 && /^plan(?![a-z\d]|-[a-z])/.test(nameOf(block.text));
}

/** Deals the Plan's blocks out to its units. `outside` gets the others, and the units' headings to keep them apart. */
function splitUnits(blocks: readonly Block[]): { units: Unit[]; outside: Block[] } {
  const found: { lead: Lead; blocks: Block[] }[] = [];
  const outside: Block[] = [];
  let current = outside;
  for (const block of blocks) {
    const lead = unitLead(block);
    if (lead) {
      outside.push({ kind: "heading", level: 3, text: block.text, line: block.line, depth: block.depth });
      current = [];
      found.push({ lead, blocks: current });
      continue;
    }
    if (block.kind === "heading" && block.level <= 3) current = outside;
    current.push(block);
  }
  return { units: found.map((unit) => readUnit(unit.lead, unit.blocks)), outside };
}

function entriesUnder(blocks: readonly Block[], names: RegExp): Located[] {
  return findSections(blocks, names)
    .flatMap((section) => entriesOf(section.blocks))
    .filter(({ text }) => !NONE.test(fold(text)));
}

/** A field that is empty or holds a placeholder is undefined. No verdict depends on the lists that are getters. */
export class Plan {
  readonly outcome?: Stated;
  readonly testCommand?: Stated;
  readonly rootCause?: Stated;
  readonly referenceModule?: ReferenceModule;
  readonly units: Unit[];
  /** Tests that stand outside any unit. */
  readonly strayTests: PlanTest[];
  readonly #blocks: readonly Block[];
  readonly #outside: readonly Block[];

  constructor(
    /** Its heading. */
    readonly line: number,
    /** Its last line. */
    readonly endLine: number,
    blocks: readonly Block[],
  ) {
    const { units, outside } = splitUnits(blocks);
    const details = findSections(outside, REFERENCE_MODULE).flatMap((section) => section.blocks);
    this.outcome = findValue(outside, "outcome");
    this.testCommand = findTestCommand(outside);
    this.rootCause = findValue(outside, "root cause");
    this.referenceModule = readReferenceModule(outside, details);
    this.units = units;
    this.strayTests = readTests(outside).filter(({ malformed }) => !malformed);
    this.#blocks = blocks;
    this.#outside = outside;
  }

  get rules(): Located[] {
    return entriesUnder(this.#outside, RULES);
  }

  get preconditions(): Precondition[] {
    return this.#premises().flatMap(readPrecondition);
  }

  /** The lines under Preconditions that name nothing to look up. A code block is one of them. */
  get unreadPreconditions(): number[] {
    const fences = findSections(this.#outside, PRECONDITIONS)
      .flatMap((section) => section.blocks)
      .filter(({ kind }) => kind === "fence");
    const unread = this.#premises().filter((entry) => readPrecondition(entry).length === 0);
    return [...unread, ...fences].map(({ line }) => line).sort((a, b) => a - b);
  }

  #premises(): Located[] {
    const inLine = fieldsIn(this.#outside)
      .filter(({ key, value }) => PRECONDITIONS.test(key) && !isPlaceholder(value) && !NONE.test(fold(value)))
      .map(({ value, block }) => ({ text: value, line: block.line }));
    const listed = entriesUnder(this.#outside, PRECONDITIONS);
    return [...inLine, ...listed.filter(({ line }) => !inLine.some((field) => field.line === line))];
  }

  get manual(): Located[] {
    return entriesUnder(this.#blocks, MANUAL);
  }
}

/** `lastLine` is the document's, where a Plan with nothing after it ends. */
export function readPlan(document: readonly Block[], lastLine: number): Plan | undefined {
  const index = document.findIndex(isPlanHeading);
  const heading = document[index];
  if (!heading) return undefined;
  // `## U-002` does not end the Plan: the unit would vanish, where it should be reported.
  const blocks = following(
    document,
    index,
    (block) => block.kind !== "heading" || block.level > 2 || Boolean(unitLead(block)),
  );
  const next = document[index + blocks.length + 1];
  return new Plan(heading.line, next ? next.line - 1 : lastLine, blocks);
}

/** Every test of the Plan, in the order of the text. */
export function testsOf({ units, strayTests }: Pick<Plan, "units" | "strayTests">): PlanTest[] {
  const all = [...strayTests];
  for (const { tests } of units) for (const test of tests) all.push(test);
  return all.sort((a, b) => a.line - b.line);
}
