import { isObject, parseJson } from "../../../core/contract/json.ts";
import { assertJsonLimits } from "../../../core/contract/json-limits.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Grade, isCount, readGrade } from "../grade.ts";
import { CATEGORIES, type GradeFinding, SEVERITIES } from "../rubric.ts";
import { gradeMessages } from "../words/grade.ts";

const VERSION = 1;
const GRADES_FOLDER = ".donewhen/grades";

export interface GradingFailure {
  at: string;
  by: string;
  reason: string;
  /** Failed attempts in a row. */
  count: number;
}

/** What a grade file holds. `stored` is its grade as it was written, so that a failure can be added beside it. */
export interface GradeRecord {
  grade: Grade | undefined;
  stored: unknown;
  findings: GradeFinding[];
  failure: GradingFailure | undefined;
}

export function recordPath(path: string): string {
  return `${GRADES_FOLDER}/${path}.json`;
}

function isFinding(value: unknown): value is GradeFinding {
  return (
    isObject(value) &&
    SEVERITIES.some((known) => known === value.severity) &&
    CATEGORIES.some((known) => known === value.category) &&
    typeof value.rule === "string" &&
    typeof value.message === "string" &&
    (value.line === undefined || isCount(value.line)) &&
    (value.fix === undefined || typeof value.fix === "string")
  );
}

function isFailure(value: unknown): value is GradingFailure {
  return (
    isObject(value) &&
    [value.at, value.by, value.reason].every((text) => typeof text === "string") &&
    isCount(value.count)
  );
}

export function parseRecord(text: string, file: string, lang: Locale): GradeRecord {
  const words = gradeMessages[lang];
  const damaged = (key?: string): InputError => new InputError("bad-grade-file", { file, ...words.damagedFile(key) });
  assertJsonLimits(text, file, lang);
  const value = parseJson(text);
  if (!isObject(value)) throw damaged();
  if (typeof value.version === "number" && value.version > VERSION)
    throw new InputError("newer-format", { file, ...words.newerFile(value.version) });
  if (value.version !== VERSION) throw damaged("version");
  const [stored, findings, failure] = [value.grade ?? null, value.findings ?? [], value.failure ?? undefined];
  const grade = stored === null ? undefined : readGrade(stored);
  if (typeof grade === "string") throw damaged(grade);
  if (!Array.isArray(findings)) throw damaged("findings");
  // A finding may leave out here what it may leave out in a judge's answer.
  const whole = findings.map((one) => (isFinding(one) ? one : { category: "quality", rule: "quality", ...one }));
  if (!whole.every(isFinding)) throw damaged("findings");
  if (failure !== undefined && !isFailure(failure)) throw damaged("failure");
  return { grade, stored, findings: whole, failure };
}

export function recordText(path: string, { stored, findings, failure }: Omit<GradeRecord, "grade">): string {
  return `${JSON.stringify({ version: VERSION, path, grade: stored, findings, failure: failure ?? null }, null, 2)}\n`;
}
