import { isObject } from "../../core/contract/json.ts";
import { type Counts, RUBRIC, type RubricVerdict, type Scores, SEVERITIES, VERDICTS } from "./rubric.ts";

/** As it is written, in a grade file and under `specdojo.grade`. */
export interface StoredGrade extends Omit<Scores, "counts" | "viewpoints"> {
  rubric: string;
  target: string;
  graded_at: string;
  graded_by: string;
  content_hash: string;
  viewpoints?: Scores["viewpoints"];
  findings: Counts;
}

/** What is read of a stored grade. Another tool, or a person, may have left out all but the verdict. */
export interface Grade {
  verdict: RubricVerdict;
  score: number | undefined;
  counts: Counts | undefined;
  at: string;
  by: string;
  hash: string;
  target: string;
}

export function storedGrade(
  { verdict, score, categories, viewpoints, counts }: Scores,
  { at, by, hash, target }: Pick<Grade, "at" | "by" | "hash" | "target">,
): StoredGrade {
  return {
    rubric: RUBRIC,
    target: target === "deliverable" ? target : "kata",
    verdict,
    score,
    graded_at: at,
    graded_by: by,
    content_hash: hash,
    categories,
    ...(Object.keys(viewpoints).length > 0 && { viewpoints }),
    findings: counts,
  };
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  return value instanceof Date && !Number.isNaN(value.getTime()) ? value.toISOString() : "";
}

function countsIn(value: unknown): Counts | undefined {
  if (!isObject(value)) return undefined;
  const counts = { blocker: 0, major: 0, minor: 0, note: 0 };
  for (const key in value) {
    const [severity, count] = [SEVERITIES.find((known) => known === key), value[key]];
    if (!severity || !isCount(count)) return undefined;
    counts[severity] = count;
  }
  return counts;
}

/** The grade, or the name of the key that is wrong. Checked by hand, since this runs for every document listed. */
export function readGrade(stored: unknown): Grade | string {
  if (!isObject(stored)) return "grade";
  const written = textOf(stored.verdict).toLowerCase();
  const verdict = VERDICTS.find((known) => known === written);
  if (!verdict) return "verdict";
  const score = stored.score ?? undefined;
  if (score !== undefined && !(isCount(score) && score <= 100)) return "score";
  const counts = countsIn(stored.findings);
  if (!counts && (stored.findings ?? undefined) !== undefined) return "findings";
  return {
    verdict,
    score,
    counts,
    at: textOf(stored.graded_at),
    by: textOf(stored.graded_by),
    hash: textOf(stored.content_hash),
    target: textOf(stored.target),
  };
}

/** A time that cannot be read is earlier than any. */
export function isLater(one: string, other: string): boolean {
  return one !== other && (Date.parse(one) || 0) > (Date.parse(other) || 0);
}

export function gradeOf(stored: StoredGrade): Grade {
  const { verdict, score, findings: counts, graded_at: at, graded_by: by, content_hash: hash, target } = stored;
  return { verdict, score, counts, at, by, hash, target };
}
