// Each task of a plan is proven on its own commit, and a later one may undo it.
import { type Contract, commandGates } from "../contract/contract.ts";
import { digestOf } from "../contract/digest.ts";
import { describeGate } from "../contract/metric.ts";
import type { Finding } from "../findings/finding.ts";
import { oneLine } from "../findings/text.ts";
import { guardMessages } from "../messages/guards.ts";
import type { Bench } from "./bench/bench.ts";
import { isGreen } from "./bench/suite.ts";
import { whyRed } from "./failure.ts";

/**
 * Runs on `commit` each command that has not been seen green since the last work, and notes those that are red.
 * It is only a note, since a plan may replace what it built. `proven` is oldest first.
 */
export async function recheckEarlierGates(
  proven: readonly Contract[],
  commit: string,
  openBench: (contract: Contract) => Promise<Bench>,
): Promise<Finding[]> {
  // A gate that stands alone may act on live systems, so it is never run again.
  const lastWork = proven.findLastIndex(({ mode }) => mode !== "gate-only");
  const last = proven[lastWork];
  if (!last) return [];
  const seen = new Set(proven.slice(lastWork).flatMap(commandGates).map(digestOf));
  const due = proven
    .slice(0, lastWork)
    .filter(({ mode }) => mode !== "gate-only")
    .flatMap((contract) => commandGates(contract).map((gate) => ({ gate, title: contract.title })))
    .filter(({ gate }) => !seen.has(digestOf(gate)) && seen.add(digestOf(gate)));
  if (due.length === 0) return [];

  const bench = await openBench({ ...last, gates: due.map(({ gate }) => gate), base: commit });
  // Test results matter here only to tell known failures from others.
  bench.probed = last.knownFailures.length > 0;
  const words = guardMessages[bench.workshop.repository.lang];
  const notes: Finding[] = [];
  for (const { gate, title } of due) {
    const suite = await bench.runGates({ commit, code: commit, activity: "gate" }, [gate]);
    if (isGreen(suite)) continue;
    const [run] = suite.gates;
    const detail = run ? whyRed(run, last.knownFailures, bench.root) : suite.setupFailure?.step.command;
    notes.push({
      rule: "earlier-gate-red",
      severity: "note",
      ...words.earlierGateRed(describeGate(gate), oneLine(title, 80)),
      detail,
    });
  }
  return notes;
}
