// Where the work left the default branch. Nothing is fetched, so it goes by the refs that the repository has.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { askGit, git } from "../../../system/git/git.ts";
import {
  findRevision,
  identityNamed,
  identityOf,
  type Repository,
  type Revision,
  remoteUrls,
} from "../../../system/git/repository.ts";
import { checkMessages } from "./words.ts";

export interface Base extends Revision {
  /** The branch that it was found from, or the name that the user gave. */
  from: string;
}

interface Branch {
  ref: string;
  /** Undefined for a local branch. */
  remote: string | undefined;
  name: string;
  /** For a remote's `HEAD`, the ref that it points to. */
  target: string;
  /** The remote that a local branch follows. */
  follows: string;
  isCurrent: boolean;
  author: string;
}

const USUAL_NAMES = ["main", "master", "trunk"];
/** By custom, a fork calls the project's own repository this. */
const PROJECT = "upstream";

async function listBranches(repository: Repository): Promise<Branch[]> {
  const format = "--format=%(refname)%00%(symref)%00%(upstream:remotename)%00%(HEAD)%00%(authoremail)";
  const rows = await git(repository, ["for-each-ref", format, "refs/heads", "refs/remotes"]);
  return rows
    .split("\n")
    .filter(Boolean)
    .map((row) => {
      const [ref = "", target = "", follows = "", mark, author = ""] = row.split("\0");
      const [, remote, name = ""] = /^refs\/(?:heads|remotes\/([^/]+))\/(.*)/.exec(ref) ?? [];
      return { ref, remote, name, target, follows, isCurrent: mark === "*", author };
    });
}

/** A colleague's remote, or one that deploys, may hold part of the work already. */
function remotesToAsk(branches: readonly Branch[]): string[] {
  const all = [...new Set(branches.flatMap(({ remote }) => remote ?? []))];
  const followed = branches.flatMap(({ isCurrent, name, follows }) =>
    isCurrent || USUAL_NAMES.includes(name) ? follows : [],
  );
  const own = [...new Set([PROJECT, "origin", ...followed])].filter((remote) => all.includes(remote));
  return own.length > 0 ? own : all;
}

async function defaultsOfRemote(
  remote: string,
  branches: readonly Branch[],
  repository: Repository,
): Promise<Branch[]> {
  const own = branches.filter((branch) => branch.remote === remote);
  const usual = own.filter(({ name }) => USUAL_NAMES.includes(name));
  const declared = own.find(({ ref }) => ref === own.find(({ name }) => name === "HEAD")?.target);
  if (!declared || usual.includes(declared) || usual.length === 0) return declared ? [declared] : usual;
  // The HEAD of somebody's checkout is only the branch that they were on.
  const url = (await remoteUrls(repository)).get(remote) ?? "";
  return existsSync(resolve(repository.root, url, ".git")) ? usual : [declared];
}

/** With no remote to say: a usual name, else git's setting, else the branch that the repository began on. */
async function localDefaults(local: readonly Branch[], repository: Repository): Promise<string[]> {
  const present = (names: (string | undefined)[]): string[] =>
    local.flatMap(({ name }) => (names.includes(name) ? name : []));
  if (present(USUAL_NAMES).length > 0) return present(USUAL_NAMES);
  const moves = (await askGit(repository, ["log", "--walk-reflogs", "--format=%gs", "HEAD", "--"])) ?? "";
  const first =
    [...moves.matchAll(/^checkout: moving from (\S+)/gm)].at(-1)?.[1] ?? local.find(({ isCurrent }) => isCurrent)?.name;
  const configured = await askGit(repository, ["config", "init.defaultBranch"]);
  const only = local.length === 1 ? local[0]?.name : undefined;
  return [configured, "develop", first, only].flatMap((name) => present([name])).slice(0, 1);
}

/** The copies of the default branch that the work may have left. */
async function defaultBranches(repository: Repository): Promise<Branch[]> {
  const branches = await listBranches(repository);
  const [remotes, local] = [remotesToAsk(branches), branches.filter(({ remote }) => remote === undefined)];
  const declared = (await Promise.all(remotes.map((remote) => defaultsOfRemote(remote, branches, repository)))).flat();
  const names = declared.length > 0 ? declared.map(({ name }) => name) : await localDefaults(local, repository);
  const named = branches.filter(({ name }) => names.includes(name));
  const pushed = declared.length > 0 ? declared : named.filter(({ remote = "" }) => remotes.includes(remote));
  const current = named.find(({ isCurrent }) => isCurrent);
  if (!current) return [...pushed, ...named.filter((branch) => local.includes(branch))];
  if (pushed.length === 0) return [current];
  if (!pushed.some(({ remote }) => remote === PROJECT)) return pushed;
  // What the user has pushed to the fork's own default branch is still their work. What others wrote came from the project.
  const { GIT_AUTHOR_EMAIL: email } = await identityOf(repository);
  const isKnown = email !== identityNamed().GIT_AUTHOR_EMAIL;
  return pushed.filter(({ remote, author }) => remote === PROJECT || (isKnown && author !== `<${email}>`));
}

/** Of the places where `heads` left these refs, the latest. */
async function latestFork(
  refs: readonly { ref: string; from: string }[],
  heads: readonly string[],
  repository: Repository,
): Promise<Base> {
  const words = checkMessages[repository.lang];
  const forks = await Promise.all(refs.map(({ ref }) => askGit(repository, ["merge-base", ref, ...heads])));
  const distinct = [...new Set(forks.flatMap((fork) => fork ?? []))];
  const latest =
    distinct.length > 1 ? await git(repository, ["merge-base", "--independent", ...distinct]) : distinct.join();
  const at = forks.findIndex((fork) => fork !== undefined && latest.includes(fork));
  const [base, from] = [at < 0 ? undefined : await findRevision(repository, forks[at] ?? ""), refs[at]?.from];
  if (!base || from === undefined) throw new InputError("no-merge-base", words.noMergeBase(refs[0]?.from ?? ""));
  return { ...base, from };
}

/** The default branch's ref: the local one, where there is one. */
export async function defaultBranchRef(repository: Repository): Promise<string | undefined> {
  return (await defaultBranches(repository)).at(-1)?.ref;
}

/** The latest commit at or before this one that the default branch holds, if there is one. */
export async function mergedPartOf(commit: string, repository: Repository): Promise<string | undefined> {
  const refs = (await defaultBranches(repository)).map(({ ref }) => ref);
  return refs.length > 0 ? askGit(repository, ["merge-base", commit, ...refs]) : undefined;
}

/** `heads` are `HEAD`, and the other side of a merge that is under way. */
export async function findBase(
  given: string | undefined,
  heads: readonly string[],
  repository: Repository,
): Promise<Base> {
  const words = checkMessages[repository.lang];
  if (given !== undefined) {
    const named = await findRevision(repository, given);
    if (!named) throw new InputError("no-such-ref", words.noSuchRef(given));
    return latestFork([{ ref: named.commit, from: given }], heads, repository);
  }
  const branches = await defaultBranches(repository);
  if (branches.length === 0) throw new InputError("no-base", words.noDefaultBranch);
  const refs = branches.map(({ ref, remote, name }) => ({ ref, from: remote ? `${remote}/${name}` : name }));
  return latestFork(refs, heads, repository);
}
