// Whether a passing test says anything about the change.
import { isAboutNames } from "../../core/contract/criterion-kinds.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { changedOtherwise } from "../changed-code.ts";
import type { Evidence } from "../evidence.ts";
import { ownCoverage, runs } from "../experiments/coverage.ts";
import { oldCode } from "../experiments/old-code.ts";
import { changedCode } from "../source/statements.ts";
import { assertsNothing } from "../source/test-body.ts";
import { rangeOf, testFile, writtenTests } from "../source/test-files.ts";

export type Standing = "fails-on-old-code" | "runs-no-changed-code" | "passes-on-old-code";

async function onOldCode(evidence: Evidence, test: TestResult): Promise<"failed" | "unloaded" | "passed"> {
  const { before } = evidence;
  const isWritten = (await writtenTests(evidence)).includes(test);
  if (!isWritten && before.wasRed(test)) return before.get(test.id) ? "failed" : "unloaded";
  const bite = await oldCode(evidence);
  const status =
    bite?.results.get(test.id)?.status ?? (before.get(test.id)?.status === "failed" ? "failed" : undefined);
  if (status) return status === "failed" ? "failed" : "passed";
  // An untouched test fails to load only because a new one stands beside it.
  if (!isWritten && before.get(test.id)) return "passed";
  // A test that crashes its program keeps the later ones of its file from starting.
  const wasCutOff = bite?.results.with("failed").some(({ file }) => file !== undefined && file === test.file);
  return bite?.how === "gate" ||
    wasCutOff ||
    bite?.tests.includes(test) ||
    bite?.results.failedToLoad(test.file) ||
    before.wasRed(test)
    ? "unloaded"
    : "passed";
}

/** True too where that cannot be seen, since only what was seen may hold work back. */
async function runsChangedFunction(evidence: Evidence, test: TestResult): Promise<boolean> {
  const functions = (await changedCode(evidence)).flatMap((file) => file.functions);
  const coverage = functions.length > 0 ? await ownCoverage(evidence) : undefined;
  return !coverage?.tests.includes(test) || functions.some((entry) => runs(coverage, test, entry));
}

async function namesChangedData(evidence: Evidence, test: TestResult): Promise<boolean> {
  const range = await rangeOf(evidence, test);
  const lines = test.file ? (await testFile(evidence, test.file)).text.split("\n") : [];
  const names = new Set(
    lines
      .slice((range?.first ?? 1) - 1, range?.last)
      .join("\n")
      .match(/[\w$]+/g),
  );
  return (await changedCode(evidence)).some(({ data }) => data.some((name) => names.has(name)));
}

/** With no probes to show what it runs, a test that only stands in a file which did not load could be anything. */
async function isIdleBystander(evidence: Evidence, test: TestResult): Promise<boolean> {
  const range = await rangeOf(evidence, test);
  if (!range || !test.file) return false;
  const { text, code } = await testFile(evidence, test.file);
  const lines = text.split("\n").slice(range.first - 1, range.last);
  return !code && assertsNothing(test.file, lines.join("\n"));
}

/** A mock of a new function fails on the old code too, so even a test that fails there has to run something changed. */
export async function standingOf(evidence: Evidence, test: TestResult, criterion: string): Promise<Standing> {
  const old = await onOldCode(evidence, test);
  if (old === "passed") return "passes-on-old-code";
  if (old === "unloaded" && !isAboutNames(criterion) && (await isIdleBystander(evidence, test)))
    return "runs-no-changed-code";
  const counts =
    isAboutNames(criterion) ||
    (await runsChangedFunction(evidence, test)) ||
    (old === "failed" ? await changedOtherwise(evidence, [test]) : await namesChangedData(evidence, test));
  return counts ? "fails-on-old-code" : "runs-no-changed-code";
}
