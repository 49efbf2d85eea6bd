// Makes a commit of the checkout as it stands. No branch holds it, and the index, the branch and the stash stay as they are.
import { lstatSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Contract } from "../../../core/contract/contract.ts";
import { isInside, joinPath } from "../../../core/contract/paths.ts";
import { firstOf, plainText } from "../../../core/findings/text.ts";
import { type Context, warn } from "../../../engine/context.ts";
import { keptOutOf } from "../../../engine/work-tree/not-work.ts";
import { changesInCheckout } from "../../../engine/work-tree/user-checkout.ts";
import { fromEach, matches } from "../../../languages/table.ts";
import type { BaseAnalysis } from "../../../proof/base-analysis.ts";
import { buildFolders } from "../../../proof/gates/setup.ts";
import { realPath } from "../../../system/checkout-paths.ts";
import { pathFrom, remove } from "../../../system/files.ts";
import { git, gitList } from "../../../system/git/git.ts";
import { identityNamed, type Repository, type Revision } from "../../../system/git/repository.ts";
import { editsInSubmodules } from "../../../system/git/submodules.ts";
import { type Change, commitTree, editTree } from "../../../system/git/trees.ts";
import { temporaryFolder } from "../../../system/temporary.ts";
import { checkMessages } from "./words.ts";

/** A folder of source may be called `coverage` too, and holds none of these. */
const REPORT = /(?:^|\/)(?:lcov\.info|index\.html|clover\.xml|coverage[^/]*\.(?:json|xml))$/;

export interface UncommittedWork {
  /** Against `HEAD`. */
  changes: Change[];
  strandedEdits: string[];
}

/** Untracked folders that nobody thought to ignore, and that are nobody's work: environments, caches, other repositories. */
async function strayFolders(repository: Repository, context: Context): Promise<string[]> {
  const listing = ["ls-files", "-z", "--others", "--exclude-standard"];
  const [top, all] = await Promise.all([
    gitList(repository, [...listing, "--directory"]),
    gitList(repository, listing),
  ]);
  const isMade = (folder: string): boolean =>
    (matches("caches", folder) && all.some((path) => path.startsWith(folder) && REPORT.test(path))) ||
    fromEach("isolation").some(({ copies }) => copies?.(join(repository.root, folder)));
  const made = top.filter((path) => path.endsWith("/") && isMade(path));
  // In the full list, git gives a folder only where that is a repository of its own.
  const nested = all.filter((path) => path.endsWith("/") && !made.some((folder) => path.startsWith(folder)));
  if (nested.length > 0)
    warn(context, { rule: "uncommitted", ...checkMessages[context.lang].nestedLeftOut(plainText(firstOf(nested))) });
  return [...made, ...nested].map((folder) => joinPath(folder));
}

/** No commit would hold these edits either, but the user's own run of the tests sees them. */
async function warnOfOverlooked(repository: Repository, context: Context): Promise<void> {
  // A tag in lower case is for `assume-unchanged`, and S is for `skip-worktree`.
  const marked = (await gitList(repository, ["ls-files", "-z", "-v", "--stage"])).flatMap((row) => {
    const [, oid, path] = /^[a-zS] 100\d+ (\w+) 0\t(.+)$/.exec(row) ?? [];
    return path && lstatSync(join(repository.root, path), { throwIfNoEntry: false })?.isFile() ? { oid, path } : [];
  });
  if (marked.length === 0) return;
  const input = marked.map(({ path }) => `./${path}\n`).join("");
  const now = (await git(repository, ["hash-object", "--stdin-paths"], { input })).split("\n");
  const edited = marked.flatMap(({ oid, path }, at) => (now[at] === oid ? [] : path));
  if (edited.length > 0)
    warn(context, { rule: "uncommitted", ...checkMessages[context.lang].overlooked(plainText(firstOf(edited))) });
}

/** `inputs` are the files that the check was given, which say what the work is and are no part of it. */
export async function uncommittedWork(
  {
    head,
    contract,
    baseAnalysis,
    inputs,
  }: { head: Revision; contract: Contract; baseAnalysis: BaseAnalysis; inputs: string[] },
  repository: Repository,
  context: Context,
): Promise<UncommittedWork> {
  const given = inputs.map((path) => pathFrom(repository.root, realPath(resolve(realpathSync(context.cwd), path))));
  const ignored = [
    ...keptOutOf(contract),
    ...buildFolders(baseAnalysis.files.paths),
    ...given.filter(isInside),
    ...(await strayFolders(repository, context)),
  ];
  const [changes, strandedEdits] = await Promise.all([
    changesInCheckout(repository, head.commit, ignored),
    editsInSubmodules(repository, repository, head.commit),
    warnOfOverlooked(repository, context),
  ]);
  return { changes, strandedEdits };
}

/** It takes its date from `HEAD`, so the same files always make the same commit. */
export async function commitOf(
  changes: readonly Change[],
  head: Revision,
  parents: readonly string[],
  repository: Repository,
): Promise<Revision> {
  if (changes.length === 0 && parents.length === 1) return head;
  const scratch = temporaryFolder("index");
  try {
    const edits = new Map(changes.map(({ path, after }) => [path, after]));
    const tree = await editTree(repository, head.tree, edits, join(scratch, "index"));
    const date = `@${await git(repository, ["log", "-1", "--no-show-signature", "--format=%ct", head.commit])} +0000`;
    const identity = { ...identityNamed(), GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    return await commitTree(repository, { tree, parent: parents, message: "Uncommitted changes", identity });
  } finally {
    remove(scratch);
  }
}
