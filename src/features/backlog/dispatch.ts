import { displayMessages } from "../../commands/words/display.ts";
import type { RunProgress } from "../../engine/context.ts";
import { warn } from "../../engine/context.ts";
import type { RunState } from "../../engine/core/state.ts";
import type { Engine } from "../../engine/engine.ts";
import { failureOf } from "../../engine/results/failure.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import { placesOf } from "../../engine/store/places.ts";
import type { Approval } from "../../proof/proof-file.ts";
import { listTree } from "../../system/git/trees.ts";
import type { PullRequestTarget } from "../run/index.ts";
import { notify, withPullRequest } from "../run/index.ts";
import { noteFrozen } from "./admit.ts";
import { failedDependencies, startingPoint } from "./dependencies/starting-point.ts";
import {
  contextOf,
  end,
  heldBack,
  type IssueResult,
  type Queue,
  type QueuedIssue,
  update,
  withoutRun,
} from "./queue.ts";
import { type Capacity, workThrough } from "./schedule.ts";
import { backlogMessages } from "./words.ts";

/** Takes the issues that have had their yes to their ends. */
export class Dispatcher {
  private readonly notices: Promise<unknown>[] = [];
  /** GitHub asks that things be created one after another. */
  private proposing: Promise<void> = Promise.resolve();

  constructor(
    private readonly queue: Queue,
    private readonly engine: Engine,
    private readonly capacity: Capacity,
    private readonly target: PullRequestTarget | undefined,
  ) {}

  private resultOf(state: RunState, isLive: boolean): RunResult {
    return resultOf(state, placesOf(this.queue.repository, state.start.runId), isLive);
  }

  private notify(queued: QueuedIssue, result: RunResult): void {
    const command = this.queue.options.notify ?? queued.prepared?.watch.notify ?? queued.run?.start.notify;
    this.notices.push(notify(command, result, contextOf(this.queue, queued)));
  }

  private follow(queued: QueuedIssue, progress: RunProgress): void {
    const { queue, capacity } = this;
    if (progress.type === "doing") update(queue, queued, { doing: progress.what });
    if (progress.type !== "recorded") return;
    const { event, state } = progress;
    const { budget } = capacity;
    if (event.type === "turn-ended" && event.stop === "done" && event.costUsd === null && budget.spent.costUsd !== null)
      warn(queue.context, { rule: "cost", message: displayMessages[queue.context.lang].costNotReported });
    if ("costUsd" in event) budget.charge(event);
    queued.spent = Math.max(queued.spent, state.spentUsd);
    const startsToWait = event.type === "turned-away" && Boolean(event.until);
    if (startsToWait && state.refusals === 1) this.notify(queued, this.resultOf(state, true));
    const doing = startsToWait ? "waiting" : event.type === "turn-ended" ? "checking" : queued.doing;
    update(queue, queued, { run: state, doing });
  }

  private async drive(queued: QueuedIssue, approval: Approval): Promise<RunResult> {
    const { queue, engine } = this;
    const { prepared, run, loaded, granted } = queued;
    const context = contextOf(queue, queued, (progress) => this.follow(queued, progress));
    const failed = failedDependencies(queued, context.lang);
    if (failed.length > 0) return heldBack(queued, failed);
    update(queue, queued, { doing: "starting" });
    // The engine tells nobody, since a run that has only used up its share has not ended.
    const watch = { verbose: queue.options.verbose, notify: "" };
    // A budget that a flag gives cannot be kept with an agent that reports no cost.
    const metered = (queue.options.maxBudget ?? queue.options.totalBudget) === undefined ? {} : { needsCosts: true };
    if (run)
      return engine.resume(
        run.start.runId,
        { ...run.limits, ...queued.limits, ...metered, maxBudgetUsd: granted },
        watch,
        context,
      );
    if (!prepared) throw new Error("An issue was started that has neither a run nor a contract");
    const { start } = prepared;
    const from = await startingPoint(queued, start.base, queue.repository);
    if ("holds" in from) return heldBack(queued, from.holds);
    const [part] = prepared.parts;
    const { commit } = from.base;
    const { task } = part.contract;
    const contract = { ...part.contract, base: commit, ...(task && { task: { ...task, since: commit } }) };
    // The work that it starts from has marked its own tasks.
    const marked = from.after && task?.statusFile && (await listTree(queue.repository, commit)).get(task.statusFile);
    const plan = start.plan && marked ? { ...start.plan, statuses: marked.oid } : start.plan;
    noteFrozen(queued, contract, queue);
    const limits = { ...start.limits, ...metered, maxBudgetUsd: granted };
    const by = loaded?.outsider && approval.by === "flag" ? "trusted-digest" : approval.by;
    return engine.start(
      [{ ...part, contract }],
      { ...start, ...from, plan, limits, approval: { ...approval, by } },
      watch,
      context,
    );
  }

  /** One stretch of a run, within what it was granted. */
  private async work(queued: QueuedIssue, approval: Approval): Promise<"waiting" | "ended"> {
    const { queue } = this;
    try {
      const before = queued.run?.spentUsd ?? -1;
      const result = await this.drive(queued, approval);
      const { outcome, knownCostUsd } = result;
      if (outcome === "budget" && knownCostUsd > before && Math.max(queued.spent, queued.granted) < queued.cap) {
        update(queue, queued, { doing: "queued" });
        return "waiting";
      }
      this.finish(queued, result);
    } catch (thrown) {
      const error = failureOf(thrown, queue.context.lang);
      const { run } = queued;
      const soFar = run && this.resultOf({ ...run, ending: undefined }, false);
      const failed = withoutRun(queued, "interrupted", error);
      this.finish(queued, { ...(soFar ?? failed), reason: failed.reason, error });
    }
    return "ended";
  }

  private finish(queued: QueuedIssue, result: IssueResult): void {
    this.notify(queued, result);
    if (this.target && result.outcome === "proven") this.propose(queued, result);
    else end(this.queue, queued, result);
  }

  private propose(queued: QueuedIssue, result: RunResult): void {
    const { queue, target } = this;
    update(queue, queued, { doing: "proposing" });
    this.proposing = this.proposing.then(async () =>
      end(queue, queued, await withPullRequest(result, target, queue.repository, contextOf(queue, queued))),
    );
  }

  /** `approval` is undefined where nothing is to be run. */
  async dispatch(inOrder: QueuedIssue[], approval: Approval | undefined): Promise<void> {
    const { queue, capacity } = this;
    const { signal, lang } = queue.context;
    const words = backlogMessages[lang];
    for (const queued of inOrder)
      if (this.target && queued.result?.outcome === "proven") this.propose(queued, queued.result);
    const slots = inOrder.filter(({ limits, result }) => limits || result);
    if (approval) await workThrough(slots, capacity, signal, (queued) => this.work(queued, approval));
    for (const queued of inOrder.filter(({ state }) => state === "waiting")) {
      const { run, spent, prepared } = queued;
      const left = signal?.aborted
        ? withoutRun(queued, "interrupted", words.notStarted)
        : withoutRun(queued, "budget", capacity.budget.spent.costUsd === null ? words.costUnknown : words.totalSpent);
      const drafted = { ...left, knownCostUsd: spent, costUsd: prepared?.start.draftCostUsd === null ? null : spent };
      const reason = signal?.aborted ? null : left.reason;
      this.finish(queued, run ? { ...this.resultOf(run, false), outcome: left.outcome, reason } : drafted);
    }
    await Promise.all([this.proposing, ...this.notices]);
  }
}
