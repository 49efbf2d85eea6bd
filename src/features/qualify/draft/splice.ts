import { type Criterion, criteriaSections } from "../../../core/markdown/criteria.ts";
import { fold } from "../../../core/markdown/inline.ts";
import type { Block } from "../../../core/markdown/outline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import type { Splice } from "../../../core/markdown/splice.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { readCriterion } from "../issue/criterion.ts";
import { type Issue, lastLineOf } from "../issue/issue.ts";
import { isGrammar } from "../issue/plan-fields.ts";

export interface DraftedText {
  /** From its heading on. */
  plan: string | undefined;
  criteria: string[];
}

const ITEM_START = /^\s*(?:[-*+]\s+|\d{1,9}[.)]\s+|・)(?:\[[ xX]\]\s+)?/;

export function writtenCriterion({ text, manual }: Criterion): string {
  return manual === undefined ? text : text.replace(/$/m, () => ` (manual: ${manual})`);
}

function isVague(criterion: Criterion): boolean {
  return readCriterion(criterion, "en").fault !== undefined;
}

/** What is nested in a criterion stays nested, so no line of it can become a heading of the issue. */
function itemLines(criterion: string, start = "- [ ] "): string[] {
  const [first, ...nested] = criterion.split("\n").filter((line) => line.trim() !== "");
  const margin = " ".repeat(start.replace(/\[.\]\s+$/, "").length);
  return [start + first, ...nested.map((line) => margin + line.replace(/^(\s*)#+/, "$1"))];
}

function endOf(blocks: readonly Block[]): number {
  const last = blocks.at(-1);
  return (last?.line ?? 0) + (last?.kind === "fence" ? last.text.split("\n").length + 1 : 0);
}

/** Criteria that can be verified are never changed. The new ones take the places of the vague ones, in order. */
function criteriaSplices(issue: Issue, drafted: readonly string[], lines: readonly string[]): Splice[] {
  const { criteria, blocks, plan, bodyLine } = issue;
  const vague = new Set(criteria.filter(isVague));
  const sound = criteria.filter((criterion) => !vague.has(criterion));
  const known = new Set(sound.flatMap((criterion) => [criterion.text, writtenCriterion(criterion)].map(fold)));
  const fresh = drafted.filter((text) => !known.has(fold(text)));
  if (fresh.length === 0 || (vague.size === 0 && criteria.length > 0)) return [];
  const takeFresh = (): string[] => fresh.splice(0, vague.size === 0 ? fresh.length : 1);
  const inPlaceOf = (criterion: Criterion): string[] =>
    vague.delete(criterion) ? takeFresh() : [writtenCriterion(criterion)];

  const sections = criteriaSections(blocks).filter(({ line }) => !plan || line < plan.line || line > plan.endLine);
  const splices = sections.flatMap((section): Splice[] => {
    const own = criteria.filter(({ line }) => line > section.line && line <= endOf(section.blocks));
    if (!own.some((criterion) => vague.has(criterion))) return [];
    const items = new Map(passagesOf(section.blocks).map((passage) => [passage.line, passage]));
    const inPlace = own.flatMap((criterion) => {
      const item = items.get(criterion.line);
      if (!vague.has(criterion)) return [];
      return item?.kind === "item" && item.text === criterion.text ? { criterion, end: endOf(item.blocks) } : undefined;
    });
    if (inPlace.every((entry) => entry !== undefined)) {
      return inPlace.map(({ criterion, end }) => {
        const { line } = criterion;
        const start = ITEM_START.exec(lines[line - bodyLine] ?? "")?.[0].replace(/\[[xX]\]/, "[ ]");
        return { line, count: end - line + 1, lines: inPlaceOf(criterion).flatMap((text) => itemLines(text, start)) };
      });
    }
    // A table, a fence or a paragraph has no line of its own for each criterion, so it becomes a list.
    const list = own.flatMap(inPlaceOf).flatMap((text) => itemLines(text));
    return [{ line: section.line + 1, count: endOf(section.blocks) - section.line, lines: ["", ...list] }];
  });
  if (splices.length > 0) return splices;

  // Scenarios and "Expected:" lines stay where they are. A section of criteria outranks them.
  const list = [...criteria.flatMap(inPlaceOf), ...fresh].flatMap((text) => itemLines(text));
  const empty = sections.find(({ line }) => /^#/.test(lines[line - bodyLine] ?? ""));
  if (empty) return [{ line: empty.line + 1, count: 0, lines: ["", ...list, ""] }];
  const heading = /[ぁ-ヿ]/.test(issue.body) ? "## 受け入れ条件" : "## Acceptance Criteria";
  if (plan) return [{ line: plan.line, count: 0, lines: [heading, "", ...list, ""] }];
  return [{ line: lastLineOf(issue) + 1, count: 0, lines: ["", heading, "", ...list] }];
}

/** The changes that put a draft into the issue. */
export function splicesFor(issue: Issue, draft: DraftedText): Splice[] {
  const { plan, body, bodyLine } = issue;
  const lines = body.split("\n");
  const splices = criteriaSplices(issue, draft.criteria, lines);
  if (draft.plan === undefined) return splices;
  const drafted = draft.plan.split("\n");
  if (!plan) return [...splices, { line: lastLineOf(issue) + 1, count: 0, lines: ["", ...drafted] }];
  const own = lines.slice(plan.line - bodyLine, plan.endLine - bodyLine + 1);
  // A section that is only prose, such as "## Plan for rollout", is the author's. It stays, below the Plan.
  const isProse = plan.units.length === 0 && !plan.outcome && !plan.testCommand && !plan.referenceModule;
  const saysSomething = issue.blocks.some(
    (block) => block.line > plan.line && block.line <= plan.endLine && !isGrammar(block) && !isPlaceholder(block.text),
  );
  if (isProse && saysSomething) return [...splices, { line: plan.line, count: 0, lines: [...drafted, ""] }];
  return [...splices, { line: plan.line, count: own.findLastIndex((line) => line.trim() !== "") + 1, lines: drafted }];
}

export function planTextOf({ plan, body, bodyLine }: Issue): string | undefined {
  const lines = plan && body.split("\n").slice(plan.line - bodyLine, plan.endLine - bodyLine + 1);
  return lines?.join("\n").trimEnd();
}

/** The lines of the author's Plan that the drafted issue no longer has. */
export function droppedPlanLines(before: Issue, after: Issue): string[] {
  const kept = new Set(after.body.split("\n").map((line) => line.trim()));
  return (planTextOf(before) ?? "").split("\n").filter((line) => line.trim() !== "" && !kept.has(line.trim()));
}

export function changedCriteria(before: Issue, after: Issue): { removed: string[]; added: string[] } {
  const [old, now] = [new Set(before.criteria.map(writtenCriterion)), new Set(after.criteria.map(writtenCriterion))];
  return { removed: [...old].filter((text) => !now.has(text)), added: [...now].filter((text) => !old.has(text)) };
}
