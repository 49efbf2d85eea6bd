import { runnableGates } from "../core/contract/contract.ts";
import type { Baseline } from "./baseline.ts";
import type { Evidence } from "./evidence.ts";
import type { GateRunner, Trial } from "./gates/gate-runner.ts";
import { isGreen, resultsOf, type Suite } from "./gates/suite.ts";
import { filesOf, isKnownFailure } from "./results.ts";

export type Measured = Pick<Evidence, "suite" | "flaky" | "rewritten" | "created">;

/** The failures of a red suite, if every one of them may be chance: it is flaky on the base, or passes when repeated. */
async function chanceFailures(
  gateRunner: GateRunner,
  trial: Trial,
  suite: Suite,
  baseline: Baseline,
): Promise<string[]> {
  const { knownFailures } = gateRunner.gateContext.contract;
  const [before, results] = [resultsOf(baseline.suite), resultsOf(suite)];
  const failed = results.with("failed").filter((test) => !isKnownFailure(test, knownFailures));
  const unproven = failed.filter(({ id }) => !baseline.flaky.includes(id));
  const isPlainlyRed = results.loadErrors.length > 0 || suite.gates.some(({ timedOut }) => timedOut);
  if (isPlainlyRed || unproven.some(({ id, file }) => !file || before.get(id)?.status !== "passed")) return [];
  if (unproven.length > 0) {
    await gateRunner.clean.shelve("commit");
    const again = await gateRunner.runFiles(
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
export async function measureCommit(gateRunner: GateRunner, commit: string, baseline: Baseline): Promise<Measured> {
  const trial: Trial = { commit, code: commit, activity: "gate" };
  const gates = runnableGates(gateRunner.gateContext.contract);
  let suite = await gateRunner.runGates(trial, gates);
  const suspects = isGreen(suite) ? [] : await chanceFailures(gateRunner, trial, suite, baseline);
  const aSuspectFails = (): boolean =>
    resultsOf(suite)
      .with("failed")
      .some(({ id }) => suspects.includes(id));
  for (let repeat = 0; repeat < MOST_REPEATS && !isGreen(suite) && aSuspectFails(); repeat += 1) {
    suite = await gateRunner.runGates({ ...trial, activity: "repeat" }, gates);
  }
  if (!isGreen(suite)) return { suite, flaky: baseline.flaky, rewritten: [], created: [] };
  const rewritten = await gateRunner.clean.checkout.modified();
  const created = await gateRunner.clean.leftovers(false);
  await gateRunner.clean.shelve("commit");
  return { suite, flaky: [...new Set([...baseline.flaky, ...suspects])], rewritten, created };
}
