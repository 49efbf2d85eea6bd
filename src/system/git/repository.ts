import { existsSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { joinPath } from "../../core/contract/paths.ts";
import { EnvironmentError, InputError } from "../../core/findings/errors.ts";
import { shellWord } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { withoutGitPlace } from "../environment.ts";
import type { Environment } from "../redact.ts";
import { systemMessages } from "../words.ts";
import { askGit, type GitPlace, git, gitFailure, tryGit } from "./git.ts";

/** The user's repository. We add objects and refs of our own to it. Only `land` touches anything else. */
export interface Repository extends GitPlace {
  /** What all of its work trees share. */
  commonDir: string;
  /** Where the user stands, from the root. */
  folder: string;
  objectFormat: string;
}

export interface Revision {
  commit: string;
  tree: string;
}

export async function openRepository(cwd: string, inherited: Environment, lang: Locale): Promise<Repository> {
  const place = { root: cwd, env: withoutGitPlace(inherited), lang };
  const notHere = new InputError("no-repository", systemMessages[lang].noRepository(cwd));
  if (!existsSync(cwd)) throw notHere;
  const asked = ["--show-toplevel", "--git-common-dir", "--show-object-format", "--show-prefix"];
  const { ok, stdout, stderr } = await tryGit(place, ["rev-parse", "--path-format=absolute", ...asked]);
  if (/not a git repository|must be run in a work tree/.test(stderr) && !ok) throw notHere;
  const unowned = /(?:dubious ownership in repository at |unsafe repository \()'(.*)'/.exec(stderr)?.[1];
  if (unowned) throw new EnvironmentError("git-failed", systemMessages[lang].notOwner(unowned, shellWord(unowned)));
  if (!ok) throw gitFailure(place, "rev-parse", stderr);
  const [root = "", commonDir = "", objectFormat = "", prefix = ""] = stdout.toString().split("\n");
  // `git rev-parse` prints back an option that it does not know. This option is the newest one that we need.
  if (root.startsWith("--path-format")) {
    throw new EnvironmentError("no-git", systemMessages[lang].oldGit(await git(place, ["--version"]), "2.31"));
  }
  return { ...place, root, commonDir: realpathSync(commonDir), objectFormat, folder: joinPath(prefix) };
}

/** The main work tree, or for a bare repository its own folder. */
export function mainFolderOf(commonDir: string): string {
  return basename(commonDir) === ".git" ? dirname(commonDir) : commonDir;
}

/** The same for all work trees of one repository. */
export function repositoryName({ commonDir }: Repository): string {
  return basename(mainFolderOf(commonDir));
}

export async function findRevision(place: GitPlace, name: string): Promise<Revision | undefined> {
  const input = `${name}^{commit}\n${name}^{commit}^{tree}\n`;
  const answer = await askGit(place, ["cat-file", "--batch-check=%(objectname)"], { input });
  const [, commit, tree] = /^([0-9a-f]+)\n([0-9a-f]+)$/.exec(answer ?? "") ?? [];
  return commit && tree ? { commit, tree } : undefined;
}

export async function headOf(repository: Repository): Promise<Revision> {
  const head = await findRevision(repository, "HEAD");
  if (!head) throw new InputError("no-commit", systemMessages[repository.lang].noCommit);
  return head;
}

export function subjectOf(place: GitPlace, commit: string): Promise<string> {
  return git(place, ["log", "-1", "--no-show-signature", "--format=%s", commit]);
}

export function messageOf(place: GitPlace, commit: string): Promise<string> {
  return git(place, ["log", "-1", "--no-show-signature", "--format=%B", commit]);
}

/** A commit and those before it, along first parents. */
export async function lineOf(place: GitPlace, commit: string, most: number): Promise<Revision[]> {
  const asked = ["log", "--first-parent", "--no-show-signature", `-${most}`, "--format=%H %T", commit, "--"];
  const rows = (await askGit(place, asked))?.split("\n") ?? [];
  return rows.map((row) => row.split(" ")).map(([id = "", tree = ""]) => ({ commit: id, tree }));
}

export async function isAncestor(place: GitPlace, older: string, newer: string): Promise<boolean> {
  return (await tryGit(place, ["merge-base", "--is-ancestor", older, newer])).ok;
}

export async function hasUncommittedChanges(repository: Repository): Promise<boolean> {
  return Boolean(await askGit(repository, ["status", "--porcelain", "--untracked-files=no"]));
}

/** The variables that make a commit carry the repository's identity, or a built-in one where it has none. */
export async function identityOf(repository: Repository): Promise<Record<string, string>> {
  const ident = await askGit(repository, ["-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT"]);
  const [, name, email] = /^(.+) <(.*)> /.exec(ident ?? "") ?? [];
  return identityNamed(name, email);
}

export function identityNamed(name = "donewhen", email = "donewhen@localhost"): Record<string, string> {
  return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
}

export async function remoteUrls(place: GitPlace): Promise<Map<string, string>> {
  const lines = (await askGit(place, ["config", "--get-regexp", String.raw`^remote\..*\.url$`]))?.split("\n") ?? [];
  const urls = new Map<string, string>();
  for (const [, name = "", url = ""] of lines.map((line) => /^remote\.(.*?)\.url (.*)$/.exec(line) ?? [])) {
    // Git fetches from the first. Any others are only pushed to.
    if (!urls.has(name)) urls.set(name, url);
  }
  return urls;
}
