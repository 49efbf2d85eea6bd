import type { JsonObject } from "../../core/contract/json.ts";
import type { JobResult } from "../../system/job.ts";
import type { Environment } from "../../system/redact.ts";

export interface CliTask {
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
  /** Whether it runs in a sandbox of ours. */
  isConfined: boolean;
}

export interface CliLaunch {
  args: string[];
  input: string;
  cwd: string;
  /** Added to the task's environment. */
  env?: Environment;
  /** Files to write before the CLI starts: each full path, with its content. */
  files?: Record<string, string>;
}

export interface TokenUse {
  model: string;
  /** All input, the cached parts included. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** All output, the reasoning included. */
  output: number;
  /** How many requests these are the sum of, where that is more than one. */
  requests?: number;
}

/** An error as the CLI told it. */
export interface CliError {
  message: string;
  status?: number;
  retryAfterMs?: number;
}

export type CliEnding = { kind: "done" | "budget" } | ({ kind: "error" } & CliError);

/** What a CLI has told us so far. An adapter fills it in. */
export interface Transcript {
  text: string;
  /** The answer to a question, where the CLI gives it apart from the text. */
  answer?: unknown;
  session?: string;
  model?: string;
  toolCalls: number;
  costUsd?: number;
  /** The adapter chooses the keys. A later entry replaces an earlier one with the same key. */
  tokens: Map<string, TokenUse>;
  /** When a usage limit that has been reached ends, in milliseconds since 1970. */
  limitEndsAt?: number;
  ending?: CliEnding;
}

export const emptyTranscript = (): Transcript => ({ text: "", toolCalls: 0, tokens: new Map() });

export type CliNotice =
  | { kind: "step"; text: string }
  /** A request failed, and the CLI is about to send it again. */
  | ({ kind: "retry" } & CliError)
  /** How long the CLI will wait before a retry that it announces apart. */
  | ({ kind: "wait" } & CliError)
  /** A retry that is only shown, because the CLI gives up soon by itself. */
  | { kind: "hiccup"; message: string };

export interface Adapter {
  /** It is also the name of the program on `PATH`. */
  name: string;
  title: string;
  /** Models whose name alone means this CLI. */
  shortNames: readonly string[];
  /** The provider whose prices apply. */
  provider: string;
  install: string;
  login: { command: string; variable: string };
  /** The folder that holds its login and sessions, and then any other paths that it writes. */
  state(env: Environment): [string, ...string[]];
  launch(task: CliTask): CliLaunch;
  readEvent(event: JsonObject, transcript: Transcript): CliNotice[];
  readStderr?(line: string): CliNotice[];
  /** For a CLI whose exit code says what its events leave out. `record` is what its session file says. */
  readExit?(exitCode: number | null, transcript: Transcript, record: Transcript): void;
  /** The CLI's own file of a session, one JSON object a line. It knows the cost of a turn that was cut short. */
  record: {
    find(env: Environment, session: string): string | undefined;
    readEntry(entry: JsonObject, record: Transcript): void;
  };
  /** Null when it cannot be told without a model request. `run` starts the CLI. */
  isLoggedIn(env: Environment, run: (args: string[]) => Promise<JobResult>): Promise<boolean | null>;
}
