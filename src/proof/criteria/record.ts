import { placeOf } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import type { CriterionRecord } from "../assessment.ts";

/** Evidence is in English in every proof, so that `verify` can compare it whatever the language. */
export const describeTest = (test: Pick<TestResult, "name" | "file" | "line">): string =>
  `test "${test.name}"${test.file ? ` (${placeOf(test)})` : ""}`;

export function criterionRecord(text: string, evidence: string | undefined): CriterionRecord {
  const ending = evidence ? `PROVEN BY ${evidence}` : "NO CHECK OF ITS OWN";
  return { text, evidence: evidence ?? null, statement: `AC: ${oneLine(text, 2000)} — ${ending}` };
}
