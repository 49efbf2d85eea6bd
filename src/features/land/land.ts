import { approveCommands, refuseSelfApproval } from "../../commands/consent.ts";
import { helpMessages } from "../../commands/words/help.ts";
import { InputError } from "../../core/findings/errors.ts";
import { plainText } from "../../core/findings/text.ts";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import { addCost, type Cost, NOTHING_SPENT, totalOf } from "../../engine/core/budget.ts";
import type { MergeStates } from "../../engine/landing/merge-state.ts";
import { failureOf } from "../../engine/results/failure.ts";
import { findRun, listRuns, reopening, type StoredRun } from "../../engine/store/runs.ts";
import { allLandable, inLandingOrder, isProven, unmergedAmong } from "./choose.ts";
import { type Landing, landRun, type MergeQueue } from "./land-run.ts";
import type { LandOptions } from "./options.ts";
import { describeLanding } from "./proposal.ts";
import { branchToMove, mergeStatesOn } from "./users-branch.ts";
import { landMessages } from "./words.ts";

export type LandedRun = Landing & { runId: string; title: string; branch: string | null };

/** The cost is what this command spent. */
export interface LandResult extends Required<Cost> {
  /** The branch that was landed on. */
  branch: string;
  runs: LandedRun[];
}

async function chosenRuns(merges: MergeStates, { options, repository, context }: MergeQueue): Promise<StoredRun[]> {
  const words = landMessages[context.lang];
  const named = (options.runs ?? []).map((name) => findRun(repository, name));
  const check = named.find(({ state }) => state.start.subject);
  if (check) throw new InputError("not-landable", words.isCheck(check.id));
  if (named.length > 0) return inLandingOrder(named);
  for (const { code, problem } of listRuns(repository).damaged) warn(context, { rule: code, ...problem });
  const { runs, passedOver } = await allLandable(merges, repository);
  const newest = options.all ? undefined : (await unmergedAmong(runs, merges)).at(-1);
  if (newest) return [newest];
  for (const advice of passedOver.values()) warn(context, { rule: "passed-over", ...advice });
  return options.all ? inLandingOrder(runs) : [];
}

/** Whatever goes wrong with one run, the rest go on. */
async function landOrExplain({ id }: StoredRun, queue: MergeQueue): Promise<Landing> {
  const { repository, context } = queue;
  const stopped: Landing = { outcome: "interrupted", commit: null, reason: landMessages[context.lang].stopped };
  if (context.signal?.aborted) return stopped;
  try {
    return await reopening(repository, id, (journal, places) => landRun(journal, places, queue));
  } catch (thrown) {
    if (context.signal?.aborted) return stopped;
    const error = failureOf(thrown, context.lang);
    const reason = { message: error.message, fix: error.fix };
    return { ...stopped, ...(error.code === "run-is-active" && { outcome: "running" }), reason, error };
  }
}

/** One that only lacks the work under it has not been tried. */
async function hasFailed(run: StoredRun, { outcome }: Landing, { branch, repository }: MergeQueue): Promise<boolean> {
  if (outcome !== "blocked") return outcome !== "landed" && outcome !== "merged";
  const merges = await mergeStatesOn(branch, repository);
  return (await merges.awaitedBy(run)).length + (await merges.discardedUnder(run)).length === 0;
}

/** A merge queue: each run is put on the branch's tip, proven there, and fast-forwarded to. */
export function land(options: LandOptions, context: Context, onEnd?: (run: LandedRun) => void): Promise<LandResult> {
  return inRepository(context, async (repository) => {
    const words = landMessages[context.lang];
    if (options.all && options.runs?.length)
      throw new InputError("usage", helpMessages[context.lang].eitherOr("<run>", "--all"));
    refuseSelfApproval(repository);
    const branch = await branchToMove(repository);
    let spent = NOTHING_SPENT;
    const onProgress: Context["onProgress"] = (progress) => {
      if (progress.type === "recorded" && "costUsd" in progress.event) spent = addCost(spent, progress.event);
      context.onProgress?.(progress);
    };
    const queue: MergeQueue = { branch, options, failed: new Set(), repository, context: { ...context, onProgress } };
    const merges = await mergeStatesOn(branch, repository);
    const chosen = await chosenRuns(merges, queue);
    const due = (await unmergedAmong(chosen, merges)).filter(({ state }) => isProven(state));
    if (due.length > 0) {
      const asking = { approve: words.approve(plainText(branch)), needsYes: words.needsYes };
      await approveCommands(await describeLanding(due, merges, queue), options, repository, context, asking);
    }
    const runs: LandedRun[] = [];
    for (const run of chosen) {
      const { start, contract, published } = run.state;
      // A run that has been proven since, or whose work has left the branch, had no yes.
      const landing = await landOrExplain(run, { ...queue, isApproved: due.includes(run) });
      if (await hasFailed(run, landing, queue)) queue.failed.add(run.id);
      const landed = {
        runId: run.id,
        ...landing,
        title: start.plan?.title ?? contract.title,
        branch: published?.branch ?? null,
      };
      runs.push(landed);
      onEnd?.(landed);
    }
    return { branch, runs, ...totalOf(spent) };
  });
}
