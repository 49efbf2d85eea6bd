import { InputError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import { oneOf } from "../../core/questions/options.ts";
import { type GradedDocument, isStale } from "./document.ts";
import type { Selection } from "./options.ts";
import { SEVERITIES, totalOf, VERDICTS } from "./rubric.ts";
import { gradeMessages } from "./words/grade.ts";

type Condition = (document: GradedDocument) => boolean;

const NEED_A_GRADE = [
  ["verdict", "--verdict"],
  ["maxFindings", "--max-findings"],
  ["minScore", "--min-score"],
  ["maxSeverity", "--max-severity"],
] as const;

/** A document is selected when it meets every filter that is given. Selection that cannot be meant are refused. */
export function selector(filters: Selection, lang: Locale): Condition {
  const words = gradeMessages[lang];
  const { maxFindings, minScore } = filters;
  const clash = filters.ungraded && NEED_A_GRADE.find(([name]) => filters[name] !== undefined);
  if (clash) throw new InputError("usage", words.contradiction(clash[1]));
  if (minScore !== undefined && minScore > 100) throw new InputError("usage", words.badScore(minScore));

  const conditions: Condition[] = [];
  if (filters.ungraded) conditions.push(({ grade }) => grade === undefined);
  if (filters.failed) conditions.push(({ failure }) => failure !== undefined);
  if (filters.verdict !== undefined) {
    const verdict = oneOf("--verdict", filters.verdict, VERDICTS, lang);
    conditions.push(({ grade }) => grade?.verdict === verdict);
  }
  if (minScore !== undefined) conditions.push(({ grade }) => grade?.score !== undefined && grade.score >= minScore);
  if (maxFindings !== undefined)
    conditions.push(({ grade }) => grade?.counts !== undefined && totalOf(grade.counts) <= maxFindings);
  if (filters.maxSeverity !== undefined) {
    const worse = SEVERITIES.slice(
      0,
      SEVERITIES.indexOf(oneOf("--max-severity", filters.maxSeverity, SEVERITIES, lang)),
    );
    conditions.push(({ grade }) => grade?.counts !== undefined && worse.every((one) => grade.counts?.[one] === 0));
  }
  // Last, since it has to hash.
  if (filters.changedOnly) conditions.push((document) => document.grade === undefined || isStale(document));
  return (document) => conditions.every((holds) => holds(document));
}

/** Nothing tells a clean document from one whose faults were missed. One with faults needs mending, not a second look. */
export function needsSecondLook(document: GradedDocument, mostFindings: number): boolean {
  const { grade } = document;
  if (grade === undefined || isStale(document)) return true;
  return grade.verdict === "pass" && (grade.counts === undefined || totalOf(grade.counts) <= mostFindings);
}
