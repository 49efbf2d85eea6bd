import { existsSync } from "node:fs";
import { KnownError } from "../../core/findings/errors.ts";
import { type Context, inRepository } from "../../engine/context.ts";
import type { Outcome } from "../../engine/core/events.ts";
import { withoutLanding } from "../../engine/core/rebase.ts";
import { forgetKeptCheckouts } from "../../engine/kept/lend.ts";
import { keepCleanedWork } from "../../engine/landing/cleaned-work.ts";
import { type MergeStates, unlessKnown } from "../../engine/landing/merge-state.ts";
import { discard, logFolder } from "../../engine/store/places.ts";
import { listRuns, reopening, type StoredRun } from "../../engine/store/runs.ts";
import { discardWorkTree, type KeptWorkTree, keptSetAside } from "../../engine/work-tree/unkept-work.ts";
import { isDiskFull } from "../../system/files.ts";
import { deleteBranch, isCheckedOut, isMerged, tipOf } from "../../system/git/branches.ts";
import type { Repository } from "../../system/git/repository.ts";
import { mergeStatesHere } from "./merges-here.ts";

export interface Cleaned {
  /** The checkouts in which `check` kept its set-up and the base's result. */
  forgotten: string[];
  removed: { runId: string; folders: string[]; branch: string | null }[];
  kept: {
    runId: string;
    branch: string | null;
    reason: "running" | "unfinished" | "unmerged" | "checked-out";
    /** The work trees that were kept because they hold the only copy of something. */
    workTrees?: KeptWorkTree[];
  }[];
}

/** These wait for a person to go on with them. */
const UNFINISHED: readonly Outcome[] = ["interrupted", "agent-error", "blocked", "needs-review"];

/** As `status` has it, or else another branch of the user's has the commit. A detached `HEAD` keeps nothing. */
async function isSafelyMerged(
  repository: Repository,
  run: StoredRun,
  commit: string,
  merges: MergeStates | undefined,
): Promise<boolean> {
  if (await isMerged(repository, commit)) return true;
  if (!merges || !(await merges.isMerged(run).catch(unlessKnown))) return false;
  return isMerged(repository, merges.tip.commit);
}

async function cleanRun(
  repository: Repository,
  run: StoredRun,
  merges: MergeStates | undefined,
  cleaned: Cleaned,
): Promise<void> {
  const { id: runId, state, places } = run;
  const { start, ending, published, head } = state;
  const branch = published?.branch ?? null;
  const tip = merges ? merges.branchOf(run)?.commit : branch === null ? undefined : await tipOf(repository, branch);
  const isAllMerged = branch === null || (await isSafelyMerged(repository, run, tip ?? head.commit, merges));
  // The user may have merged the run's work, and gone on committing on its branch.
  const isHeadMerged = isAllMerged || (await isMerged(repository, head.commit));
  const wasTaken = isHeadMerged && head.commit !== start.base.commit && ending?.outcome !== "interrupted";
  if (!ending || (UNFINISHED.includes(ending.outcome) && !wasTaken)) {
    cleaned.kept.push({ runId, branch, reason: "unfinished" });
    return;
  }
  const present = [places.cleanCheckout, places.work, logFolder(places)].filter(existsSync);
  const kept = await discardWorkTree(repository, places, state);
  discard(repository, [places.cleanCheckout, ...(wasTaken ? [logFolder(places)] : [])]);
  const folders = present.filter((folder) => !existsSync(folder));
  const isDue = isAllMerged && branch !== null && tip !== undefined;
  const isInUse = isDue && (await isCheckedOut(repository, branch));
  const isGone =
    isDue &&
    !isInUse &&
    (await keepCleanedWork(repository, runId, tip)) &&
    (await deleteBranch(repository, branch, tip));
  if (folders.length > 0 || isGone) cleaned.removed.push({ runId, folders, branch: isGone ? branch : null });

  const workTrees = [...keptSetAside(repository, places), ...(kept ? [kept] : [])];
  const unmerged = tip !== undefined && !isAllMerged ? branch : null;
  if (unmerged !== null || workTrees.length > 0)
    cleaned.kept.push({ runId, branch: unmerged, reason: "unmerged", ...(workTrees.length > 0 && { workTrees }) });
  if (isInUse) cleaned.kept.push({ runId, branch, reason: "checked-out" });
}

/** Removes the work trees of finished runs, and the logs and branches of merged ones. Journals and proofs stay. */
export function clean(context: Context): Promise<Cleaned> {
  return inRepository(context, async (repository) => {
    const cleaned: Cleaned = { removed: [], kept: [], forgotten: await forgetKeptCheckouts(repository) };
    const { runs } = listRuns(repository);
    const merges = await mergeStatesHere(repository, runs);
    for (const run of runs) {
      const { id, state } = run;
      await reopening(repository, id, ({ state: latest }) =>
        cleanRun(repository, { ...run, latest, state: withoutLanding(latest) }, merges, cleaned),
      ).catch(async (error) => {
        if (error instanceof KnownError && error.code === "run-is-active")
          cleaned.kept.push({ runId: id, branch: state.published?.branch ?? null, reason: "running" });
        // A full disk has no room for the lock, and is when this command is wanted most.
        else if (isDiskFull(error)) await cleanRun(repository, run, merges, cleaned);
        else throw error;
      });
    }
    return cleaned;
  });
}
