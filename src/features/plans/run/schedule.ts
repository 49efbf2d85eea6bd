import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { blockersOf } from "../order.ts";
import type { FailurePolicy, Task } from "../task.ts";
import type { StatusChange } from "../task-list.ts";
import { gateRunMessages } from "../words/run.ts";

export interface GateReport {
  id: string;
  subject: string;
  result: "passed" | "failed" | "skipped" | "waiting";
  /** The `AC:` lines. Only a pass has any. */
  evidence: string[];
  /** Why it did not pass. */
  reason?: string;
  /** The end of what a failed gate printed. */
  output?: string;
  /** The policy that was applied to a failure. */
  policy?: FailurePolicy;
  /** Why its how is not known. */
  findings?: Finding[];
}

/** Does the plan go on as if it had passed? */
export function isCleared({ result, policy }: GateReport): boolean {
  return result === "passed" || policy === "log-continue";
}

/** Why a gate may not run after those reported so far. */
export function whyHeld(
  gate: Task,
  tasks: readonly Task[],
  reports: readonly GateReport[],
  lang: Locale,
): string | undefined {
  const words = gateRunMessages[lang];
  const stopper = reports.find(({ policy }) => policy === "stop-plan");
  if (stopper) return words.planStopped(oneLine(stopper.id));
  const cleared = new Set(reports.filter(isCleared).map(({ id }) => id));
  const blocker = blockersOf(gate, tasks).find(({ id, userGate, isOpen }) => userGate && isOpen && !cleared.has(id));
  return blocker && words.waitsFor(oneLine(blocker.id));
}

export function statusAfter(report: GateReport): StatusChange | undefined {
  if (report.result === "passed") return { status: "completed" };
  if (report.result !== "failed") return undefined;
  return isCleared(report) ? { status: "completed", gateFailure: report.reason } : { status: "in_progress" };
}
