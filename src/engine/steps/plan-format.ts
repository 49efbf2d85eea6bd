import type { Locale } from "../../core/locale.ts";

export interface Marks {
  format: string;
  names: string[];
  /** What the task asked for when it was frozen. */
  asked: string[];
}

export interface TaskStatus {
  id: string;
  status: "completed" | "in_progress";
  /** Why the task's gate failed, where its policy completes the task all the same. */
  gateFailure?: string;
  /** Of a plan in another tool's format. */
  marks?: Marks;
}

/**
 * What the engine needs to know of the format of task plans. The plans feature supplies it, since the engine may not
 * import a feature.
 */
export interface PlanFormat {
  /** A status file's bytes with one task's status set. */
  withStatus(bytes: Buffer, name: string, status: TaskStatus, lang: Locale): Buffer;
  /** The criteria for which a subagent's report has no line. */
  omittedFrom(report: string, criteria: readonly string[]): string[];
}
