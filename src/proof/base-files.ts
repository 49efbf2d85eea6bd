import type { Tree } from "../languages/language.ts";
import type { Repository } from "../system/git/repository.ts";
import { type Entry, listTree, readBlob, readObjects } from "../system/git/trees.ts";
import type { Environment } from "../system/redact.ts";

/** The files that declare commands, which are nearly always read. */
const READ_AHEAD =
  /^\.github\/(?:workflows|actions)\/.*\.ya?ml$|^[^/]+\.(?:toml|ini|cfg)$|^\.[\w-]+\.ya?ml$|(?:^|\/)(?:package\.json|turbo\.json|pnpm-workspace\.yaml|pyproject\.toml|(?:gnu)?makefile|justfile|requirements[^/]*\.txt)$/i;

export interface BaseFiles extends Tree {
  entries: ReadonlyMap<string, Entry>;
}

/** A command asks for one base several times, and starting git is most of our own time. */
const latest = new WeakMap<Environment, { name: string; files: BaseFiles }>();

/** The files of a commit, which is given by its id. No file is read twice. */
export async function filesOfCommit(repository: Repository, commit: string): Promise<BaseFiles> {
  const entries = await listTree(repository, commit);
  const texts = new Map<string, string | Promise<string | undefined>>();
  const ahead = [...entries].filter(([path]) => READ_AHEAD.test(path)).map(([, { oid }]) => oid);
  for await (const [oid, bytes] of readObjects(repository, ahead)) texts.set(oid, bytes.toString());
  return {
    entries,
    paths: [...entries.keys()],
    has: (path) => entries.has(path),
    async read(path) {
      const oid = entries.get(path)?.oid;
      if (oid === undefined) return undefined;
      if (!texts.has(oid)) texts.set(oid, readBlob(repository, oid));
      return (await texts.get(oid))?.replace(/^\ufeff/, "");
    },
  };
}

export async function filesOfBase(repository: Repository, commit: string): Promise<BaseFiles> {
  const name = `${repository.commonDir} ${commit}`;
  const known = latest.get(repository.env);
  if (known?.name === name) return known.files;
  const files = await filesOfCommit(repository, commit);
  latest.set(repository.env, { name, files });
  return files;
}
