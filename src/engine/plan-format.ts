import type { Locale } from "../core/locale.ts";

export interface TaskStatus {
  id: string;
  status: "completed" | "in_progress";
  /** Why a task failed that is completed all the same. */
  gateFailure?: string;
}

/** What the engine needs of the task plans' format, which a stage above it knows. */
export interface PlanFormat {
  /** A status file's bytes with one task's status set. */
  withStatus(bytes: Buffer, name: string, status: TaskStatus, lang: Locale): Buffer;
  /** The criteria for which a subagent's report has no line. */
  omittedFrom(report: string, criteria: readonly string[]): string[];
}
