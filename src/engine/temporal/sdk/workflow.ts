// The driver's loop, as a workflow. It sees only outlines of events, and has a worker perform each step.
import {
  ActivityFailure,
  ApplicationFailure,
  CancellationScope,
  condition,
  defineSignal,
  proxyActivities,
  setHandler,
} from "@temporalio/workflow";
import { decide } from "../../core/decide.ts";
import { fold, initialState } from "../../core/fold.ts";
import type { RunState } from "../../core/state.ts";
import type { WorkflowInput } from "../protocol.ts";
import { type Activities, HELD, type Lease } from "./names.ts";

/** A worker that is silent for this long has died. */
const SILENCE_MS = 20_000;
/** Setbacks in a row with no new event between them. */
const MOST_SETBACKS = 5;
const FIRST_PAUSE_MS = 1000;
/** Turns and gates have time limits of their own, and the workflow retries by finding a worker anew. */
const TERMS = { startToCloseTimeout: "365 days", heartbeatTimeout: SILENCE_MS, retry: { maximumAttempts: 1 } } as const;

const on = ({ queue }: Lease): Activities =>
  proxyActivities<Activities>({ ...TERMS, taskQueue: queue, scheduleToStartTimeout: SILENCE_MS });

class Run {
  isInterrupted = false;
  lease: Lease | undefined;
  private state: RunState | undefined;
  private seen = 0;
  private setbacks = 0;

  constructor(private readonly ticket: WorkflowInput) {}

  async drive(): Promise<string> {
    for (let attempt = 1; !this.isInterrupted; attempt += 1) {
      const scope = new CancellationScope();
      try {
        if (await this.withOneWorker(attempt, scope)) return this.state?.ending?.outcome ?? "";
      } catch (error) {
        scope.cancel();
        await this.afterSetback(error);
      }
    }
    return "interrupted";
  }

  /** True when the run has ended. */
  private async withOneWorker(attempt: number, scope: CancellationScope): Promise<boolean> {
    const holding = scope.run(() => proxyActivities<Activities>(TERMS).hold(this.ticket, attempt));
    await Promise.race([holding, condition(() => this.lease?.attempt === attempt || this.isInterrupted)]);
    const { lease } = this;
    if (lease?.attempt !== attempt) {
      scope.cancel();
      return false;
    }
    // It may be ahead of us: the worker before it may have died between its push and its answer.
    for (let total = Number.POSITIVE_INFINITY, hasLetGo = false; ; ) {
      const step = this.state && this.seen === total ? decide(this.state).kind : null;
      if (step === "rest" || hasLetGo) {
        await holding.catch(() => {});
        return step === "rest";
      }
      const reply = await on(lease).advance({ lease: lease.lease, seen: this.seen, step });
      for (const event of reply.events)
        this.state = event.type === "started" ? initialState(event) : this.state && fold(this.state, event);
      this.seen += reply.events.length;
      if (reply.events.length > 0) this.setbacks = 0;
      ({ total, hasLetGo } = reply);
    }
  }

  private async afterSetback(error: unknown): Promise<void> {
    // Temporal would try any other exception again for ever, while the client sees a run that is under way.
    if (!(error instanceof ActivityFailure)) throw ApplicationFailure.fromError(error, { nonRetryable: true });
    const told = error.cause instanceof ApplicationFailure ? error.cause : undefined;
    const code = told?.type ?? "worker-lost";
    this.setbacks += 1;
    if (told?.nonRetryable || this.setbacks >= MOST_SETBACKS) throw ApplicationFailure.nonRetryable(code, code);
    if (told) await condition(() => this.isInterrupted, FIRST_PAUSE_MS * 3 ** (this.setbacks - 1));
  }
}

export function donewhenRun(ticket: WorkflowInput): Promise<string> {
  const run = new Run(ticket);
  setHandler(defineSignal<[Lease]>(HELD), (lease) => {
    const isWhole = typeof lease?.queue === "string" && typeof lease.lease === "string";
    if (isWhole && lease.attempt > (run.lease?.attempt ?? 0)) run.lease = lease;
  });
  // Cancelling is Ctrl-C: the worker ends its agent, keeps the work, and records how the run ended.
  CancellationScope.current().cancelRequested.catch(() => {
    const { lease } = run;
    run.isInterrupted = true;
    if (lease) CancellationScope.nonCancellable(() => on(lease).interrupt(lease.lease)).catch(() => {});
  });
  return CancellationScope.nonCancellable(() => run.drive());
}
