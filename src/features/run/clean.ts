import { existsSync } from "node:fs";
import { KnownError } from "../../core/findings/errors.ts";
import { type Context, inRepository } from "../../engine/context.ts";
import type { Outcome } from "../../engine/core/events.ts";
import { withoutLanding } from "../../engine/core/rebase.ts";
import type { RunState } from "../../engine/core/state.ts";
import { forgetKeptCheckouts } from "../../engine/kept/lend.ts";
import { discard, logFolder, type RunPlaces } from "../../engine/store/places.ts";
import { listRuns, reopening } from "../../engine/store/runs.ts";
import { discardWorkTree, type KeptWorkTree, keptSetAside } from "../../engine/work-tree/unkept-work.ts";
import { isDiskFull } from "../../system/files.ts";
import { deleteBranch, isMerged, tipOf } from "../../system/git/branches.ts";
import type { Repository } from "../../system/git/repository.ts";

export interface Cleaned {
  /** The checkouts in which `check` kept its set-up and the base's result. */
  forgotten: string[];
  removed: { runId: string; folders: string[]; branch: string | null }[];
  kept: {
    runId: string;
    branch: string | null;
    reason: "running" | "unfinished" | "unmerged";
    /** The work trees that were kept because they hold the only copy of something. */
    workTrees?: KeptWorkTree[];
  }[];
}

/** These wait for a person to go on with them. */
const UNFINISHED: readonly Outcome[] = ["interrupted", "agent-error", "blocked", "needs-review"];

async function cleanRun(repository: Repository, state: RunState, places: RunPlaces, cleaned: Cleaned): Promise<void> {
  const { start, ending, published, head } = state;
  const [runId, branch] = [start.runId, published?.branch ?? null];
  const tip = branch === null ? undefined : await tipOf(repository, branch);
  const isHeadMerged = branch === null || (await isMerged(repository, head.commit));
  const isTipMerged = tip === undefined || tip === head.commit ? isHeadMerged : await isMerged(repository, tip);
  const wasTaken = isHeadMerged && head.commit !== start.base.commit && ending?.outcome !== "interrupted";
  if (!ending || (UNFINISHED.includes(ending.outcome) && !wasTaken)) {
    cleaned.kept.push({ runId, branch, reason: "unfinished" });
    return;
  }
  const present = [places.cleanCheckout, places.work, logFolder(places)].filter(existsSync);
  const kept = await discardWorkTree(repository, places, state);
  discard(repository, [places.cleanCheckout, ...(wasTaken ? [logFolder(places)] : [])]);
  const folders = present.filter((folder) => !existsSync(folder));
  const isGone =
    isHeadMerged && branch !== null && tip === head.commit && (await deleteBranch(repository, branch, tip));
  if (folders.length > 0 || isGone) cleaned.removed.push({ runId, folders, branch: isGone ? branch : null });

  const workTrees = [...keptSetAside(repository, places), ...(kept ? [kept] : [])];
  const unmerged = tip !== undefined && !isTipMerged ? branch : null;
  if (unmerged !== null || workTrees.length > 0)
    cleaned.kept.push({ runId, branch: unmerged, reason: "unmerged", ...(workTrees.length > 0 && { workTrees }) });
}

/** Removes the work trees of finished runs, and the logs and branches of merged ones. Journals and proofs stay. */
export function clean(context: Context): Promise<Cleaned> {
  return inRepository(context, async (repository) => {
    const cleaned: Cleaned = { removed: [], kept: [], forgotten: await forgetKeptCheckouts(repository) };
    for (const { id, state, places } of listRuns(repository).runs) {
      await reopening(repository, id, (journal) =>
        cleanRun(repository, withoutLanding(journal.state), places, cleaned),
      ).catch(async (error) => {
        if (error instanceof KnownError && error.code === "run-is-active")
          cleaned.kept.push({ runId: id, branch: state.published?.branch ?? null, reason: "running" });
        // A full disk has no room for the lock, and is when this command is wanted most.
        else if (isDiskFull(error)) await cleanRun(repository, state, places, cleaned);
        else throw error;
      });
    }
    return cleaned;
  });
}
