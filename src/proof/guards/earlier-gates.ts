// Each task of a plan, and each run that lands, is proven on its own commit. A later one may undo it.
import { join } from "node:path";
import { type Contract, commandGates, type RunnableGate } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { describeGate } from "../../core/contract/metric.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { analyseBase } from "../base-analysis.ts";
import type { Evidence } from "../evidence.ts";
import { withOldYardstick } from "../experiments/old-yardstick.ts";
import { whyRed } from "../failure.ts";
import { GateRunner } from "../gates/gate-runner.ts";
import { isGreen, type Suite } from "../gates/suite.ts";
import { findTouched } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

interface EarlierGate {
  gate: RunnableGate;
  /** Of the task that it proved. */
  title: string;
}

/** The commands that proved earlier tasks, each once, and none that this task runs anyway. */
function gatesToKeep(contract: Contract, earlier: readonly { contract: Contract }[]): EarlierGate[] {
  const seen = new Set(commandGates(contract).map(digestOf));
  // A gate that stands alone may act on live systems, so it is never run again. Nor does it change anything.
  const isWork = ({ mode }: Contract): boolean => mode !== "gate-only";
  return (isWork(contract) ? earlier.map((one) => one.contract).filter(isWork) : [])
    .flatMap((task) => commandGates(task).map((gate) => ({ gate, title: task.title })))
    .filter(({ gate }) => !seen.has(digestOf(gate)) && seen.add(digestOf(gate)));
}

/** Those gates may need another set-up than this task's, so they get a checkout of their own, kept from turn to turn. */
const earlierRunners = new WeakMap<GateRunner, GateRunner>();

async function gateRunnerFor({ gateRunner, repository, contract }: Evidence, due: EarlierGate[]): Promise<GateRunner> {
  const kept = earlierRunners.get(gateRunner);
  if (kept) return kept;
  const theirs = { ...contract, gates: due.map(({ gate }) => gate), hiddenGates: [] };
  const gateContext = {
    ...gateRunner.gateContext,
    contract: theirs,
    baseAnalysis: await analyseBase(repository, theirs),
  };
  const made = new GateRunner(gateContext, join(gateRunner.scratch, "earlier"));
  // Test results matter here only to tell known failures from others.
  made.probed = contract.knownFailures.length > 0;
  earlierRunners.set(gateRunner, made);
  return made;
}

/** The commit, and where it changes a test or a script of those gates, the commit with them as the base has them. */
async function commitsToTry(evidence: Evidence, { gateContext }: GateRunner): Promise<string[]> {
  const { repository, changes, revision } = evidence;
  const { contract, baseAnalysis } = gateContext;
  const loaded = await baseAnalysis.loadedBySettings();
  // A script that this task may change is still what measured the earlier one.
  const measuring = {
    contract: { ...contract, scope: [] },
    reach: baseAnalysis.reach,
    loaded,
    testFiles: new Set<string>(),
    lintIsRed: false,
  };
  const changed = (await findTouched(repository, changes, measuring)).filter(
    ({ before, doubtful }) => before && !doubtful,
  );
  return [revision.commit, ...(changed.length > 0 ? [(await withOldYardstick(evidence, changed)).commit] : [])];
}

export const earlierGates: Guard = {
  id: "earlier-gates",
  condition: 3,
  needs: "clean",
  async check(evidence) {
    const { contract, earlier, revision, base, changes, words } = evidence;
    if (!earlier) return { notChecked: words.earlierTasksUnknown };
    // Running every landed run's gates would make a queue's cost grow with the square of its length.
    const changed = new Set(changes.map(({ path }) => path));
    const concerned = earlier.filter(({ paths }) => paths?.some((path) => changed.has(path)) ?? true);
    const due = gatesToKeep(contract, concerned);
    if (due.length === 0) return { findings: [], saw: words.noEarlierGates };
    const gateRunner = await gateRunnerFor(evidence, gatesToKeep(contract, earlier));
    const commits = await commitsToTry(evidence, gateRunner);
    const findings: Finding[] = [];
    for (const { gate, title } of due) {
      const runOn = (commit: string, code: string): Promise<Suite> =>
        gateRunner.runGates({ commit, code, activity: "gate" }, [gate]);
      let red: Suite | undefined;
      for (const commit of commits) {
        const suite = red ?? (await runOn(commit, revision.commit));
        red = isGreen(suite) ? undefined : suite;
      }
      if (!red) continue;
      const [run] = red.gates;
      const detail = run ? whyRed(run, contract.knownFailures, gateRunner.root) : red.setupFailure?.step.command;
      // A person may have accepted the task that broke it, or have broken it on their branch. That is not this work's doing.
      const mayBeRed = earlier.some(({ acceptance, paths }) => acceptance ?? paths);
      const wasAccepted = mayBeRed && !isGreen(await runOn(base.commit, base.commit));
      const { message, fix } = words.earlierGateRed(describeGate(gate), oneLine(title, 80));
      const found = { rule: "earlier-gate-red", message, detail };
      findings.push(wasAccepted ? { ...found, severity: "note" } : { ...found, severity: "review", fix });
    }
    return { findings, saw: words.earlierGatesGreen(due.length) };
  },
};
