import { isUnder } from "../../contract/paths.ts";
import type { Finding } from "../../findings/finding.ts";
import { type Evidence, isExcused } from "../evidence.ts";
import { oldYardstick } from "../experiments/old-yardstick.ts";
import { Results } from "../results.ts";
import type { TestResult } from "../runners/runner.ts";
import { at, type Guard } from "./guard.ts";

function missingTest(evidence: Evidence, test: TestResult, old: Results, countFell: boolean): Finding {
  const { before, words } = evidence;
  const violation: Finding = {
    rule: "test-missing",
    severity: "violation",
    ...at(test),
    ...words.testMissing(test.name),
  };
  const review: Finding = { ...violation, severity: "review", ...words.testDropped(test.name) };
  const passedOnBase = before.get(test.id)?.status === "passed";
  const underOld = old.get(test.id)?.status;
  if (underOld === "passed" && !countFell)
    return { rule: "test-renamed", severity: "note", ...at(test), ...words.testRenamed(test.name) };
  // What it tested was removed or now behaves otherwise, perhaps on purpose.
  if (passedOnBase && !underOld && old.failedToLoad(test.file)) return review;
  if (passedOnBase && !countFell && (underOld === "failed" || evidence.touched.length === 0)) return review;
  return violation;
}

/** A gate can exit 0 with its tests unrun, or even failed: source code is free to end the process. */
function reportFaults(evidence: Evidence, old: Results): Finding[] {
  const { baseline, suite, before, after, words, touched } = evidence;
  const violation = { severity: "violation" } as const;
  const silent = suite.gates.filter((run, index) => {
    const onBase = new Results(baseline.suite.gates[index]?.reports ?? []);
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
  const { baseFiles } = evidence.bench.workshop.survey;
  const unrun = [
    ...after.loadErrors,
    ...before.loadErrors.filter(({ path }) => baseFiles.has(path) && !ranUnder(after, path) && !wasMoved(path)),
  ];
  return [
    ...silent.map(({ gate }) => ({ ...violation, rule: "no-test-results", ...words.noResults(gate.command) })),
    ...failing.map((test) => ({ ...violation, rule: "test-failed", ...at(test), ...words.failedYetGreen(test.name) })),
    ...[...new Set(unrun.map(({ path }) => path))]
      .filter((path) => !isListed(path))
      .map((file) => ({ ...violation, rule: "test-missing", file, ...words.fileRanNothing })),
  ];
}

export const testsKept: Guard = {
  id: "tests-kept",
  condition: 5,
  needs: "green",
  async check(evidence) {
    const { before, after, words } = evidence;
    if (!before.known && !after.known) return { notChecked: words.noIds };
    const old = (await oldYardstick(evidence)).results;
    const findings = reportFaults(evidence, old);
    if (findings.some(({ rule }) => rule === "no-test-results")) return { findings };
    // Where a file did not load on the base, its tests show for the first time under the base's yardstick.
    const newlySeen = old
      .ran()
      .filter((test) => !before.get(test.id) && (before.tests.length === 0 || before.failedToLoad(test.file)));
    const expected = [...before.ran(), ...newlySeen];
    const countFell = after.ran().length < expected.length;
    for (const test of expected) {
      const now = after.get(test.id);
      if (!now) findings.push(missingTest(evidence, test, old, countFell));
      else if (now.status === "skipped")
        findings.push({ rule: "test-skipped", severity: "violation", ...at(now), ...words.testSkipped(now.name) });
    }
    if (after.ran().length === 0 && findings.length === 0 && evidence.baseIsRed && !before.known) {
      findings.push({ rule: "no-test-results", severity: "review", ...words.nothingRan });
    }
    return { findings, saw: words.testsKept(expected.length, after.ran().length) };
  },
};
