// A work tree is a repository of its own. This finds what only its commits, stashes and index hold.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type GitPlace, git, gitList } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { SUBMODULE_MODE } from "../../system/git/trees.ts";

/** What the last snapshot took in. */
export interface Snapshot {
  takenAt: number;
  /** The files that it changes. An earlier version of one of them is a draft, and no work of its own. */
  paths: ReadonlySet<string>;
}

type Blob = { oid: string; path: string };

const linesOf = (text: string): string[] => text.split("\n").filter(Boolean);
const inputOf = (lines: readonly string[]): { input: string } => ({ input: lines.map((one) => `${one}\n`).join("") });

/** Pins git to this very folder. If the folder's `.git` is damaged, git would otherwise use a repository further up. */
export function ownGit(repository: Repository, root: string): GitPlace {
  return { ...repository, root, env: { ...repository.env, GIT_DIR: join(root, ".git"), GIT_WORK_TREE: root } };
}

async function lackedBy(place: GitPlace, oids: readonly string[]): Promise<Set<string>> {
  // Without this variable, a partial clone would ask its remote for each missing object.
  const options = { ...inputOf(oids), env: { GIT_NO_LAZY_FETCH: "1" } };
  const rows = linesOf(await git(place, ["cat-file", "--batch-check=%(objectname)"], options));
  return new Set(rows.flatMap((row) => /^(\w+) missing$/.exec(row)?.[1] ?? []));
}

async function blobsOf(place: GitPlace, commits: readonly string[]): Promise<Blob[]> {
  const args = [
    "diff-tree",
    "--stdin",
    "-r",
    "-m",
    "-z",
    "--root",
    "--no-renames",
    "--no-commit-id",
    "--diff-filter=d",
  ];
  const changes = (await git(place, args, inputOf(commits))).matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]*)\0/g);
  return [...changes].flatMap(([, mode, oid = "", path = ""]) => (mode === SUBMODULE_MODE ? [] : { oid, path }));
}

async function stagedIn(place: GitPlace): Promise<Blob[]> {
  return (await gitList(place, ["ls-files", "-z", "--stage"])).flatMap((row) => {
    const [mode, oid = ""] = row.split(" ");
    return mode === SUBMODULE_MODE ? [] : { oid, path: row.slice(row.indexOf("\t") + 1) };
  });
}

/** Names the refs, and the files in commits or the index, that the user's repository has no copy of. */
export async function unkeptHistory(repository: Repository, root: string, snapshot: Snapshot): Promise<string[]> {
  const gitDir = join(root, ".git");
  if (!existsSync(gitDir)) return [];
  const linked = join(gitDir, "worktrees");
  if (existsSync(linked) && readdirSync(linked).length > 0) return [".git/worktrees"];
  const place = ownGit(repository, root);
  const isNewer = (file: string): boolean =>
    (statSync(join(gitDir, file), { throwIfNoEntry: false })?.mtimeMs ?? 0) > snapshot.takenAt;

  // Most refs are copies of the user's. Git may have pruned the commit of one since, and there is then nothing to lose.
  const refs = linesOf(await git(place, ["rev-parse", "--symbolic", "--all"]));
  const oids = linesOf(await git(place, ["rev-parse", "--all"]));
  const head = await git(place, ["rev-parse", "HEAD"]);
  const [own, pruned] = [await lackedBy(repository, [head, ...oids]), await lackedBy(place, [head, ...oids])];
  const commitsOf = async (...tips: string[]): Promise<string[]> => {
    const all = linesOf(await git(place, ["rev-list", "--ignore-missing", "--stdin", ...tips], inputOf(borrowed)));
    const lacked = await lackedBy(repository, all);
    return all.filter((commit) => lacked.has(commit));
  };
  const borrowed = [head, ...oids].filter((oid) => !own.has(oid)).map((oid) => `^${oid}`);
  const line = await commitsOf(head);
  const aside = refs.filter((_, at) => {
    const oid = oids[at] ?? "";
    return own.has(oid) && !pruned.has(oid) && !line.includes(oid);
  });

  // Whoever moved HEAD after the last turn was not the agent. None of their commits is a draft.
  const isMoved = isNewer("logs/HEAD");
  const committed = await blobsOf(place, await commitsOf(head, "--reflog"));
  const blobs = [
    ...committed.filter(({ path }) => isMoved || !snapshot.paths.has(path)),
    ...(await stagedIn(place)).filter(({ path }) => !snapshot.paths.has(path) || isNewer("index")),
  ];
  const lacked = await lackedBy(
    repository,
    blobs.map(({ oid }) => oid),
  );
  const gone = await lackedBy(place, [...lacked]);
  return [...aside, ...blobs.filter(({ oid }) => lacked.has(oid) && !gone.has(oid)).map(({ path }) => path)];
}
