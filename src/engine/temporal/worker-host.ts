import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as z from "zod";
import { createRedactor } from "../../system/redact.ts";
import type { Context } from "../context.ts";
import type { RunState } from "../core/state.ts";
import { type Failure, failureOf } from "../failure.ts";
import type { PlanFormat } from "../plan-format.ts";
import type { RunProgress } from "../progress.ts";
import { HeldRun, USER_INTERRUPTED } from "./held-run.ts";
import { outlineOf } from "./outline.ts";
import {
  type HoldCall,
  type Host,
  orderSchema,
  PROTOCOL_VERSION,
  pulseSchema,
  type Reply,
  type Setback,
  type WorkflowInput,
  workflowInputSchema,
} from "./protocol.ts";
import type { RemoteClone } from "./remote-clone.ts";

/** These are the machine's or the network's, so another try may go better. */
const PASSING = ["remote-failed", "overtaken", "disk-full", "no-git"];
const LET_GO: Setback = { code: "let-go", isFinal: false };
const MOST_EVENTS_IN_A_REPLY = 50;

export type RunNews = { runId: string } & (
  | { type: "took-up" | "let-go"; state: RunState }
  | { type: "failed"; failure: Failure }
);

interface Tenancy {
  ticket: WorkflowInput;
  run: HeldRun;
  /** Ends the step at hand. */
  stopper: AbortController;
  /** Ends the hold, once that step is over. */
  leaver: AbortController;
  stepping: Promise<unknown>;
}

/** Does for a worker what the server asks of it. It never throws, since an error's words would go into the history. */
export class WorkerHost implements Host {
  private readonly tenancies = new Map<string, Tenancy>();
  private readonly holds = new Map<string, { leaver: AbortController; left: Promise<unknown> }>();

  /** `clones` are by queue. */
  constructor(
    private readonly clones: ReadonlyMap<string, RemoteClone>,
    private readonly planFormat: PlanFormat,
    private readonly context: Context,
    private readonly tell: (news: RunNews) => void,
  ) {}

  async hold(queue: string, given: unknown, call: HoldCall): Promise<Setback | undefined> {
    const [clone, ticket] = [this.clones.get(queue), workflowInputSchema.safeParse(given).data];
    const isNewer = z.object({ version: z.number().gt(PROTOCOL_VERSION) }).safeParse(given).success;
    if (!clone || !ticket) return { code: isNewer ? "other-version" : "bad-ticket", isFinal: true };
    // We may have been thought dead, and be given the same run again. Its folders serve one hold at a time.
    const [earlier, leaver] = [this.holds.get(ticket.runId), new AbortController()];
    earlier?.leaver.abort();
    const left = Promise.resolve(earlier?.left)
      .then(() => this.keep(clone, ticket, leaver, call))
      .catch((error) => this.setbackOf(error, ticket));
    this.holds.set(ticket.runId, { leaver, left });
    const setback = await left;
    leaver.abort();
    if (this.holds.get(ticket.runId)?.left === left) this.holds.delete(ticket.runId);
    return setback;
  }

  private async keep(
    clone: RemoteClone,
    ticket: WorkflowInput,
    leaver: AbortController,
    call: HoldCall,
  ): Promise<Setback | undefined> {
    const [lease, stopper, { runId }] = [randomUUID(), new AbortController(), ticket];
    const over = leaver.signal;
    for (const cause of [call.signal, this.context.signal]) {
      if (cause?.aborted) leaver.abort();
      cause?.addEventListener("abort", () => leaver.abort(), { signal: over });
    }
    const stopped = (over.aborted ? Promise.resolve() : once(over, "abort")).then(() => stopper.abort());
    const onProgress = (progress: RunProgress): void =>
      call.pulse(pulseSchema.parse({ events: run.events.length, doing: "what" in progress && progress.what }));
    const run = await HeldRun.takeUp(clone, ticket, {
      signal: stopper.signal,
      onProgress,
      planFormat: this.planFormat,
    });
    const tenancy: Tenancy = { ticket, run, stopper, leaver, stepping: Promise.resolve() };
    this.tenancies.set(lease, tenancy);
    this.tell({ type: "took-up", runId, state: run.state });
    try {
      // Without the offer no step would come.
      if (!over.aborted && !(await call.offer(lease))) return LET_GO;
      await stopped;
      return undefined;
    } finally {
      this.tenancies.delete(lease);
      await tenancy.stepping;
      await run.tidy();
      this.tell({ type: "let-go", runId, state: run.state });
    }
  }

  async advance(given: unknown, signal: AbortSignal): Promise<Reply | Setback> {
    const order = orderSchema.safeParse(given).data;
    if (!order) return { code: "bad-ticket", isFinal: true };
    const tenancy = this.tenancies.get(order.lease);
    if (!tenancy) return LET_GO;
    const leave = (): void => tenancy.leaver.abort();
    signal.addEventListener("abort", leave);
    const answering = tenancy.stepping.then(() => this.answer(tenancy, order));
    tenancy.stepping = answering;
    const answer = await answering;
    signal.removeEventListener("abort", leave);
    if ("code" in answer || answer.hasLetGo) leave();
    return answer;
  }

  /** A step that was taken already is not taken again: the answer is what it recorded. */
  private async answer(tenancy: Tenancy, { seen, step }: z.infer<typeof orderSchema>): Promise<Reply | Setback> {
    const { run, ticket, stopper } = tenancy;
    const isLeaving = (): boolean => stopper.signal.aborted && stopper.signal.reason !== USER_INTERRUPTED;
    if (seen > run.events.length) return { code: "ref-gone", isFinal: true };
    try {
      if (step !== null && seen === run.events.length && !isLeaving()) await run.perform(step);
    } catch (error) {
      if (!isLeaving()) return this.setbackOf(error, ticket, run);
    }
    const events = run.events.slice(seen, seen + MOST_EVENTS_IN_A_REPLY).map((event) => outlineOf(event, ticket.key));
    const total = run.events.length;
    const isAllTold = run.state.ending !== undefined && seen + events.length === total;
    return { events, total, hasLetGo: isAllTold || isLeaving() };
  }

  interrupt(lease: unknown): void {
    this.tenancies.get(String(lease))?.stopper.abort(USER_INTERRUPTED);
  }

  private async setbackOf(error: unknown, { runId }: WorkflowInput, run?: HeldRun): Promise<Setback> {
    const { code, message, fix } = failureOf(error, this.context.lang);
    const failure = { code, message: createRedactor(this.context.env).text(message), fix };
    const isFinal = !PASSING.includes(code);
    this.tell({ type: "failed", runId, failure });
    // Where this fails too, the client still learns the code.
    if (isFinal) await run?.fail(failure).catch(() => {});
    return { code, isFinal };
  }
}
