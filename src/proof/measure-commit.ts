import { runnableGates } from "../contract/contract.ts";
import type { Baseline } from "./baseline.ts";
import type { Bench, Trial } from "./bench/bench.ts";
import { isGreen, resultsOf, type Suite } from "./bench/suite.ts";
import type { Evidence } from "./evidence.ts";
import { filesOf, isKnownFailure } from "./results.ts";

export type Measured = Pick<Evidence, "suite" | "flaky" | "rewritten" | "created">;

/** The failures of a red suite, if every one of them may be chance: it is flaky on the base, or passes when repeated. */
async function chanceFailures(bench: Bench, trial: Trial, suite: Suite, baseline: Baseline): Promise<string[]> {
  const { knownFailures } = bench.workshop.contract;
  const [before, results] = [resultsOf(baseline.suite), resultsOf(suite)];
  const failed = results.with("failed").filter((test) => !isKnownFailure(test, knownFailures));
  const unproven = failed.filter(({ id }) => !baseline.flaky.includes(id));
  const isPlainlyRed = results.loadErrors.length > 0 || suite.gates.some(({ timedOut }) => timedOut);
  if (isPlainlyRed || unproven.some(({ id, file }) => !file || before.get(id)?.status !== "passed")) return [];
  if (unproven.length > 0) {
    await bench.clean.shelve("commit");
    const again = await bench.runFiles(
      { ...trial, activity: "repeat", built: "commit" },
      results.reports,
      filesOf(unproven),
    );
    if (!unproven.every(({ id }) => again?.results.get(id)?.status === "passed")) return [];
  }
  return failed.map(({ id }) => id);
}

const MOST_REPEATS = 2;

/** Runs the gates on a commit. Flaky failures are never excused: the gate gets more runs to be wholly green. */
export async function measureCommit(bench: Bench, commit: string, baseline: Baseline): Promise<Measured> {
  const trial: Trial = { commit, code: commit, activity: "gate" };
  const gates = runnableGates(bench.workshop.contract);
  let suite = await bench.runGates(trial, gates);
  const suspects = isGreen(suite) ? [] : await chanceFailures(bench, trial, suite, baseline);
  const aSuspectFails = (): boolean =>
    resultsOf(suite)
      .with("failed")
      .some(({ id }) => suspects.includes(id));
  for (let repeat = 0; repeat < MOST_REPEATS && !isGreen(suite) && aSuspectFails(); repeat += 1) {
    suite = await bench.runGates({ ...trial, activity: "repeat" }, gates);
  }
  if (!isGreen(suite)) return { suite, flaky: baseline.flaky, rewritten: [], created: [] };
  const rewritten = await bench.clean.checkout.modified();
  const created = await bench.clean.leftovers(false);
  await bench.clean.shelve("commit");
  return { suite, flaky: [...new Set([...baseline.flaky, ...suspects])], rewritten, created };
}
