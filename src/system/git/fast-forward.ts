// The only code that moves a branch of the user's, or writes to their files and their index.
import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { systemMessages } from "../words.ts";
import { currentBranch, isCheckedOut, tipOf } from "./branches.ts";
import { askGit, gitFailure, gitList, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";
import { type Change, diffTrees, SUBMODULE_MODE } from "./trees.ts";

export interface Move {
  branch: string;
  from: string;
  to: string;
}

export type MoveResult = "moved" | "overtaken" | { inTheWay: string[] };

/** The user's settings could make a merge squash, stash or replace an ignored file. */
const MERGE = ["merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore"];
/** An editor holds the index for a moment now and then, and so may the git of a `land` that was killed. */
const PAUSES_MS = [100, 400, 1000, 3000];

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

async function isAlreadyThere(repository: Repository, { path, after }: Change): Promise<boolean> {
  const stats = statsOf(join(repository.root, path));
  if (!after || !stats) return !after && !stats;
  return stats.isFile() && (await askGit(repository, ["hash-object", "--", path])) === after.oid;
}

/** The uncommitted edits to files that a move would write: those it would overwrite, and those that it makes as well. */
async function editsUnder(repository: Repository, { from, to }: Move): Promise<Record<"other" | "same", string[]>> {
  const staged = (commit: string): Promise<string[]> =>
    gitList(repository, ["diff-index", "-z", "--cached", "--name-only", "--no-renames", commit, "--"]);
  const [unlikeOld, unlikeNew] = [new Set(await staged(from)), new Set(await staged(to))];
  const modified = new Set(await gitList(repository, ["ls-files", "-z", "--modified"]));
  const edits: Record<"other" | "same", string[]> = { other: [], same: [] };
  for (const change of await diffTrees(repository, from, to)) {
    const { path, before, after } = change;
    if (before?.mode === SUBMODULE_MODE || after?.mode === SUBMODULE_MODE) continue;
    const isUntracked = !before && unlikeNew.has(path) && statsOf(join(repository.root, path))?.isDirectory() === false;
    if (unlikeOld.has(path) && unlikeNew.has(path)) edits.other.push(path);
    else if (modified.has(path) || isUntracked)
      edits[(await isAlreadyThere(repository, change)) ? "same" : "other"].push(path);
  }
  return edits;
}

/** The files whose uncommitted edits would keep the move from being made. `to` may be a tree. */
export async function editsInTheWay(repository: Repository, move: Move): Promise<string[]> {
  return (await currentBranch(repository)) === move.branch ? (await editsUnder(repository, move)).other : [];
}

async function attempt(repository: Repository, move: Move, reason: string): Promise<MoveResult | { said: string }> {
  const { branch, from, to } = move;
  const isOvertaken = async (): Promise<boolean> => (await tipOf(repository, branch)) !== from;
  const failed = async (said: string): ReturnType<typeof attempt> => ((await isOvertaken()) ? "overtaken" : { said });
  const edits = await editsUnder(repository, move);
  const current = await currentBranch(repository);
  if (await isOvertaken()) return "overtaken";
  if (current !== branch) {
    // A detached HEAD may be a rebase of this very branch, which would end by undoing the move.
    if (current === undefined || (await isCheckedOut(repository, branch)))
      throw new EnvironmentError("branch-left", systemMessages[repository.lang].branchLeft(branch));
    const { ok, stderr } = await tryGit(repository, ["update-ref", "-m", reason, `refs/heads/${branch}`, to, from]);
    return ok ? "moved" : failed(stderr);
  }
  if (edits.other.length > 0) return { inTheWay: edits.other };
  const options = { isInUsersCheckout: true, env: { GIT_REFLOG_ACTION: reason } };
  if (edits.same.length > 0) {
    // Git refuses any edited file, even one that is already as it should be, unless the edit is staged.
    const stage = ["update-index", "--add", "--remove", "-z", "--stdin"];
    const { ok, stderr } = await tryGit(repository, stage, { ...options, input: edits.same.join("\0") });
    if (!ok) return failed(stderr);
  }
  const { ok, stderr } = await tryGit(repository, [...MERGE, to], options);
  const named = /would (?:be overwritten|be removed|lose)/.test(stderr) ? stderr.match(/(?<=^\t).+/gm) : null;
  return ok ? "moved" : named ? { inTheWay: named } : failed(stderr);
}

/** Moves the branch if it is still at `from`, and its files if it is checked out. `reason` goes in the reflog. */
export async function fastForward(repository: Repository, move: Move, reason: string): Promise<MoveResult> {
  for (const pauses = [...PAUSES_MS]; ; await sleep(pauses.shift())) {
    const result = await attempt(repository, move, reason);
    if (typeof result === "string" || "inTheWay" in result) return result;
    const lock = /Unable to create '(.*\.lock)': File exists/.exec(result.said)?.[1];
    if (lock === undefined) throw gitFailure(repository, "merge", result.said);
    if (pauses.length === 0) throw new EnvironmentError("busy", systemMessages[repository.lang].gitIsLocked(lock));
  }
}
