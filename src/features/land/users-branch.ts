import { InputError } from "../../core/findings/errors.ts";
import { MergeStates } from "../../engine/landing/merge-state.ts";
import { listRuns } from "../../engine/store/runs.ts";
import { currentBranch, isOwnBranch } from "../../system/git/branches.ts";
import { findRevision, headOf, type Repository } from "../../system/git/repository.ts";
import { landMessages } from "./words.ts";

const UNDER_WAY = { MERGE_HEAD: "merge", CHERRY_PICK_HEAD: "cherry-pick", REVERT_HEAD: "revert" };

/** The branch that `land` moves: the one that is checked out. */
export async function branchToMove(repository: Repository): Promise<string> {
  const words = landMessages[repository.lang];
  const branch = await currentBranch(repository);
  if (branch === undefined || isOwnBranch(branch)) throw new InputError("no-branch", words.notOnUsersBranch(branch));
  await headOf(repository);
  for (const [ref, command] of Object.entries(UNDER_WAY))
    if (await findRevision(repository, ref)) throw new InputError("git-under-way", words.underWay(command));
  return branch;
}

export async function mergeStatesOn(branch: string, repository: Repository): Promise<MergeStates> {
  const tip = await findRevision(repository, `refs/heads/${branch}`);
  if (!tip) throw new InputError("no-branch", landMessages[repository.lang].branchGone(branch));
  return MergeStates.at(repository, listRuns(repository).runs, tip);
}
