// The driver's loop, as a workflow. It sees only events that are stripped of their text, and has a worker perform each step.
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
import { type Activities, HELD, type WorkerClaim } from "./names.ts";

/** A worker that is silent for this long has died. */
const SILENCE_MS = 20_000;
/** How many worker failures in a row, with no new event between them, end the workflow. */
const MOST_FAILURES = 5;
const FIRST_PAUSE_MS = 1000;
/** Turns and gates have time limits of their own, and the workflow retries by finding a worker anew. */
const ACTIVITY_OPTIONS = {
  startToCloseTimeout: "365 days",
  heartbeatTimeout: SILENCE_MS,
  retry: { maximumAttempts: 1 },
} as const;

const on = ({ queue }: WorkerClaim): Activities =>
  proxyActivities<Activities>({ ...ACTIVITY_OPTIONS, taskQueue: queue, scheduleToStartTimeout: SILENCE_MS });

class Run {
  isInterrupted = false;
  claim: WorkerClaim | undefined;
  private state: RunState | undefined;
  private seen = 0;
  private failures = 0;

  constructor(private readonly input: WorkflowInput) {}

  async drive(): Promise<string> {
    for (let attempt = 1; !this.isInterrupted; attempt += 1) {
      const scope = new CancellationScope();
      try {
        if (await this.withOneWorker(attempt, scope)) return this.state?.ending?.outcome ?? "";
      } catch (error) {
        scope.cancel();
        await this.afterFailure(error);
      }
    }
    return "interrupted";
  }

  /** True when the run has ended. */
  private async withOneWorker(attempt: number, scope: CancellationScope): Promise<boolean> {
    const holding = scope.run(() => proxyActivities<Activities>(ACTIVITY_OPTIONS).hold(this.input, attempt));
    await Promise.race([holding, condition(() => this.claim?.attempt === attempt || this.isInterrupted)]);
    const { claim } = this;
    if (claim?.attempt !== attempt) {
      scope.cancel();
      return false;
    }
    // The worker may have more events than we do: the one before it may have died between its push and its answer.
    for (let total = Number.POSITIVE_INFINITY, hasLetGo = false; ; ) {
      const step = this.state && this.seen === total ? decide(this.state).kind : null;
      if (step === "rest" || hasLetGo) {
        await holding.catch(() => {});
        return step === "rest";
      }
      const reply = await on(claim).advance({ lease: claim.lease, seen: this.seen, step });
      for (const event of reply.events)
        this.state = event.type === "started" ? initialState(event) : this.state && fold(this.state, event);
      this.seen += reply.events.length;
      if (reply.events.length > 0) this.failures = 0;
      ({ total, hasLetGo } = reply);
    }
  }

  private async afterFailure(error: unknown): Promise<void> {
    // Temporal would try any other exception again for ever, while the client sees a run that is under way.
    if (!(error instanceof ActivityFailure)) throw ApplicationFailure.fromError(error, { nonRetryable: true });
    const told = error.cause instanceof ApplicationFailure ? error.cause : undefined;
    const code = told?.type ?? "worker-lost";
    this.failures += 1;
    if (told?.nonRetryable || this.failures >= MOST_FAILURES) throw ApplicationFailure.nonRetryable(code, code);
    if (told) await condition(() => this.isInterrupted, FIRST_PAUSE_MS * 3 ** (this.failures - 1));
  }
}

export function donewhenRun(input: WorkflowInput): Promise<string> {
  const run = new Run(input);
  setHandler(defineSignal<[WorkerClaim]>(HELD), (claim) => {
    const isWhole = typeof claim?.queue === "string" && typeof claim.lease === "string";
    if (isWhole && claim.attempt > (run.claim?.attempt ?? 0)) run.claim = claim;
  });
  // Cancelling is Ctrl-C: the worker ends its agent, keeps the work, and records how the run ended.
  CancellationScope.current().cancelRequested.catch(() => {
    const { claim } = run;
    run.isInterrupted = true;
    if (claim) CancellationScope.nonCancellable(() => on(claim).interrupt(claim.lease)).catch(() => {});
  });
  return CancellationScope.nonCancellable(() => run.drive());
}
