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
  /** Without them, the program is a shell line. */
  args?: string[];
  /** The prompt. */
  input: string;
  cwd: string;
  /** Added to the task's environment. */
  env?: Environment;
  /** Files to write before the CLI starts: each full path, with its content. */
  files?: Record<string, string>;
  /** Folders of its state, which it could not make from inside a sandbox. */
  folders?: string[];
  /** The file in which it notes its retries, for a CLI that tells of them nowhere else. */
  retryLog?(session: string): string | undefined;
  /** Takes back what the CLI changes in the work tree as it starts. */
  undoStart?(): void;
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

export type CliEnding =
  | { kind: "done" | "budget" | "no-model" }
  | ({ kind: "error" } & CliError)
  /** No session came about. With no message, the program has ended first. */
  | ({ kind: "no-session" } & Partial<CliError>);

/** What a CLI has told us so far. An adapter fills it in. */
export interface Transcript {
  text: string;
  /** The answer to a question, where the CLI gives it apart from the text. */
  answer?: unknown;
  session?: string;
  model?: string;
  toolCalls: number;
  /** How many requests have failed since its last step. */
  failures: number;
  costUsd?: number;
  /** The adapter chooses the keys. A later entry replaces an earlier one with the same key. */
  tokens: Map<string, TokenUse>;
  /** When a usage limit that has been reached ends, in milliseconds since 1970. */
  limitEndsAt?: number;
  ending?: CliEnding;
}

export const emptyTranscript = (): Transcript => ({ text: "", toolCalls: 0, failures: 0, tokens: new Map() });

export type CliNotice =
  | { kind: "step"; text: string }
  /** A request failed, and the CLI is about to send it again. */
  | ({ kind: "retry" } & CliError)
  /** A CLI that never says how long it waits has begun to wait, or has sent its request. */
  | { kind: "asleep"; message: string }
  | { kind: "awake" }
  /** How long the CLI will wait before a retry that it announces apart. */
  | ({ kind: "wait" } & CliError)
  /** A retry that is only shown, because the CLI gives up soon by itself. */
  | { kind: "hiccup"; message: string };

/** A CLI that takes the prompt on standard input, prints one JSON event a line, and exits. */
interface PrintsEvents {
  readEvent(event: JsonObject, transcript: Transcript): CliNotice[];
}

/** What an agent that speaks the Agent Client Protocol does in a way of its own. */
export interface AcpHabits {
  /** Reads a `session/update` first. With a result, the update is not read in the usual way. */
  readUpdate?(update: JsonObject, transcript: Transcript): CliNotice[] | undefined;
  /** The error that the last piece of its message stands for, though its turn ended well. */
  errorIn?(piece: string): string | undefined;
}

/** How a program is started and understood. */
export type Driver = (PrintsEvents | { acp: AcpHabits }) & {
  /** The provider whose prices apply. */
  provider?: string;
  /** The paths that hold its login and sessions, and any others that it writes. */
  state(env: Environment): string[];
  launch(task: CliTask): CliLaunch;
  /** Lines of standard error that never say why it failed. */
  chatter?: RegExp;
  /** Reads a line of standard error, or of the launch's `retryLog`. */
  readLog?(line: string, transcript: Transcript): CliNotice[];
  /** For a CLI whose events leave something out, or mislead. `record` is what its session file says. */
  readExit?(exitCode: number | null, transcript: Transcript, record: Transcript): void;
  /** The CLI's own file of a session, one JSON object a line. It knows the cost of a turn that was cut short. */
  record?: {
    find(env: Environment, session: string): string | undefined;
    readEntry(entry: JsonObject, record: Transcript): void;
  };
};

/** A CLI that we know by name. */
export type Adapter = Driver & {
  /** It is also the name of the program on `PATH`. */
  name: string;
  title: string;
  /** Models whose name alone means this CLI. */
  shortNames: readonly string[];
  install: string;
  login: { command: string; variable: string };
  /** Null when it cannot be told without a model request. `run` starts the CLI. */
  isLoggedIn(env: Environment, run: (args: string[]) => Promise<JobResult>): Promise<boolean | null>;
};

export interface Cli {
  driver: Driver;
  /** A user's command has none. */
  adapter?: Adapter;
  program: string;
  model?: string;
}
