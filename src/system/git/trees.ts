import { rmSync } from "node:fs";
import type { Environment } from "../redact.ts";
import { type GitPlace, git, gitFailure, gitList, tryGit } from "./git.ts";
import type { Revision } from "./repository.ts";

export interface Entry {
  mode: string;
  oid: string;
}

/** A rename is a deletion and an addition. */
export interface Change {
  path: string;
  before: Entry | undefined;
  after: Entry | undefined;
}

export const SUBMODULE_MODE = "160000";

export async function listTree(place: GitPlace, tree: string): Promise<Map<string, Entry>> {
  const rows = await gitList(place, ["ls-tree", "-r", "-z", "--full-tree", tree]);
  return new Map(
    rows.map((row) => {
      const tab = row.indexOf("\t");
      const [mode = "", , oid = ""] = row.slice(0, tab).split(" ");
      return [row.slice(tab + 1), { mode, oid }];
    }),
  );
}

export async function diffTrees(place: GitPlace, from: string, to: string): Promise<Change[]> {
  const fields = await gitList(place, ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to]);
  const entry = (mode = "", oid = ""): Entry | undefined => (mode === "000000" ? undefined : { mode, oid });
  const changes: Change[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [oldMode, newMode, oldOid, newOid] = (fields[index] ?? "").slice(1).split(" ");
    changes.push({ path: fields[index + 1] ?? "", before: entry(oldMode, oldOid), after: entry(newMode, newOid) });
  }
  return changes;
}

/** A blob's text, by object id or `commit:path`. */
export async function readBlob(place: GitPlace, name: string): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(place, ["cat-file", "blob", name]);
  return ok ? stdout.toString() : undefined;
}

const OBJECTS_AT_ONCE = 200;

/** The bytes of many objects, with one process for each batch. An object that the repository lacks is left out. */
export async function* readObjects(place: GitPlace, oids: readonly string[]): AsyncGenerator<[string, Buffer]> {
  for (let first = 0; first < oids.length; first += OBJECTS_AT_ONCE) {
    const input = `${oids.slice(first, first + OBJECTS_AT_ONCE).join("\n")}\n`;
    const { ok, stdout, stderr } = await tryGit(place, ["cat-file", "--batch"], { input });
    if (!ok) throw gitFailure(place, "cat-file", stderr);
    // The format is https://git-scm.com/docs/git-cat-file#_batch_output.
    for (let at = 0; at < stdout.length; ) {
      const start = stdout.indexOf("\n", at) + 1;
      const [oid = "", , size] = stdout.toString("latin1", at, start - 1).split(" ");
      at = size === undefined ? start : start + Number(size) + 1;
      if (size !== undefined) yield [oid, stdout.subarray(start, at - 1)];
    }
  }
}

export function writeBlob(place: GitPlace, text: string | Buffer): Promise<string> {
  return git(place, ["hash-object", "-w", "--stdin"], { input: text });
}

/** The tree with these entries put in, or taken out where undefined. `index` is a scratch file. */
export async function editTree(
  place: GitPlace,
  tree: string,
  edits: ReadonlyMap<string, Entry | undefined>,
  index: string,
): Promise<string> {
  const env = { GIT_INDEX_FILE: index };
  const gone = `0 ${"0".repeat(tree.length)}`;
  const rows = [...edits].map(([path, entry]) => `${entry ? `${entry.mode} ${entry.oid}` : gone}\t${path}\0`);
  rmSync(`${index}.lock`, { force: true });
  await git(place, ["read-tree", tree], { env });
  // Removals sort first, so that a file can take the place of a folder.
  await git(place, ["update-index", "-z", "--index-info"], { env, input: rows.sort().join("") });
  return git(place, ["write-tree"], { env });
}

interface NewCommit {
  tree: string;
  /** A merge has several. */
  parent: string | readonly string[];
  message: string;
  identity: Environment;
}

/** Plumbing runs no hook, and `--no-gpg-sign` opens no passphrase dialog. */
export async function commitTree(place: GitPlace, { tree, parent, message, identity }: NewCommit): Promise<Revision> {
  const parents = [parent].flat().flatMap((one) => ["-p", one]);
  const commit = await git(place, ["commit-tree", "--no-gpg-sign", ...parents, tree], {
    input: message,
    env: identity,
  });
  return { commit, tree };
}

export function patchBetween(place: GitPlace, from: string, to: string): Promise<string> {
  return git(place, ["diff-tree", "-r", "-p", "-M", "--no-ext-diff", "--no-textconv", "--no-color", from, to]);
}
