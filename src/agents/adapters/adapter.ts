import type { JobResult } from "../../system/job.ts";
import type { Environment } from "../../system/redact.ts";
import type { JsonObject } from "../json.ts";

export interface Task {
  prompt: string;
  /** Where the agent starts, and the root of the work tree that holds it. Both are real paths. */
  folder: string;
  tree: string;
  /** An empty folder for this task alone. */
  scratch: string;
  env: Environment;
  model: string | undefined;
  budgetUsd: number;
  /** With the JSON Schema of an answer, the task is a question, and the agent may only read. */
  schema: JsonObject | undefined;
}

export interface Launch {
  args: string[];
  input: string;
  cwd: string;
  /** Added to the task's environment. */
  env?: Environment;
  /** Written before the start: full path to content. */
  files?: Record<string, string>;
}

export interface TokenUse {
  model: string;
  /** All input, the cached parts included. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** Reasoning included. */
  output: number;
  /** How many requests these are the sum of, where that is more than one. */
  requests?: number;
}

/** An error as the CLI told it. */
export interface Complaint {
  message: string;
  status?: number;
  retryAfterMs?: number;
}

export type Ending = { kind: "done" | "budget" } | ({ kind: "error" } & Complaint);

/** What a CLI has told us so far. An adapter fills it in. */
export interface Transcript {
  text: string;
  /** The answer to a question, where the CLI gives it apart from the text. */
  answer?: unknown;
  session?: string;
  costUsd?: number;
  /** By any key: a later entry replaces an earlier one. */
  tokens: Map<string, TokenUse>;
  ending?: Ending;
}

/** A step of the agent, or a failed request that the CLI is about to send again. */
export type News = { kind: "step"; text: string } | ({ kind: "retry" } & Complaint);

export interface Adapter {
  /** The name of the program, too. */
  name: string;
  title: string;
  /** Models whose name alone means this CLI. */
  shortNames: readonly string[];
  /** Whose prices apply. */
  provider: string;
  install: string;
  login: { command: string; variable: string };
  launch(task: Task): Launch;
  readEvent(event: JsonObject, transcript: Transcript): News[];
  readStderr?(line: string): News[];
  /** Token counts that the CLI keeps in its own files. They are used when there are any. */
  recordedTokens?(task: Task, session: string): Promise<TokenUse[]>;
  /** Null when it cannot be told without a model request. `run` starts the CLI. */
  isLoggedIn(env: Environment, run: (args: string[]) => Promise<JobResult>): Promise<boolean | null>;
}
