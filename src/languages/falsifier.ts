import type { Policy } from "../system/sandbox/policy.ts";
import type { Launch, TestResult } from "./runners/runner.ts";

/**
 * What a test came to in a falsified file:
 * - `falsified`: an equality whose expected value was changed, so the test must fail;
 * - `other`: only assertions of other kinds, or something that may assert (a helper from another file);
 * - `none`: surely no assertion at all;
 * - `unknown`: it cannot be told.
 */
export type TestReach = "falsified" | "other" | "none" | "unknown";

const STRONGEST_FIRST: TestReach[] = ["falsified", "other", "none"];

/** What a test came to, where its file noted several things. */
export function strongestReach(wasNoted: (reach: TestReach) => boolean | undefined): TestReach {
  return STRONGEST_FIRST.find(wasNoted) ?? "unknown";
}

export interface Subject {
  /** The absolute path of a test file. */
  path: string;
  source: string;
  /** Where the rewritten file is to note each assertion that it reaches. No other file writes there. */
  log: string;
  /** How the file's runner was started, where that is known. */
  launch?: Launch;
  /** For a program that does the rewriting, since the gate chose it. */
  sandbox?: Policy;
}

export interface Rewritten {
  /** Every line keeps its number. */
  text: string;
  /** How many expected values were changed. */
  falsified: number;
}

export interface Falsifier {
  handles(path: string): boolean;
  /** Undefined when the source cannot be parsed. */
  rewrite(subject: Subject): Promise<Rewritten | undefined>;
  /** From the log's text and the results of the rewritten file's tests, each test's reach by id. */
  reach(log: string, tests: TestResult[]): Map<string, TestReach>;
}
