import type { Launch } from "../runners/runner.ts";
import type { Class } from "./tests/declarations.ts";
import type { Outcome } from "./tests/records.ts";

/** Holds a `Selection`, in a launch that is to run only some files. */
export const SELECTION = "DONEWHEN_JVM_SELECTION";

export interface Selection {
  /** Absolute paths. The classes in them are looked up once the commit is checked out. */
  files: string[];
  /** The tasks that ran these files before. */
  tasks: string[];
}

export interface BuildLaunch extends Launch {
  /** The files whose tests each task ran. */
  tasks?: Record<string, string[]>;
}

export interface Build {
  /** The tool's own arguments. */
  args: string[];
  cwd: string;
  /** The files of the checkout that may be a test's source or a build file. */
  files: string[];
  /** A file of its own, outside the checkout. */
  scratch: string;
  only?: { classes: Class[]; tasks: string[] };
}

export interface BuildTool {
  name: string;
  /** The last argument of `java` before the tool's own, whether a wrapper starts it or not. */
  main: RegExp;
  program: string;
  /** Makes ready for a build that runs each test anew. `outcomes` is called when it has ended. */
  prepare(build: Build): {
    args: string[];
    /** It was told to pass over failed tests, so it is for us to exit as it would have. */
    passesOverFailures?: boolean;
    outcomes(): Promise<Outcome[]>;
  };
}
