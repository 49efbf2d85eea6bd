import type { Claims } from "../core/contract/claims.ts";
import type { Contract } from "../core/contract/contract.ts";
import type { TestResult } from "../languages/runners/runner.ts";
import type { Repository, Revision } from "../system/git/repository.ts";
import type { Change } from "../system/git/trees.ts";
import type { Baseline } from "./baseline.ts";
import type { GateRunner, Trial } from "./gates/gate-runner.ts";
import type { Suite } from "./gates/suite.ts";
import type { guardMessages } from "./guards/words.ts";
import { isKnownFailure, type Results } from "./results.ts";
import type { Touched } from "./yardstick/touched.ts";

/** What the agent left in its folder that its commit does not hold. */
export interface Uncommitted {
  /** Files that it changed inside submodules. */
  strandedEdits?: string[];
  /** Files that cannot be read, and repositories with no commit. */
  unreadable?: string[];
  claims?: Claims;
  /** Why its file of claims could not be read. */
  claimsFault?: string;
}

/** What the guards are given about one commit. Experiments add to it on demand. */
export interface Evidence {
  repository: Repository;
  contract: Contract;
  /** The contract's digest as the journal or the proof recorded it, and as it comes out now. */
  digests: { frozen: string; now: string };
  /** How many hidden gates a proof names that `verify` was not given. */
  withheld: number;
  /**
   * The tasks of its plan that were proven before it, and with their `paths` the runs that have landed under it.
   * Undefined where `verify` was given one task's proof alone.
   */
  earlier: readonly { contract: Contract; acceptance?: object | null; paths?: readonly string[] }[] | undefined;
  /** False for a proof of version 1, whose criteria hold nothing back. */
  owesClaims: boolean;
  /** Somebody else made the commit, and no agent was given the contract. */
  isOfCheck: boolean;
  words: (typeof guardMessages)["en"];
  gateRunner: GateRunner;
  base: Revision;
  revision: Revision;
  changes: Change[];
  baseline: Baseline;
  baseIsRed: boolean;
  /** The base is red and no test fails there: a linter, a type checker or a metric is what objects. */
  lintIsRed: boolean;
  /** The tests on the base. */
  before: Results;
  /** The gates on the commit. */
  suite: Suite;
  after: Results;
  flaky: string[];
  /** What the gates changed and created in the checkout. */
  rewritten: string[];
  created: string[];
  uncommitted: Uncommitted;
  /** Whether the contract asks for a test that fails on the old code. Where it only `hopes`, a person may do without. */
  newTests: "no" | "hopes" | "demands";
  touched: Touched[];
  /** The results of the experiments that have been started, by their functions. */
  experiments: Map<unknown, Promise<unknown>>;
}

/** Several guards share one experiment. */
export function once<Result>(run: (evidence: Evidence) => Promise<Result>): (evidence: Evidence) => Promise<Result> {
  return function experiment(evidence) {
    // Only this function stores under its own name, so what is there has its type.
    const result = (evidence.experiments.get(experiment) as Promise<Result> | undefined) ?? run(evidence);
    evidence.experiments.set(experiment, result);
    return result;
  };
}

export function isExcused({ contract, flaky }: Evidence, test: TestResult): boolean {
  return flaky.includes(test.id) || isKnownFailure(test, contract.knownFailures);
}

/** Tests that were red on the base and pass now. */
export function mended(evidence: Evidence): TestResult[] {
  return evidence.after
    .with("passed")
    .filter((test) => evidence.before.wasRed(test) && !evidence.flaky.includes(test.id));
}

const SHORTEST_LIMIT_MS = 20_000;

/** An experiment that takes five times as long as the whole gate has hung. */
export function experimentOn(evidence: Evidence, { commit }: Revision, activity: Trial["activity"]): Trial {
  const gateMs = evidence.suite.gates.reduce((sum, { durationMs }) => sum + durationMs, 0);
  return { commit, code: evidence.revision.commit, activity, timeoutMs: Math.max(SHORTEST_LIMIT_MS, 5 * gateMs) };
}
