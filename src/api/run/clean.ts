import { existsSync } from "node:fs";
import type { Outcome } from "../../engine/core/events.ts";
import type { RunState } from "../../engine/core/state.ts";
import { discard, logFolder, type RunPlaces } from "../../engine/places.ts";
import { listRuns, reopening } from "../../engine/runs.ts";
import { hasUnkeptWork } from "../../engine/unkept-work.ts";
import { isDiskFull } from "../../system/files.ts";
import { deleteBranch, tipOf } from "../../system/git/branches.ts";
import { isAncestor, type Repository } from "../../system/git/repository.ts";
import { type Context, inRepository } from "../context.ts";

export interface Cleaned {
  removed: { runId: string; folders: string[]; branch: string | null }[];
  kept: { runId: string; branch: string | null; reason: "running" | "unfinished" | "unmerged" }[];
}

/** These wait for a person to go on with them. */
const UNFINISHED: readonly Outcome[] = ["interrupted", "agent-error", "blocked", "needs-review"];

async function cleanRun(repository: Repository, state: RunState, places: RunPlaces, cleaned: Cleaned): Promise<void> {
  const { start, ending, published, head } = state;
  const [runId, branch] = [start.runId, published?.branch ?? null];
  const tip = branch === null ? undefined : await tipOf(repository, branch);
  const isMerged = branch === null || (await isAncestor(repository, tip ?? head.commit, "HEAD"));
  const wasTaken = isMerged && head.commit !== start.base.commit && ending?.outcome !== "interrupted";
  if (!ending || (UNFINISHED.includes(ending.outcome) && !wasTaken)) {
    cleaned.kept.push({ runId, branch, reason: "unfinished" });
    return;
  }
  // The work tree goes only when all that is in it is in a branch too.
  const isSafe = (isMerged || tip !== undefined) && !(await hasUnkeptWork(repository, places));
  const folders = [places.bench, ...(isSafe ? [places.work] : []), ...(wasTaken ? [logFolder(places)] : [])].filter(
    existsSync,
  );
  discard(repository, folders);
  const isGone = isMerged && branch !== null && tip === head.commit && (await deleteBranch(repository, branch, tip));
  if (folders.length > 0 || isGone) cleaned.removed.push({ runId, folders, branch: isGone ? branch : null });
  if ((!isMerged && tip !== undefined) || (!isSafe && existsSync(places.work)))
    cleaned.kept.push({ runId, branch, reason: "unmerged" });
}

/** Removes the work trees of finished runs, and the logs and branches of merged ones. Journals and proofs stay. */
export function clean(context: Context): Promise<Cleaned> {
  return inRepository(context, async (repository) => {
    const cleaned: Cleaned = { removed: [], kept: [] };
    for (const { id, holder, state, places } of listRuns(repository).runs) {
      if (holder !== undefined)
        cleaned.kept.push({ runId: id, branch: state.published?.branch ?? null, reason: "running" });
      else {
        await reopening(repository, id, (journal) => cleanRun(repository, journal.state, places, cleaned)).catch(
          (error) => {
            // A full disk has no room for the lock, and is when this command is wanted most.
            if (!isDiskFull(error)) throw error;
            return cleanRun(repository, state, places, cleaned);
          },
        );
      }
    }
    return cleaned;
  });
}
