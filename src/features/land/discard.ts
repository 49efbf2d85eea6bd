import { setTimeout as sleep } from "node:timers/promises";
import { approveCommands } from "../../commands/consent.ts";
import { type Context, inRepository } from "../../engine/context.ts";
import { forgetCleanedWork } from "../../engine/landing/cleaned-work.ts";
import { discard as discardFolders, placesOf, placesSetAside, type RunPlaces } from "../../engine/store/places.ts";
import { discardRun, endJobsOf, findRun, holding, runIdNamed } from "../../engine/store/runs.ts";
import { requestStop } from "../../engine/store/stop-request.ts";
import { deleteProofs } from "../../proof/proof-store.ts";
import { deleteBranch } from "../../system/git/branches.ts";
import { git } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { lockHolder } from "../../system/lock.ts";
import { unsetArmed } from "../run/index.ts";
import { describeLosses, type Losses, lossesOf } from "./losses.ts";
import type { DiscardOptions } from "./options.ts";
import { landMessages } from "./words.ts";

export interface Discarded {
  runId: string;
  /** Those that were removed, each with the commit that it had. */
  branches: Losses["branches"];
  /** Those that stay, since the user has checked them out or committed on them. */
  keptBranches: string[];
}

const STOP_PATIENCE_MS = 30_000;
const LOOK_EVERY_MS = 100;

async function stopRun(places: RunPlaces, { signal }: Context): Promise<void> {
  const until = Date.now() + STOP_PATIENCE_MS;
  while (lockHolder(places.records) !== undefined && Date.now() < until && !signal?.aborted) {
    requestStop(places);
    await sleep(LOOK_EVERY_MS);
  }
}

/** The records go last, so that a command which was killed can be given again. */
async function remove(runId: string, places: RunPlaces, repository: Repository): Promise<Discarded> {
  await endJobsOf(runId, repository);
  const { branches, keptBranches, unmergedCommits } = await lossesOf(runId, repository);
  unsetArmed(repository.env, runId);
  const removed: Discarded["branches"] = [];
  for (const branch of branches) {
    if (await deleteBranch(repository, branch.name, branch.commit)) removed.push(branch);
    else keptBranches.push(branch.name);
  }
  // A commit that stays on some branch keeps its proof.
  for (const commit of keptBranches.length > 0 ? [] : unmergedCommits) await deleteProofs(repository, commit);
  await forgetCleanedWork(repository, runId);
  const handovers = await git(repository, [
    "for-each-ref",
    "--format=delete %(refname)",
    `refs/donewhen/runs/${runId}-*`,
  ]);
  if (handovers) await git(repository, ["update-ref", "--stdin"], { input: `${handovers}\n` });
  discardFolders(repository, [places.cleanCheckout, ...placesSetAside(places).map(({ work }) => work)]);
  discardRun(repository, places);
  return { runId, branches: removed, keptBranches };
}

/** Removes a run in any state. One that is running is stopped first. */
export function discard(options: DiscardOptions, context: Context): Promise<Discarded> {
  return inRepository(context, async (repository) => {
    const words = landMessages[context.lang].discard;
    const runId = runIdNamed(repository, options.run) ?? findRun(repository, options.run).id;
    const shown = describeLosses(runId, await lossesOf(runId, repository), context.lang);
    await approveCommands(shown, options, repository, context, words);
    await stopRun(placesOf(repository, runId), context);
    context.signal?.throwIfAborted();
    return holding(repository, runId, (places) => remove(runId, places, repository));
  });
}
