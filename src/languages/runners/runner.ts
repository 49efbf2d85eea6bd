import type { Environment } from "../../system/redact.ts";

export interface TestResult {
  /** The file, the parents and the name, with a counter for duplicates. Never a line or an absolute path. */
  id: string;
  /** The parents and the name, joined by " > ". */
  name: string;
  /** From the checkout's root, with forward slashes. Absent where the report does not tell. */
  file?: string;
  line?: number;
  /** Whatever is not a plain pass or failure is skipped. */
  status: "passed" | "failed" | "skipped";
  /** Why it failed, in the runner's words. */
  message?: string;
  /** Other names that a claim may use, such as that of the program which holds it, or of a case inside it. */
  aliases?: string[];
  /** Of a test that is a whole program: each file that it is written in. */
  files?: string[];
}

/** Tests that could not be loaded or compiled, and so have no results. */
export interface LoadError {
  /** A file, or the folder of a package ("" is the root). */
  path: string;
  message: string;
}

/** How a runner was started. It may hold secrets, so it is never stored. */
export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Environment;
}

/** What one start of a runner reported. A runner that was started and found no test gives an empty report. */
export interface RunnerReport {
  runner: string;
  tests: TestResult[];
  loadErrors: LoadError[];
  launch?: Launch;
  /** A build failed before any runner started, so the same command may name no tests when it builds. */
  isOfBuild?: boolean;
}

/** What one command left behind. */
export interface Traces {
  /** The real path of the checkout. */
  root: string;
  /** Where the command was started. */
  cwd: string;
  /** The folder that probes wrote to: outside the checkout, and empty before the command. */
  reports: string;
  /** The file with all of the command's output. */
  log: string;
  /** The start and the end of that output. */
  output: string;
  /** Files in the checkout that the command created or changed, from the root. */
  written(): Promise<string[]>;
}

export interface Runner {
  name: string;
  /** Matches the TAP that it prints unasked, which is then not read a second time. */
  ownTap?: RegExp;
  /** Matches the paths of the reports that it writes unasked. Those of an earlier run may lie among them. */
  ownFiles?: RegExp;
  read(traces: Traces): Promise<RunnerReport[]>;
  /**
   * How to run only these test files (from the root) as the report's launch ran all of them: with no coverage
   * threshold, no stop at the first failure, and no snapshot written. It may run more than was asked for.
   * `only` are the names of the tests that matter, for a runner that can pick those exactly.
   */
  narrow?(launch: Launch, files: string[], root: string, only?: string[]): Launch[] | Promise<Launch[]>;
}

/** Rides in a gate's environment, and makes the runners of one language write reports. */
export interface Probe {
  /**
   * Returns `env` with the probe added. `tools` is a folder of this probe's own that lasts for many commands.
   * An environment that has the probe already, as a launch's does, only has its reports sent to the new folder.
   */
  attach(env: Environment, folders: { tools: string; reports: string }): Environment;
}
