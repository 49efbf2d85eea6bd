import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as z from "zod";
import { createRedactor } from "../../system/redact.ts";
import type { Context, RunProgress } from "../context.ts";
import type { RunState } from "../core/state.ts";
import { type Failure, failureOf } from "../results/failure.ts";
import type { PlanFormat } from "../steps/plan-format.ts";
import {
  type ActivityHandlers,
  type HoldCall,
  heartbeatSchema,
  PROTOCOL_VERSION,
  type StepReply,
  stepRequestSchema,
  type WorkerFailure,
  type WorkflowInput,
  workflowInputSchema,
} from "./protocol.ts";
import type { RemoteClone } from "./remote-clone.ts";
import { stripEvent } from "./strip-event.ts";
import { USER_INTERRUPTED, WorkerRun } from "./worker-run.ts";

/** These failures are the machine's or the network's, so another try may go better. */
const TRANSIENT_CODES = ["remote-failed", "overtaken", "disk-full", "no-git"];
const LET_GO: WorkerFailure = { code: "let-go", isFinal: false };
const MOST_EVENTS_IN_A_REPLY = 50;

export type RunNotice = { runId: string } & (
  | { type: "took-up" | "let-go"; state: RunState }
  | { type: "failed"; failure: Failure }
);

interface ActiveRun {
  input: WorkflowInput;
  run: WorkerRun;
  /** Ends the step at hand. */
  stepAborter: AbortController;
  /** Ends the hold, once that step is over. */
  holdAborter: AbortController;
  stepping: Promise<unknown>;
}

/** Does for a worker what the server asks of it. It never throws, since an error's words would go into the history. */
export class WorkerActivities implements ActivityHandlers {
  private readonly activeRuns = new Map<string, ActiveRun>();
  private readonly holds = new Map<string, { holdAborter: AbortController; left: Promise<unknown> }>();

  /** `clones` are by queue. */
  constructor(
    private readonly clones: ReadonlyMap<string, RemoteClone>,
    private readonly planFormat: PlanFormat,
    private readonly context: Context,
    private readonly tell: (notice: RunNotice) => void,
  ) {}

  async hold(queue: string, given: unknown, call: HoldCall): Promise<WorkerFailure | undefined> {
    const [clone, input] = [this.clones.get(queue), workflowInputSchema.safeParse(given).data];
    const isNewer = z.object({ version: z.number().gt(PROTOCOL_VERSION) }).safeParse(given).success;
    if (!clone || !input) return { code: isNewer ? "other-version" : "bad-ticket", isFinal: true };
    // We may have been thought dead, and be given the same run again. Its folders serve one hold at a time.
    const [earlier, holdAborter] = [this.holds.get(input.runId), new AbortController()];
    earlier?.holdAborter.abort();
    const left = Promise.resolve(earlier?.left)
      .then(() => this.keep(clone, input, holdAborter, call))
      .catch((error) => this.reportFailure(error, input));
    this.holds.set(input.runId, { holdAborter, left });
    const failure = await left;
    holdAborter.abort();
    if (this.holds.get(input.runId)?.left === left) this.holds.delete(input.runId);
    return failure;
  }

  private async keep(
    clone: RemoteClone,
    input: WorkflowInput,
    holdAborter: AbortController,
    call: HoldCall,
  ): Promise<WorkerFailure | undefined> {
    const [lease, stepAborter, { runId }] = [randomUUID(), new AbortController(), input];
    const over = holdAborter.signal;
    for (const cause of [call.signal, this.context.signal]) {
      if (cause?.aborted) holdAborter.abort();
      cause?.addEventListener("abort", () => holdAborter.abort(), { signal: over });
    }
    const stopped = (over.aborted ? Promise.resolve() : once(over, "abort")).then(() => stepAborter.abort());
    const onProgress = (progress: RunProgress): void =>
      call.heartbeat(heartbeatSchema.parse({ events: run.events.length, doing: "what" in progress && progress.what }));
    const run = await WorkerRun.open(clone, input, {
      signal: stepAborter.signal,
      onProgress,
      planFormat: this.planFormat,
    });
    const active: ActiveRun = { input, run, stepAborter, holdAborter, stepping: Promise.resolve() };
    this.activeRuns.set(lease, active);
    this.tell({ type: "took-up", runId, state: run.state });
    try {
      // The workflow sends no step until it has been told which worker has the run.
      if (!over.aborted && !(await call.offer(lease))) return LET_GO;
      await stopped;
      return undefined;
    } finally {
      this.activeRuns.delete(lease);
      await active.stepping;
      await run.tidy();
      this.tell({ type: "let-go", runId, state: run.state });
    }
  }

  async advance(given: unknown, signal: AbortSignal): Promise<StepReply | WorkerFailure> {
    const request = stepRequestSchema.safeParse(given).data;
    if (!request) return { code: "bad-ticket", isFinal: true };
    const active = this.activeRuns.get(request.lease);
    if (!active) return LET_GO;
    const leave = (): void => active.holdAborter.abort();
    signal.addEventListener("abort", leave);
    const answering = active.stepping.then(() => this.answer(active, request));
    active.stepping = answering;
    const answer = await answering;
    signal.removeEventListener("abort", leave);
    if ("code" in answer || answer.hasLetGo) leave();
    return answer;
  }

  /** A step that was taken already is not taken again: the answer is what it recorded. */
  private async answer(
    active: ActiveRun,
    { seen, step }: z.infer<typeof stepRequestSchema>,
  ): Promise<StepReply | WorkerFailure> {
    const { run, input, stepAborter } = active;
    const isLeaving = (): boolean => stepAborter.signal.aborted && stepAborter.signal.reason !== USER_INTERRUPTED;
    if (seen > run.events.length) return { code: "ref-gone", isFinal: true };
    try {
      if (step !== null && seen === run.events.length && !isLeaving()) await run.perform(step);
    } catch (error) {
      if (!isLeaving()) return this.reportFailure(error, input, run);
    }
    const events = run.events.slice(seen, seen + MOST_EVENTS_IN_A_REPLY).map((event) => stripEvent(event, input.key));
    const total = run.events.length;
    const isAllTold = run.state.ending !== undefined && seen + events.length === total;
    return { events, total, hasLetGo: isAllTold || isLeaving() };
  }

  interrupt(lease: unknown): void {
    this.activeRuns.get(String(lease))?.stepAborter.abort(USER_INTERRUPTED);
  }

  private async reportFailure(error: unknown, { runId }: WorkflowInput, run?: WorkerRun): Promise<WorkerFailure> {
    const { code, message, fix } = failureOf(error, this.context.lang);
    const failure = { code, message: createRedactor(this.context.env).text(message), fix };
    const isFinal = !TRANSIENT_CODES.includes(code);
    this.tell({ type: "failed", runId, failure });
    // Where this fails too, the client still learns the code.
    if (isFinal) await run?.fail(failure).catch(() => {});
    return { code, isFinal };
  }
}
