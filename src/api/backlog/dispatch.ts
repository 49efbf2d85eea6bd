import { type Terms, workThrough } from "../../backlog/schedule.ts";
import type { RunState } from "../../engine/core/state.ts";
import { placesOf } from "../../engine/places.ts";
import type { RunProgress } from "../../engine/progress.ts";
import { type RunResult, resultOf } from "../../engine/result.ts";
import { backlogMessages } from "../../messages/backlog.ts";
import { displayMessages } from "../../messages/display.ts";
import type { Approval } from "../../proof/proof-file.ts";
import { warn } from "../context.ts";
import { failureOf } from "../failure.ts";
import { notify } from "../run/notify.ts";
import { withPullRequest } from "../run/pull-request.ts";
import type { Target } from "../run/pull-request-target.ts";
import { noteFrozen } from "./admit.ts";
import type { Engine } from "./engine.ts";
import { contextOf, end, type IssueResult, type Queue, type Ticket, update, withoutRun } from "./ticket.ts";

/** Takes the tickets that have had their yes to their ends. */
export class Dispatcher {
  private readonly notices: Promise<unknown>[] = [];
  /** GitHub asks that things be created one after another. */
  private proposing: Promise<void> = Promise.resolve();

  constructor(
    private readonly queue: Queue,
    private readonly engine: Engine,
    private readonly terms: Terms,
    private readonly target: Target | undefined,
  ) {}

  private resultOf(state: RunState, isLive: boolean): RunResult {
    return resultOf(state, placesOf(this.queue.repository, state.start.runId), isLive);
  }

  private notify(ticket: Ticket, result: RunResult): void {
    const command = this.queue.options.notify ?? ticket.prepared?.watch.notify ?? ticket.run?.start.notify;
    this.notices.push(notify(command, result, contextOf(this.queue, ticket)));
  }

  private follow(ticket: Ticket, progress: RunProgress): void {
    const { queue, terms } = this;
    if (progress.type === "doing") update(queue, ticket, { doing: progress.what });
    if (progress.type !== "recorded") return;
    const { event, state } = progress;
    const cost = "costUsd" in event ? event.costUsd : 0;
    if (event.type === "turn-ended" && event.stop === "done" && cost === null && !terms.isCostUnknown)
      warn(queue.context, { rule: "cost", message: displayMessages[queue.context.lang].costNotReported });
    terms.isCostUnknown ||= cost === null;
    terms.dearestCall = Math.max(terms.dearestCall, cost ?? 0);
    ticket.spent = Math.max(ticket.spent, state.spentUsd);
    const startsToWait = event.type === "turned-away" && Boolean(event.until);
    if (startsToWait && state.refusals === 1) this.notify(ticket, this.resultOf(state, true));
    const doing = startsToWait ? "waiting" : event.type === "turn-ended" ? "checking" : ticket.doing;
    update(queue, ticket, { run: state, doing });
  }

  private drive(ticket: Ticket, approval: Approval): Promise<RunResult> {
    const { queue, engine } = this;
    const { prepared, run, loaded, granted } = ticket;
    const context = contextOf(queue, ticket, (progress) => this.follow(ticket, progress));
    // The engine tells nobody, since a run that has only used up its share has not ended.
    const watch = { verbose: queue.options.verbose, notify: "" };
    // A budget that a flag gives cannot be kept with an agent that reports no cost.
    const metered = (queue.options.maxBudget ?? queue.options.totalBudget) === undefined ? {} : { needsCosts: true };
    if (run)
      return engine.resume(
        run.start.runId,
        { ...run.limits, ...ticket.limits, ...metered, maxBudgetUsd: granted },
        watch,
        context,
      );
    if (!prepared) throw new Error("A ticket was started that has neither a run nor a contract");
    noteFrozen(ticket, prepared.parts[0].contract, queue);
    const { start, parts } = prepared;
    const limits = { ...start.limits, ...metered, maxBudgetUsd: granted };
    const by = loaded?.outsider && approval.by === "flag" ? "trusted-digest" : approval.by;
    return engine.start(parts, { ...start, limits, approval: { ...approval, by } }, watch, context);
  }

  /** One stretch of a run, within what it was granted. */
  private async work(ticket: Ticket, approval: Approval): Promise<"waiting" | "ended"> {
    const { queue } = this;
    update(queue, ticket, { doing: "starting" });
    try {
      const before = ticket.run?.spentUsd ?? -1;
      const result = await this.drive(ticket, approval);
      const { outcome, knownCostUsd } = result;
      if (outcome === "budget" && knownCostUsd > before && Math.max(ticket.spent, ticket.granted) < ticket.cap) {
        update(queue, ticket, { doing: "queued" });
        return "waiting";
      }
      this.finish(ticket, result);
    } catch (thrown) {
      const error = failureOf(thrown, queue.context.lang);
      const { run } = ticket;
      const soFar = run && this.resultOf({ ...run, ending: undefined }, false);
      const failed = withoutRun(ticket, "interrupted", error);
      this.finish(ticket, { ...(soFar ?? failed), reason: failed.reason, error });
    }
    return "ended";
  }

  private finish(ticket: Ticket, result: IssueResult): void {
    this.notify(ticket, result);
    if (this.target && result.outcome === "proven") this.propose(ticket, result);
    else end(this.queue, ticket, result);
  }

  private propose(ticket: Ticket, result: RunResult): void {
    const { queue, target } = this;
    update(queue, ticket, { doing: "proposing" });
    this.proposing = this.proposing.then(async () =>
      end(queue, ticket, await withPullRequest(result, target, queue.repository, contextOf(queue, ticket))),
    );
  }

  /** `approval` is undefined where nothing is to be run. */
  async dispatch(inOrder: Ticket[], approval: Approval | undefined): Promise<void> {
    const { queue, terms } = this;
    const { signal, lang } = queue.context;
    const words = backlogMessages[lang];
    for (const ticket of inOrder)
      if (this.target && ticket.result?.outcome === "proven") this.propose(ticket, ticket.result);
    const slots = inOrder.filter(({ limits, result }) => limits || result);
    if (approval) await workThrough(slots, terms, signal, (ticket) => this.work(ticket, approval));
    for (const ticket of inOrder.filter(({ state }) => state === "waiting")) {
      const { run, spent, prepared } = ticket;
      const left = signal?.aborted
        ? withoutRun(ticket, "interrupted", words.notStarted)
        : withoutRun(ticket, "budget", terms.isCostUnknown ? words.costUnknown : words.totalSpent);
      const drafted = { ...left, knownCostUsd: spent, costUsd: prepared?.start.draftCostUsd === null ? null : spent };
      const reason = signal?.aborted ? null : left.reason;
      this.finish(ticket, run ? { ...this.resultOf(run, false), outcome: left.outcome, reason } : drafted);
    }
    await Promise.all([this.proposing, ...this.notices]);
  }
}
