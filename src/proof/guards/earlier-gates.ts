// Each task of a plan is proven on its own commit, and a later one may undo it.
import { join } from "node:path";
import { type Contract, commandGates, type RunnableGate } from "../../contract/contract.ts";
import { digestOf } from "../../contract/digest.ts";
import { describeGate } from "../../contract/metric.ts";
import type { Finding } from "../../findings/finding.ts";
import { oneLine } from "../../findings/text.ts";
import { Bench } from "../bench/bench.ts";
import { isGreen, type Suite } from "../bench/suite.ts";
import type { Evidence } from "../evidence.ts";
import { withOldYardstick } from "../experiments/old-yardstick.ts";
import { whyRed } from "../failure.ts";
import { survey } from "../survey.ts";
import { findTouched } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

interface EarlierGate {
  gate: RunnableGate;
  /** Of the task that it proved. */
  title: string;
}

/** The commands that proved earlier tasks, each once, and none that this task runs anyway. */
function gatesToKeep(contract: Contract, earlier: readonly Contract[]): EarlierGate[] {
  const seen = new Set(commandGates(contract).map(digestOf));
  // A gate that stands alone may act on live systems, so it is never run again. Nor does it change anything.
  const isWork = ({ mode }: Contract): boolean => mode !== "gate-only";
  return (isWork(contract) ? earlier.filter(isWork) : [])
    .flatMap((task) => commandGates(task).map((gate) => ({ gate, title: task.title })))
    .filter(({ gate }) => !seen.has(digestOf(gate)) && seen.add(digestOf(gate)));
}

/** Those gates may need another set-up than this task's, so they get a checkout of their own, kept from turn to turn. */
const benches = new WeakMap<Bench, Bench>();

async function benchFor({ bench, repository, contract }: Evidence, due: EarlierGate[]): Promise<Bench> {
  const kept = benches.get(bench);
  if (kept) return kept;
  const theirs = { ...contract, gates: due.map(({ gate }) => gate), hiddenGates: [] };
  const workshop = { ...bench.workshop, contract: theirs, survey: await survey(repository, theirs) };
  const made = new Bench(workshop, join(bench.scratch, "earlier"));
  // Test results matter here only to tell known failures from others.
  made.probed = contract.knownFailures.length > 0;
  benches.set(bench, made);
  return made;
}

/** The commit, and where it changes a test or a script of those gates, the commit with them as the base has them. */
async function commitsToTry(evidence: Evidence, { workshop }: Bench): Promise<string[]> {
  const { repository, changes, revision } = evidence;
  const { contract, survey } = workshop;
  const loaded = await survey.loadedBySettings();
  // A script that this task may change is still what measured the earlier one.
  const measuring = {
    contract: { ...contract, scope: [] },
    reach: survey.reach,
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
    const { contract, earlier, revision, base, words } = evidence;
    if (!earlier) return { notChecked: words.earlierTasksUnknown };
    const due = gatesToKeep(
      contract,
      earlier.map((task) => task.contract),
    );
    if (due.length === 0) return { findings: [], saw: words.noEarlierGates };
    const bench = await benchFor(evidence, due);
    const commits = await commitsToTry(evidence, bench);
    const findings: Finding[] = [];
    for (const { gate, title } of due) {
      const runOn = (commit: string, code: string): Promise<Suite> =>
        bench.runGates({ commit, code, activity: "gate" }, [gate]);
      let red: Suite | undefined;
      for (const commit of commits) {
        const suite = red ?? (await runOn(commit, revision.commit));
        red = isGreen(suite) ? undefined : suite;
      }
      if (!red) continue;
      const [run] = red.gates;
      const detail = run ? whyRed(run, contract.knownFailures, bench.root) : red.setupFailure?.step.command;
      // A person who has accepted the task that broke it is not asked again at every later one.
      const wasAccepted = earlier.some((task) => task.acceptance) && !isGreen(await runOn(base.commit, base.commit));
      const { message, fix } = words.earlierGateRed(describeGate(gate), oneLine(title, 80));
      const found = { rule: "earlier-gate-red", message, detail };
      findings.push(wasAccepted ? { ...found, severity: "note" } : { ...found, severity: "review", fix });
    }
    return { findings, saw: words.earlierGatesGreen(due.length) };
  },
};
