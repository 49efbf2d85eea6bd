// A conversation works in the user's own checkout. It is read through a copy of the index, and never written.
import { createHash } from "node:crypto";
import { cpSync, existsSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Contract } from "../../core/contract/contract.ts";
import { isUnder } from "../../core/contract/paths.ts";
import { scopeMatcher } from "../../core/contract/scope.ts";
import { remove } from "../../system/files.ts";
import { askGit, type GitPlace, git, gitFailure, gitList, tryGit } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { editsInSubmodules } from "../../system/git/submodules.ts";
import { type Change, diffTrees } from "../../system/git/trees.ts";
import { temporaryFolder } from "../../system/temporary.ts";
import { ignoreLines, keptOutOf, writeExcludes } from "./not-work.ts";

/** The object id, or inside a submodule the stamp, of each file that was uncommitted when a conversation was armed. Null is a deletion. */
export type UncommittedFiles = Readonly<Record<string, string | null>>;

/**
 * Makes git notice files that were written outside a sparse checkout. It would by itself, had we not turned
 * `core.sparseCheckout` off.
 */
async function noticeOutsideSparse(place: GitPlace): Promise<void> {
  const values = await askGit(place, ["config", "--type=bool", "--get-all", "core.sparseCheckout"]);
  // The last value is ours. In a full checkout, only the user marks a file to be skipped.
  if (values?.split("\n").at(-2) !== "true") return;
  const skipped = (await gitList(place, ["ls-files", "-z", "-t"])).filter((row) => row.startsWith("S "));
  const present = skipped.map((row) => row.slice(2)).filter((path) => existsSync(join(place.root, path)));
  await git(place, ["update-index", "--no-skip-worktree", "-z", "--stdin"], { input: present.join("\0") });
}

/** How the checkout differs from a commit. */
export async function changesInCheckout(
  repository: Repository,
  commit: string,
  ignored: readonly string[] = [],
): Promise<Change[]> {
  const scratch = temporaryFolder("index");
  const [index, excludes] = [join(scratch, "index"), join(scratch, "excludes")];
  try {
    const own = await git(repository, ["rev-parse", "--path-format=absolute", "--git-path", "index"]);
    // The copy keeps the index's time, or git would miss a file that changed in the second when the index was written.
    // See https://git-scm.com/docs/racy-git
    if (existsSync(own)) cpSync(own, index, { preserveTimestamps: true });
    await writeExcludes(repository, excludes, ignoreLines(ignored));
    const place = { ...repository, env: { ...repository.env, GIT_INDEX_FILE: index } };
    if (existsSync(join(dirname(own), "info", "sparse-checkout"))) await noticeOutsideSparse(place);
    const settings = ["-c", `core.excludesFile=${excludes}`];
    const { ok, stderr } = await tryGit(place, [...settings, "add", "--all", "--ignore-errors"]);
    if (!ok && /^fatal:/m.test(stderr)) throw gitFailure(place, "add", stderr);
    return await diffTrees(repository, commit, await git(place, [...settings, "write-tree"]));
  } finally {
    remove(scratch);
  }
}

/** The uncommitted files inside submodules, each with a stamp that changes when it is written. */
export async function foundInSubmodules(repository: Repository, commit: string): Promise<UncommittedFiles> {
  const stampOf = (path: string): string | null => {
    const stats = lstatSync(join(repository.root, path), { throwIfNoEntry: false });
    return stats ? createHash("sha1").update(`${stats.size} ${stats.mtimeMs}`).digest("hex") : null;
  };
  const paths = await editsInSubmodules(repository, repository, commit);
  return Object.fromEntries(paths.map((path) => [path, stampOf(path)]));
}

/** What the conversation has changed inside submodules. No snapshot can hold it, so the check has to name it. */
export async function strandedInCheckout(
  repository: Repository,
  commit: string,
  found: UncommittedFiles,
): Promise<string[]> {
  const now = Object.entries(await foundInSubmodules(repository, commit));
  return now.flatMap(([path, stamp]) => (found[path] === stamp ? [] : path));
}

export function foundIn(changes: readonly Change[]): UncommittedFiles {
  return Object.fromEntries(changes.map(({ path, after }) => [path, after?.oid ?? null]));
}

/**
 * What the user had lying there, and nobody has touched since, is not the work. It would be published, or held against
 * the agent, which would then undo it. Only the contract's scope takes it in; with none, tracked files do count.
 */
export function workAmong(changes: readonly Change[], found: UncommittedFiles, contract: Contract): Change[] {
  const [inScope, keptOut] = [scopeMatcher(contract), keptOutOf(contract)];
  return changes.filter(({ path, before, after }) => {
    if (keptOut.some((kept) => isUnder(path, kept))) return false;
    const isAsFound = Object.hasOwn(found, path) && found[path] === (after?.oid ?? null);
    return !isAsFound || (contract.scope.length > 0 ? inScope(path) : before !== undefined);
  });
}
