import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { systemMessages } from "../words.ts";
import { askGit, git, gitFailure, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

export function tipOf(repository: Repository, branch: string): Promise<string | undefined> {
  return askGit(repository, ["rev-parse", "--verify", "--quiet", `refs/heads/${branch}`]);
}

/** Our branches, with their commits. */
export async function listOwnBranches(repository: Repository): Promise<Map<string, string>> {
  const listed = await git(repository, [
    "for-each-ref",
    "--format=%(refname:lstrip=2) %(objectname)",
    "refs/heads/donewhen/",
  ]);
  return new Map([...listed.matchAll(/^(\S+) (\S+)$/gm)].map(([, name = "", commit = ""]) => [name, commit]));
}

export const isOwnBranch = (branch: string): boolean => branch.startsWith("donewhen/");

/** Undefined for a detached `HEAD`. */
export async function currentBranch(repository: Repository): Promise<string | undefined> {
  return (await askGit(repository, ["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

/** The local branches that have the commit. One that only points at another branch has nothing of its own. */
async function branchesWith(repository: Repository, commit: string): Promise<string[]> {
  const format = "--format=%(if)%(symref)%(then)%(else)%(refname:lstrip=2)%(end)";
  const names = await askGit(repository, ["for-each-ref", format, "--contains", commit, "refs/heads/"]);
  return names?.split("\n").filter(Boolean) ?? [];
}

/** The user's own branches that have the commit. */
export async function usersBranchesWith(repository: Repository, commit: string): Promise<string[]> {
  return (await branchesWith(repository, commit)).filter((branch) => !isOwnBranch(branch));
}

export async function isOnSomeBranch(repository: Repository, commit: string): Promise<boolean> {
  return (await branchesWith(repository, commit)).length > 0;
}

/**
 * Whether a branch of the user's has the commit. A detached HEAD does not count, since it moves on, nor does a branch
 * of ours, which `clean` may remove.
 */
export async function isMerged(repository: Repository, commit: string): Promise<boolean> {
  return (await usersBranchesWith(repository, commit)).length > 0;
}

/**
 * Takes the first free name of `donewhen/slug`, `donewhen/slug-2`, and so on. Git refuses a name to all but one taker.
 * The reflog names the run, so that one that died before it could note the name takes the same one again.
 */
export async function createBranch(
  repository: Repository,
  slug: string,
  commit: string,
  runId: string,
): Promise<string> {
  const note = `donewhen ${runId}`;
  for (let attempt = 1; ; attempt += 1) {
    const branch = `donewhen/${slug}${attempt > 1 ? `-${attempt}` : ""}`;
    const ref = `refs/heads/${branch}`;
    const { ok, stderr } = await tryGit(repository, ["update-ref", "--create-reflog", "-m", note, ref, commit, ""]);
    if (ok) return branch;
    if (stderr.includes("'refs/heads/donewhen' exists")) {
      throw new EnvironmentError("branch-in-the-way", systemMessages[repository.lang].branchInTheWay);
    }
    if (!/reference already exists|exists; cannot create|\.lock': File exists/.test(stderr))
      throw gitFailure(repository, "update-ref", stderr);
    const last = await askGit(repository, [
      "log",
      "--walk-reflogs",
      "-1",
      "--no-show-signature",
      "--format=%H %gs",
      ref,
      "--",
    ]);
    if (last === `${commit} ${note}`) return branch;
  }
}

/** Reads git's files and starts no process, since this is asked on every turn. */
export async function isCheckedOut(repository: Repository, branch: string): Promise<boolean> {
  const { commonDir } = repository;
  if (existsSync(join(commonDir, "reftable"))) {
    const listing = await askGit(repository, ["worktree", "list", "--porcelain"]);
    return listing?.split("\n").includes(`branch refs/heads/${branch}`) ?? false;
  }
  const linked = join(commonDir, "worktrees");
  const folders = [commonDir, ...(existsSync(linked) ? readdirSync(linked).map((name) => join(linked, name)) : [])];
  return folders
    .map((folder) => join(folder, "HEAD"))
    .some((head) => existsSync(head) && readFileSync(head, "utf8").trim() === `ref: refs/heads/${branch}`);
}

/** False, with nothing changed, when somebody has checked the branch out or moved it: it is theirs now. */
export async function moveBranch(repository: Repository, branch: string, from: string, to: string): Promise<boolean> {
  if (await isCheckedOut(repository, branch)) return (await tipOf(repository, branch)) === to;
  const { ok } = await tryGit(repository, ["update-ref", "-m", "donewhen", `refs/heads/${branch}`, to, from]);
  return ok || (await tipOf(repository, branch)) === to;
}

export async function deleteBranch(repository: Repository, branch: string, tip: string): Promise<boolean> {
  if (await isCheckedOut(repository, branch)) return false;
  return (await tryGit(repository, ["update-ref", "-d", `refs/heads/${branch}`, tip])).ok;
}
