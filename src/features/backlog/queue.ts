import type { Settings } from "../../commands/settings/schema.ts";
import type { Contract } from "../../core/contract/contract.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import type { Context, RunProgress } from "../../engine/context.ts";
import type { Limits } from "../../engine/core/events.ts";
import type { RunState } from "../../engine/core/state.ts";
import type { Failure } from "../../engine/results/failure.ts";
import { emptyResult, type RunResult } from "../../engine/results/result.ts";
import type { Repository } from "../../system/git/repository.ts";
import type { Priority } from "../plans/index.ts";
import type { LoadedIssue } from "../qualify/index.ts";
import { parseIssue } from "../qualify/index.ts";
import type { PreparedRun, ProposedResult } from "../run/index.ts";
import type { BacklogRunOptions } from "./options.ts";
import { claimsOf } from "./overlap.ts";
import type { QueueSlot } from "./schedule.ts";

export interface IssueResult extends ProposedResult {
  /** What kept the issue from being read or run. */
  error?: Failure;
}

/** What a watcher sees of one issue. */
export interface IssueRow {
  ref: string;
  title: string;
  /** Undefined once it has ended. */
  doing?:
    | "queued"
    | "drafting"
    | "starting"
    | "checking"
    | "waiting"
    | "proposing"
    | Extract<RunProgress, { type: "doing" }>["what"];
  /** Of its run, once it has one. */
  run?: RunState;
  result?: IssueResult;
  /** The result was there before this command. */
  isEarlier?: boolean;
}

/** One issue on its way through the queue. */
export interface QueuedIssue extends IssueRow, QueueSlot {
  priority: Priority | null;
  /** The issues of the queue that it depends on, and the proven runs of those outside it. */
  after: QueuedIssue[];
  afterRuns: string[];
  /** Held from before the journals are read until its run has ended. */
  hold?: { folder: string; key: string; release(): void };
  loaded?: LoadedIssue;
  criteria?: string[];
  /** One of these says how it is to run: anew, or from where `run` stopped. */
  prepared?: PreparedRun;
  limits?: Limits;
}

/** What all steps of one `backlog run` share. */
export interface Queue {
  issues: QueuedIssue[];
  /** Those that were marked as done before this command, each with its place among all that were given. */
  done: { at: number; ref: string; loaded: LoadedIssue }[];
  options: BacklogRunOptions;
  settings: Settings;
  repository: Repository;
  context: Context;
  onChange: ((row: IssueRow, rows: readonly IssueRow[]) => void) | undefined;
}

export function update({ issues, onChange }: Queue, queued: QueuedIssue, change: Partial<IssueRow>): void {
  Object.assign(queued, change);
  onChange?.(queued, issues);
}

export function end(queue: Queue, queued: QueuedIssue, result: IssueResult): void {
  queued.state = "ended";
  queued.hold?.release();
  update(queue, queued, { result, doing: undefined });
}

/** For an issue that no run speaks for. */
export function withoutRun(
  { title, criteria = [] }: QueuedIssue,
  outcome: RunResult["outcome"],
  reason: Advice,
): RunResult {
  return { ...emptyResult(outcome, title, [{ criteria }], []), reason: { message: reason.message, fix: reason.fix } };
}

/** For an issue that is not to be started now, whatever its text says. */
export function heldBack({ title, criteria = [] }: QueuedIssue, holds: Finding[]): RunResult {
  return emptyResult("not-ready", title, [{ criteria }], holds);
}

export function refuse(
  queue: Queue,
  queued: QueuedIssue,
  error: Failure,
  outcome: RunResult["outcome"] = "not-ready",
): void {
  end(queue, queued, { ...withoutRun(queued, outcome, error), error });
}

/** From the Plan and not the scope, which `--scope` makes the same for all. */
export function claimsIn({ issue, folder }: Contract, lang: Locale): QueueSlot["claims"] {
  const plan = issue && parseIssue({ ...issue, title: "" }, lang).plan;
  return claimsOf(plan?.units.flatMap(({ files }) => files.map(({ path }) => path)) ?? [], folder);
}

/** The context for one issue's work: it asks nobody, and what it says is marked as that issue's. */
export function contextOf(queue: Queue, queued: QueuedIssue, onRun?: (progress: RunProgress) => void): Context {
  const { context } = queue;
  return {
    ...context,
    ask: undefined,
    onProgress(progress) {
      if (progress.type === "warning")
        context.onProgress?.({ ...progress, finding: { ...progress.finding, file: queued.ref } });
      else if (progress.type === "agent-step")
        context.onProgress?.({ ...progress, text: `${queued.ref}: ${progress.text}` });
      else if (progress.type !== "proposal") onRun?.(progress);
    },
  };
}
