import type { MetricGate, RunnableGate } from "../../core/contract/contract.ts";
import type { WordLists } from "../../core/contract/evidence-words.ts";
import { meets, readValue, targetOf } from "../../core/contract/metric.ts";
import { isKnownFailure, Results } from "../results.ts";
import type { Observed } from "../runners/observe.ts";
import type { Prepared } from "./clean-checkout.ts";

export interface GateRun extends Observed {
  gate: RunnableGate;
  log: string;
  green: boolean;
  /** Of a metric that printed a number. */
  measured?: { value: number; target: number };
  /** Of an HTTP request that was answered. */
  status?: number;
  /** The lists of evidence words that the output of an otherwise green gate lacks. */
  lacking?: WordLists;
  /** Of a metric: the exit status of each of its programs, by its place in the line. */
  statuses?: Record<number, number>;
  /** The program of a metric that died, so that the number means nothing. */
  crashed?: string;
  /** Source files that it imported from the user's checkout, and not from the commit. */
  strayImports?: string[];
}

/** Several gates, run one after another on one checkout. */
export interface Suite extends Prepared {
  gates: GateRun[];
}

export function isGreen({ gates, setupFailure, unfilled }: Suite): boolean {
  return !setupFailure && unfilled.length === 0 && gates.every(({ green }) => green);
}

export function resultsOf({ gates }: Pick<Suite, "gates">): Results {
  return new Results(gates.flatMap(({ reports }) => reports));
}

/** A red exit code counts as green when known failures are all that the runner reports. */
export function commandPassed({ exitCode, timedOut, reports }: Observed, knownFailures: readonly string[]): boolean {
  if (timedOut || exitCode === null) return false;
  if (exitCode === 0) return true;
  const results = new Results(reports);
  const failed = results.with("failed");
  return (
    failed.length + results.loadErrors.length > 0 &&
    failed.every((test) => isKnownFailure(test, knownFailures)) &&
    results.loadErrors.every(({ path }) => knownFailures.includes(path))
  );
}

/** `baseValue` is undefined on the base itself. A metric's exit code does not count: `grep -c` exits 1 on zero. */
export function measure(
  gate: MetricGate,
  observed: Observed,
  baseValue: number | undefined,
): Pick<GateRun, "green" | "measured"> {
  const value = observed.timedOut ? undefined : readValue(observed.stdout);
  if (value === undefined) return { green: false };
  const target = targetOf(gate.target, baseValue ?? value);
  return { green: meets(value, gate.comparator, target), measured: { value, target } };
}

export function withEvidence(run: GateRun, lacking: WordLists): GateRun {
  return run.green && lacking.length > 0 ? { ...run, green: false, lacking } : run;
}
