import { type RunnableGate, runnableGates } from "../core/contract/contract.ts";
import { describeMetric } from "../core/contract/metric.ts";
import { type Trouble, troubleWith } from "./base-trouble.ts";
import type { GateRunner, Trial } from "./gates/gate-runner.ts";
import { commandPassed, type GateRun, isGreen, resultsOf, type Suite } from "./gates/suite.ts";
import { filesOf, isKnownFailure } from "./results.ts";

/** How the gates did on the base, before any work. */
export interface Baseline {
  suite: Suite;
  hidden: GateRun[];
  /** Ids of tests that failed and then passed. They are no evidence, for or against. */
  flaky: string[];
  probed: boolean;
  /** Files that the gates create, and tracked ones that they change, whatever the code. */
  byProducts: string[];
  rewritten: string[];
  /** For each gate and then each hidden one, what keeps it red that is not the work's to mend. */
  troubles?: (Trouble | null)[];
}

const NOT_FOUND = 127;
const MOST_BY_PRODUCTS = 2000;

export function hiddenGatesOf({ gateContext }: GateRunner): RunnableGate[] {
  return gateContext.contract.hiddenGates.map((command) => ({ kind: "command", command }));
}

/** Red for a reason that the work can mend. */
export function isRed({ suite, hidden, flaky }: Baseline, knownFailures: readonly string[]): boolean {
  const isOnlyFlaky = (run: GateRun): boolean =>
    resultsOf({ gates: [run] })
      .with("failed")
      .some(({ id }) => flaky.includes(id)) && commandPassed(run, [...knownFailures, ...flaky]);
  return [...suite.gates, ...hidden].some((run) => !run.green && !isOnlyFlaky(run));
}

/** A probe can break a gate, so one that is red and told us nothing gets a second run without them. */
async function runVisibleGates(gateRunner: GateRunner, trial: Trial): Promise<Suite> {
  const { contract, baseAnalysis } = gateRunner.gateContext;
  // A gate that stands alone may act on live systems, so it runs once, and is probed only where that decides.
  if (contract.mode === "gate-only") gateRunner.probed = contract.knownFailures.length > 0;
  const suite = await gateRunner.runGates(trial, runnableGates(contract));
  const silent = suite.gates.filter(
    ({ gate, green, timedOut, exitCode, reports }) =>
      gate.kind === "command" && !green && !timedOut && exitCode !== NOT_FOUND && reports.length === 0,
  );
  const reaches = await Promise.all(silent.map(({ gate }) => baseAnalysis.reachOf(gate.command)));
  const isSuspect = (run: GateRun): boolean => reaches[silent.indexOf(run)]?.does === "run";
  if (contract.mode === "gate-only" || !suite.gates.some(isSuspect)) return suite;
  gateRunner.probed = false;
  const plain = await gateRunner.runGates(trial, runnableGates(contract));
  gateRunner.probed = !suite.gates.some(
    (run, index) => isSuspect(run) && plain.gates[index]?.exitCode !== run.exitCode,
  );
  return gateRunner.probed ? suite : plain;
}

async function findFlaky(gateRunner: GateRunner, trial: Trial, suite: Suite): Promise<string[]> {
  const { contract } = gateRunner.gateContext;
  const results = resultsOf(suite);
  const failed = results.with("failed").filter((test) => !isKnownFailure(test, contract.knownFailures));
  if (failed.length === 0 || contract.mode === "gate-only") return [];
  if (isGreen(suite) || suite.gates.some(({ timedOut }) => timedOut)) return [];
  const repeat: Trial = { ...trial, activity: "repeat" };
  const narrowed = failed.every(({ file }) => file)
    ? await gateRunner.runFiles({ ...repeat, built: "base" }, results.reports, filesOf(failed))
    : undefined;
  const passesIn = (again: typeof results): string[] =>
    failed.filter(({ id }) => again.get(id)?.status === "passed").map(({ id }) => id);
  if (narrowed && passesIn(narrowed.results).length === 0) return [];
  const again = passesIn(resultsOf(await gateRunner.runGates(repeat, runnableGates(contract))));
  // Passing alone, and never in the whole gate, is also what a test does that another one disturbs. One more run tells.
  if (!narrowed || again.length > 0) return again;
  return passesIn(resultsOf(await gateRunner.runGates(repeat, runnableGates(contract))));
}

export async function measureBaseline(gateRunner: GateRunner): Promise<Baseline> {
  const { base } = gateRunner.gateContext.contract;
  const trial: Trial = { commit: base, code: base, activity: "gate" };
  const suite = await runVisibleGates(gateRunner, trial);
  const byProducts = (await gateRunner.clean.leftovers(false)).slice(0, MOST_BY_PRODUCTS);
  const rewritten = await gateRunner.clean.checkout.modified();
  await gateRunner.clean.shelve("base");
  const hiddenGates = suite.gates.length > 0 ? hiddenGatesOf(gateRunner) : [];
  const hidden =
    hiddenGates.length > 0
      ? await gateRunner.runGates({ ...trial, activity: "hidden-gate", built: "base" }, hiddenGates)
      : undefined;
  const flaky = await findFlaky(gateRunner, trial, suite);
  const troubles: Baseline["troubles"] = [];
  for (const run of [...suite.gates, ...(hidden?.gates ?? [])])
    troubles.push((await troubleWith(gateRunner.gateContext, run, resultsOf(suite).tests.length > 0)) ?? null);
  return { suite, hidden: hidden?.gates ?? [], flaky, probed: gateRunner.probed, byProducts, rewritten, troubles };
}

/** A launch is left out, since it holds the runner's environment and so its secrets. */
export function storedForm(measured: Baseline | { baseline: Baseline }): string {
  return JSON.stringify(measured, (key, value) => (key === "launch" ? undefined : value));
}

/** Holds later runs to what the base showed. */
export function calibrate(gateRunner: GateRunner, { suite, probed }: Baseline): void {
  gateRunner.probed = probed;
  for (const run of suite.gates)
    if (run.gate.kind === "metric") gateRunner.baseMetrics.set(describeMetric(run.gate), run);
}
