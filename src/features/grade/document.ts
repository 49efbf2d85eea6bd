import { InputError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import { breaksBefore, wholeBody } from "../../core/markdown/front-matter.ts";
import { type GradedFrontMatter, readFrontMatter } from "./front-matter.ts";
import { type Grade, isLater, readGrade } from "./grade.ts";
import { type RubricVerdict, totalOf } from "./rubric.ts";
import { hasHash } from "./stored/content-hash.ts";
import type { GradeRecord, GradingFailure } from "./stored/record.ts";
import { gradeMessages } from "./words/grade.ts";

export interface GradedDocument {
  /** From the root, as git writes it. */
  path: string;
  /** As decoded: its line ends are its own. */
  text: string;
  front: GradedFrontMatter;
  /** The grade in its front matter. */
  own: Grade | undefined;
  record: GradeRecord | undefined;
  /** The later of the two. */
  grade: Grade | undefined;
  /** Set when the last attempt failed. */
  failure: GradingFailure | undefined;
}

/** A line of `grade list`. */
export interface GradeRow {
  path: string;
  verdict: RubricVerdict | null;
  score: number | null;
  findings: number | null;
  stale: boolean | null;
}

export function withRecord(
  { path, text, front, own }: Pick<GradedDocument, "path" | "text" | "front" | "own">,
  record: GradeRecord | undefined,
): GradedDocument {
  const grade = own && (!record?.grade || isLater(own.at, record.grade.at)) ? own : record?.grade;
  // specdojo may have graded the document since we failed to. A date in the future is a mistake, and proves nothing.
  const isOvercome =
    own && record?.failure && isLater(own.at, record.failure.at) && !isLater(own.at, new Date().toISOString());
  return { path, text, front, own, record, grade, failure: isOvercome ? undefined : record?.failure };
}

export function readDocument(
  path: string,
  text: string,
  record: GradeRecord | undefined,
  lang: Locale,
): GradedDocument {
  const front = readFrontMatter(wholeBody(text), lang);
  const own = front.grade === undefined || front.grade === null ? undefined : readGrade(front.grade);
  if (typeof own === "string")
    throw new InputError("bad-grade", { file: path, ...gradeMessages[lang].damagedGrade(own) });
  return withRecord({ path, text, front, own }, record);
}

export function isStale({ front, grade }: GradedDocument): boolean {
  return grade !== undefined && !hasHash(front, grade.hash);
}

export function rowOf(document: GradedDocument): GradeRow {
  const { path, grade } = document;
  return {
    path,
    verdict: grade?.verdict ?? null,
    score: grade?.score ?? null,
    findings: grade?.counts ? totalOf(grade.counts) : null,
    stale: grade ? isStale(document) : null,
  };
}

/** An empty file has a line 1 to point at. */
export function lineCount(document: Pick<GradedDocument, "text">): number {
  const { text } = wholeBody(document.text);
  return breaksBefore(text, text.length - 1) + 1;
}
