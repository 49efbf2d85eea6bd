import { wrappedLines } from "../../../core/markdown/fields.ts";
import { fold, unwrapLines } from "../../../core/markdown/inline.ts";
import type { Block } from "../../../core/markdown/outline.ts";
import { textOf } from "../../../core/markdown/passages.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { type Identified, type Lead, testLead } from "./ids.ts";
import { findFiles, findValue, isGrammar, linesFrom, type PlannedFile } from "./plan-fields.ts";

export interface PlanTest extends Identified {
  /** Empty if the test has none. */
  statement: string;
}

export interface Unit extends Identified {
  title: string;
  goal?: string;
  goalLine?: number;
  contract?: string;
  contractLine?: number;
  seam: boolean;
  files: PlannedFile[];
  tests: PlanTest[];
}

export function readTests(blocks: readonly Block[]): PlanTest[] {
  const tests: PlanTest[] = [];
  blocks.forEach((block, index) => {
    const lead = testLead(block);
    if (!lead) return;
    const { id, malformed, line, rest } = lead;
    // A test is found by its statement, so notes nested under it stay out.
    const own = unwrapLines([rest, ...wrappedLines(blocks, index, isGrammar).map(({ text }) => text)]);
    const statement = own || textOf(linesFrom(blocks, index, block, ""));
    tests.push({ id, malformed, line, statement: isPlaceholder(statement) ? "" : statement });
  });
  return tests;
}

function readGoal(blocks: readonly Block[]): Pick<Unit, "goal" | "goalLine"> {
  const stated = findValue(blocks, "goal");
  if (stated) return { goal: stated.value, goalLine: stated.line };
  const index = blocks.findIndex((block) => block.kind === "text" && block.depth === 0 && !isGrammar(block));
  const first = blocks[index];
  if (!first || isPlaceholder(first.text)) return {};
  const lines = [first, ...wrappedLines(blocks, index, isGrammar)].map(({ text }) => text);
  const last = lines.findIndex((text) => /[.。!?！？]$/.test(text));
  return { goal: unwrapLines(last < 0 ? lines : lines.slice(0, last + 1)), goalLine: first.line };
}

export function readUnit({ id, malformed, line, rest }: Lead, blocks: readonly Block[]): Unit {
  const { goal, goalLine } = readGoal(blocks);
  const contract = findValue(blocks, "contract");
  const seam = findValue(blocks, "seam");
  return {
    id,
    malformed,
    line,
    title: rest,
    goal,
    goalLine,
    contract: contract?.value,
    contractLine: contract?.line,
    seam: seam !== undefined && /^["']?(?:true|yes)\b/.test(fold(seam.value)),
    files: findFiles(blocks, "files", "file"),
    tests: readTests(blocks),
  };
}
