import type { Locale } from "../core/locale.ts";
import type { Environment, Redactor } from "../system/redact.ts";
import type { Denial } from "../system/sandbox/denial.ts";
import type { Policy } from "../system/sandbox/policy.ts";

/** A CLI that we have an adapter for, or any shell command, which may speak the Agent Client Protocol. */
export type AgentChoice =
  { kind: "cli"; name: string; model?: string } | { kind: "command"; command: string; isAcp?: boolean };

/** Why an agent stopped. `detail` is one redacted line for a person. */
export type Stop =
  | { kind: "done" | "timeout" | "budget" | "interrupted" }
  /** It ran and ended badly: a crash, a cut stream, a non-zero exit. */
  | { kind: "failed"; detail: string }
  /** The provider turned it away for now: a rate limit, a usage limit, an overload. */
  | { kind: "rate-limit"; detail: string; retryAfterMs?: number }
  /** It cannot work until a person acts: no login, no credit, not installed. `fix` says how. */
  | { kind: "unusable"; detail: string; fix: string };

export interface AgentRequest {
  prompt: string;
  /** Where the agent starts. */
  folder: string;
  /** A folder outside the work tree, for files that a CLI's flags point at. */
  scratch: string;
  /** The file that gets all output. */
  log: string;
  env: Environment;
  /** The agent's own state is opened beside it. */
  sandbox?: Policy;
  redactor: Redactor;
  lang: Locale;
  timeoutMs: number;
  /** What is left to spend, for an agent that can cap itself. */
  budgetUsd: number;
  signal?: AbortSignal;
  /** Gets each step of the agent as one short, redacted line. */
  onStep?: (step: string) => void;
}

export interface AgentReply {
  /** The agent's last message, redacted. */
  text: string;
  /** Null when it is not known. */
  costUsd: number | null;
  /** Set where a model has no listed price, and was given its maker's highest. */
  costIsEstimate?: boolean;
  /** How a shell command's output ended, where it wrote only to standard error. */
  complaint?: string;
  /** A path that the sandbox kept it from. */
  denied?: Denial;
  stop: Stop;
}

/** A reply, and the answer to a question where it came apart from the text. The answer is not yet checked. */
export interface RawReply extends AgentReply {
  answer?: unknown;
}
