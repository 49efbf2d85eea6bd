import { MergeStates } from "../../engine/landing/merge-state.ts";
import { listRuns, type StoredRun } from "../../engine/store/runs.ts";
import { currentBranch, isOwnBranch } from "../../system/git/branches.ts";
import { findRevision, type Repository } from "../../system/git/repository.ts";
import { defaultBranchRef } from "./check/base.ts";

/** What counts as merged. While the user looks at a run's branch or at an old commit, the default branch counts. */
export async function mergeStatesHere(
  repository: Repository,
  runs: readonly StoredRun[] = listRuns(repository).runs,
): Promise<MergeStates | undefined> {
  const branch = await currentBranch(repository);
  const isAway = branch === undefined || isOwnBranch(branch);
  const tip = await findRevision(repository, (isAway && (await defaultBranchRef(repository))) || "HEAD");
  return tip && MergeStates.at(repository, runs, tip);
}
