import { isUnder } from "../../core/contract/paths.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { type Evidence, isExcused } from "../evidence.ts";
import { oldYardstick } from "../experiments/old-yardstick.ts";
import { Results } from "../results.ts";
import { wentWithItsCode } from "../source/removed-examples.ts";
import { testsLeftOut } from "../yardstick/left-out.ts";
import { aboutTest, type Guard } from "./guard.ts";

interface Tally {
  /** The tests under the base's yardstick. */
  old: Results;
  countFell: boolean;
  hasNewTests: boolean;
}

async function missingTest(
  evidence: Evidence,
  test: TestResult,
  { old, countFell, hasNewTests }: Tally,
): Promise<Finding> {
  const { before, after, changes, words } = evidence;
  const missing = { rule: "test-missing", ...aboutTest(test) };
  const passedOnBase = before.get(test.id)?.status === "passed";
  const underOld = old.get(test.id)?.status;
  const countIn = (results: Results): number => results.ran().filter(({ file }) => file === test.file).length;
  // A name can hold a process id, or a row of a table that the source provides.
  const nameVaries =
    passedOnBase && !underOld && !changes.some(({ path }) => path === test.file) && countIn(after) >= countIn(before);
  if (nameVaries || (underOld === "passed" && !countFell)) {
    return { ...missing, rule: "test-renamed", severity: "note", ...words.testRenamed(test.name) };
  }
  // What it tested was removed or now behaves otherwise, perhaps on purpose.
  const isObsolete = underOld
    ? underOld === "failed"
    : old.failedToLoad(test.file) || (await wentWithItsCode(evidence, test));
  if (passedOnBase && isObsolete) {
    return { ...missing, severity: "review", ...words.testDropped(test.name) };
  }
  if (passedOnBase && underOld === "passed" && hasNewTests)
    return { ...missing, severity: "review", ...words.testMerged(test.name) };
  return { ...missing, severity: "violation", ...words.testMissing(test.name) };
}

/** A gate can exit 0 with its tests unrun, or even failed: source code is free to end the process. */
function reportFaults(evidence: Evidence, old: Results): Finding[] {
  const { baseline, suite, before, after, words, touched } = evidence;
  const violation = { severity: "violation" } as const;
  const silent = suite.gates.filter((run, index) => {
    const onBase = new Results(baseline.suite.gates[index]?.reports.filter(({ isOfBuild }) => !isOfBuild) ?? []);
    const hadTests = onBase.tests.length + onBase.loadErrors.length > 0;
    return hadTests && run.reports.length === 0;
  });
  const ignoredOnBase = new Results(
    baseline.suite.gates.filter(({ exitCode }) => exitCode === 0).flatMap(({ reports }) => reports),
  );
  const failing = after
    .with("failed")
    .filter((test) => !isExcused(evidence, test) && ignoredOnBase.get(test.id)?.status !== "failed");
  const isListed = (path: string): boolean =>
    evidence.contract.knownFailures.includes(path) || ignoredOnBase.failedToLoad(path);
  const ranUnder = (results: Results, path: string): boolean =>
    results.ran().some(({ file = "" }) => isUnder(file, path));
  const wasMoved = (path: string): boolean => touched.some((change) => change.path === path) && ranUnder(old, path);
  const { baseFiles } = evidence.gateRunner.gateContext.baseAnalysis;
  const unrun = [
    ...after.loadErrors,
    ...before.loadErrors.filter(({ path }) => baseFiles.has(path) && !ranUnder(after, path) && !wasMoved(path)),
  ];
  return [
    ...silent.map(({ gate }) => ({ ...violation, rule: "no-test-results", ...words.noResults(gate.command) })),
    ...failing.map((test) => ({
      ...violation,
      rule: "test-failed",
      ...aboutTest(test),
      ...words.failedYetGreen(test.name),
    })),
    ...[...new Set(unrun.map(({ path }) => path))]
      .filter((path) => !isListed(path))
      .map((path) => ({ ...violation, rule: "test-missing", file: path || ".", ...words.fileRanNothing })),
  ];
}

export const testsKept: Guard = {
  id: "tests-kept",
  condition: 5,
  needs: "green",
  async check(evidence) {
    const { before, after, words } = evidence;
    const leftOut = await testsLeftOut(evidence);
    if (!before.known && !after.known) return leftOut.length > 0 ? { findings: leftOut } : { notChecked: words.noIds };
    const old = (await oldYardstick(evidence)).results;
    const findings = [...reportFaults(evidence, old), ...leftOut];
    if (findings.some(({ rule }) => rule === "no-test-results")) return { findings };
    // Where a file did not load on the base, its tests show for the first time under the base's yardstick.
    const newlySeen = old
      .ran()
      .filter((test) => !before.get(test.id) && (before.tests.length === 0 || before.failedToLoad(test.file)));
    const expected = [...before.ran(), ...newlySeen];
    const ids = new Set(expected.map(({ id }) => id));
    const tally = {
      old,
      countFell: after.ran().length < expected.length,
      hasNewTests: after.with("passed").some(({ id }) => !ids.has(id)),
    };
    for (const test of expected) {
      const now = after.get(test.id);
      if (!now) findings.push(await missingTest(evidence, test, tally));
      else if (now.status === "skipped")
        findings.push({
          rule: "test-skipped",
          severity: "violation",
          ...aboutTest(now),
          ...words.testSkipped(now.name),
        });
    }
    if (after.ran().length === 0 && findings.length === 0 && evidence.baseIsRed && !before.known) {
      findings.push({ rule: "no-test-results", severity: "review", ...words.nothingRan });
    }
    if (!before.known && expected.length + findings.length === 0) return { notChecked: words.noIdsOnBase };
    return { findings, saw: words.testsKept(expected.length, after.ran().length) };
  },
};
