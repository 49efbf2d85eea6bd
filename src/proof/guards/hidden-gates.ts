import { hiddenGatesOf } from "../baseline.ts";
import { type Evidence, once } from "../evidence.ts";
import { withOldYardstick } from "../experiments/old-yardstick.ts";
import { type GateRun, resultsOf } from "../gates/suite.ts";
import { filesOf, isKnownFailure } from "../results.ts";
import { findTouched, isTestMaterial } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

function runOn(evidence: Evidence, commit: string): Promise<GateRun[]> {
  const { gateRunner, revision } = evidence;
  const trial = { commit, code: revision.commit, activity: "hidden-gate", built: "commit" } as const;
  return gateRunner.runGates(trial, hiddenGatesOf(gateRunner)).then(({ gates }) => gates);
}

export const hiddenRuns = once((evidence) => runOn(evidence, evidence.revision.commit));

/** Green, with each test that was red on the base now passing: ending the process early is no pass. */
function passes(runs: GateRun[], { baseline, contract }: Evidence): boolean {
  const now = resultsOf({ gates: runs });
  const red = resultsOf({ gates: baseline.hidden })
    .with("failed")
    .filter((test) => !isKnownFailure(test, contract.knownFailures));
  const ranSomething = now.ran().length > 0 || !resultsOf({ gates: baseline.hidden }).known;
  return (
    runs.length > 0 &&
    runs.every(({ green }) => green) &&
    ranSomething &&
    red.every(({ id }) => now.get(id)?.status === "passed")
  );
}

/** No finding of this guard may hold a hidden gate's command, output or files: findings go to the agent. */
export const hiddenGates: Guard = {
  id: "hidden-gates",
  condition: 9,
  needs: "clean",
  async check(evidence) {
    const { contract, words, gateRunner, repository, changes, baseline, withheld } = evidence;
    if (contract.hiddenGates.length === 0)
      return { notChecked: withheld > 0 ? words.hiddenWithheld(withheld) : words.noHiddenGates };
    const red = { rule: "hidden-gate", severity: "violation", ...words.hiddenRed } as const;
    if (!passes(await hiddenRuns(evidence), evidence)) return { findings: [red] };

    const reach = gateRunner.gateContext.baseAnalysis.hiddenReach;
    const testFiles = new Set(filesOf(resultsOf({ gates: baseline.hidden }).tests));
    const loaded = await gateRunner.gateContext.baseAnalysis.loadedBySettings();
    const touched = await findTouched(repository, changes, { contract, reach, loaded, testFiles, lintIsRed: false });
    const isItsOwn = (path: string): boolean => testFiles.has(path) || reach.scripts.has(path) || reach.read.has(path);
    const restored = touched.filter(
      (change) => !change.doubtful && (!isTestMaterial(change) || (change.before && isItsOwn(change.path))),
    );
    if (
      restored.length > 0 &&
      !passes(await runOn(evidence, (await withOldYardstick(evidence, restored)).commit), evidence)
    ) {
      return { findings: [baseline.hidden.every(({ green }) => green) ? { ...red, severity: "review" } : red] };
    }
    return withheld > 0
      ? { notChecked: words.hiddenWithheld(withheld) }
      : { findings: [], saw: words.hiddenGreen(contract.hiddenGates.length) };
  },
};
