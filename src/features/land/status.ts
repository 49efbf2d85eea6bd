import { existsSync } from "node:fs";
import { KnownError } from "../../core/findings/errors.ts";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import type { MergeState, MergeStates } from "../../engine/landing/merge-state.ts";
import { withSource } from "../../engine/results/changed-code.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import { findRun, listRuns, resultOfStored, type StoredRun } from "../../engine/store/runs.ts";
import { isMerged } from "../../system/git/branches.ts";
import type { Repository } from "../../system/git/repository.ts";
import { runPool } from "../../system/pool.ts";
import { allLandable, commandToLand } from "./choose.ts";
import { nextAfterLanding, nextOf } from "./next.ts";
import { mergeStatesHere } from "./users-branch.ts";

export interface RunStatus extends RunResult {
  startedAt: string;
  updatedAt: string;
  merge: MergeState | null;
  /** What a landing that did not succeed came to. */
  landing: RunResult["outcome"] | null;
  next: string[];
}

/** Each look at a run only waits for git. */
const AT_A_TIME = 4;

async function nextFor(run: StoredRun, status: Omit<RunStatus, "next">, repository: Repository): Promise<string[]> {
  const { id, latest, places, holder, state } = run;
  const { merge, outcome, landing } = status;
  if (merge === "merged")
    return [(await isMerged(repository, state.head.commit)) ? "donewhen clean" : `donewhen discard ${id}`];
  if (holder !== undefined || (outcome === "proven" && (merge === null || state.start.conversation))) return [];
  return landing ? nextAfterLanding(resultOf(latest, places, false), repository.lang) : nextOf(status, repository.lang);
}

/** `clean`, or the user, may have removed a run's branch and logs since. */
async function statusOf(run: StoredRun, merges: MergeStates | undefined, repository: Repository): Promise<RunStatus> {
  const { id, startedAt, updatedAt, latest, places, holder } = run;
  const result = resultOfStored(run, repository);
  const branch = merges?.branchOf(run)?.name ?? null;
  // A git that is too old to merge without a checkout can still list the runs.
  const merge = merges && branch !== null ? await merges.of(run).catch(unlessKnown) : null;
  const logs = result.logs !== null && existsSync(result.logs) ? result.logs : null;
  const isLanding = latest.beforeLanding !== undefined && merge !== "merged";
  const landing = isLanding ? resultOf(latest, places, holder !== undefined).outcome : null;
  const status = { ...result, runId: id, branch, logs, startedAt, updatedAt, merge, landing };
  return { ...status, next: await nextFor(run, status, repository) };
}

function unlessKnown(error: unknown): null {
  if (error instanceof KnownError) return null;
  throw error;
}

export async function commandToLandHere(runIds: readonly string[], repository: Repository): Promise<string | null> {
  const merges = runIds.length > 0 ? await mergeStatesHere(repository) : undefined;
  return merges ? commandToLand(runIds, merges, repository).catch(unlessKnown) : null;
}

/** The command that lands whatever is ready, and has not been tried in vain. */
async function landCommand(statuses: RunStatus[], merges: MergeStates, repository: Repository): Promise<string | null> {
  const ready = statuses.filter(({ next: [first] }) => first?.startsWith("donewhen land"));
  const { runs } = await allLandable(merges, repository);
  const ids = runs.map(({ id }) => id).filter((id) => ready.some(({ runId }) => runId === id));
  return commandToLand(ids, merges, repository);
}

/** One run, or every run of this repository, newest first. */
export function status(
  { run }: { run?: string },
  context: Context,
): Promise<{ runs: RunStatus[]; land?: string | null }> {
  return inRepository(context, async (repository) => {
    const named = run === undefined ? undefined : findRun(repository, run);
    const { runs, damaged } = listRuns(repository);
    const merges = await mergeStatesHere(repository, runs);
    if (named)
      return { runs: [await withSource(await statusOf(named, merges, repository), named.state.contract, repository)] };
    for (const { code, problem } of damaged) warn(context, { rule: code, ...problem });
    const statuses: RunStatus[] = [];
    await runPool([...runs.entries()], { jobs: AT_A_TIME }, async ([at, one]) => {
      statuses[at] = await statusOf(one, merges, repository);
    });
    return { runs: statuses, land: merges ? await landCommand(statuses, merges, repository).catch(unlessKnown) : null };
  });
}
