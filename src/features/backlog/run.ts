import { setMaxListeners } from "node:events";
import { refuseSelfApproval } from "../../commands/consent.ts";
import { sandboxFrom } from "../../commands/sandbox.ts";
import { readSettings } from "../../commands/settings/settings.ts";
import { type Context, inRepository } from "../../engine/context.ts";
import { Budget } from "../../engine/core/budget.ts";
import type { Engine } from "../../engine/engine.ts";
import { emptyResult } from "../../engine/results/result.ts";
import { listOwnBranches } from "../../system/git/branches.ts";
import { commandToLandHere } from "../land/index.ts";
import { announce, findTarget, type PullRequestTarget, workerFor } from "../run/index.ts";
import { admit } from "./admit.ts";
import { inDependencyOrder } from "./dependencies/graph.ts";
import { Dispatcher } from "./dispatch.ts";
import { openEngine } from "./engine.ts";
import type { BacklogRunOptions } from "./options.ts";
import { approveAll, prepareAll } from "./prepare.ts";
import { byPriority } from "./priority.ts";
import type { IssueResult, Queue } from "./queue.ts";
import type { Capacity } from "./schedule.ts";

/** `done` is of an issue that was marked so before, and that no run speaks for. */
export type ListedIssue = Omit<IssueResult, "outcome"> & { ref: string; outcome: IssueResult["outcome"] | "done" };

export interface BacklogResult {
  /** Every issue that was given, in that order. */
  issues: ListedIssue[];
  /** What this command spent. Null when any part of it is unknown. */
  costUsd: number | null;
  knownCostUsd: number;
  costIsEstimate: boolean;
  /** The command that lands the proven issues which are not merged yet, if there are any. */
  land: string | null;
}

async function runQueue(queue: Queue, engine: Engine, target: PullRequestTarget | undefined): Promise<BacklogResult> {
  const { issues, options, repository, context } = queue;
  await admit(queue);
  // What the runs that go on have spent before counts against the total, but is not this command's cost.
  const maxBudgetUsd = issues.reduce(
    (left, { spent }) => left - spent,
    options.totalBudget ?? Number.POSITIVE_INFINITY,
  );
  const capacity: Capacity = { jobs: options.jobs ?? 1, budget: new Budget({ maxBudgetUsd }) };
  const inOrder = inDependencyOrder(issues.toSorted(byPriority), ({ after }) => after).ordered;
  const yes = await prepareAll(inOrder, capacity, queue);
  const ready = inOrder.filter(({ limits }) => limits);
  const isAsked = ready.length > 0 && !context.signal?.aborted;
  if (target && isAsked) await announce(target, repository, context);
  const approval = isAsked ? await approveAll(ready, yes, capacity, queue, engine) : undefined;
  await new Dispatcher(queue, engine, capacity, target).dispatch(inOrder, approval);
  const proven = issues.flatMap(({ result }) => (result?.outcome === "proven" && result.runId) || []);
  // The branch of an earlier run may have been removed since.
  const branches = await listOwnBranches(repository);
  for (const { result, isEarlier } of issues)
    if (isEarlier && result?.branch && !branches.has(result.branch)) result.branch = null;
  const listed: ListedIssue[] = issues.flatMap(({ ref, result }) => (result ? { ref, ...result } : []));
  for (const { at, ref, loaded } of queue.done)
    listed.splice(at, 0, { ref, ...emptyResult("not-ready", loaded.issue.title ?? "", [], []), outcome: "done" });
  return {
    land: await commandToLandHere(proven, repository),
    issues: listed,
    ...capacity.budget.spent,
    costIsEstimate: issues.some(({ result, isEarlier }) => !isEarlier && result?.costIsEstimate),
  };
}

/** Runs the issues that are ready, skips those that are proven, and goes on with those that were cut short. */
export function backlogRun(
  options: BacklogRunOptions,
  context: Context,
  onChange?: Queue["onChange"],
): Promise<BacklogResult> {
  return inRepository(context, async (repository) => {
    refuseSelfApproval(repository);
    const queue: Queue = {
      issues: [],
      done: [],
      options,
      settings: readSettings(repository),
      repository,
      context,
      onChange,
    };
    // A flag that is wrong is wrong for every issue.
    workerFor(options, queue.settings, context);
    sandboxFrom(options, queue.settings, repository, context);
    const target = options.pr ? await findTarget(options, repository, context) : undefined;
    // Every job listens for Ctrl-C.
    if (context.signal) setMaxListeners(0, context.signal);
    const engine = await openEngine(options, repository, context);
    try {
      return await runQueue(queue, engine, target);
    } finally {
      for (const { hold } of queue.issues) hold?.release();
      await engine.close();
    }
  });
}
