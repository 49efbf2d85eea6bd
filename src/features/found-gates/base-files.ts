import type { Tree } from "../../languages/language.ts";
import type { Repository } from "../../system/git/repository.ts";
import { listTree, readBlob, readObjects } from "../../system/git/trees.ts";

/** The files that finding nearly always reads. */
const READ_AHEAD =
  /^\.github\/(?:workflows|actions)\/.*\.ya?ml$|^[^/]+\.(?:toml|ini|cfg)$|^\.[\w-]+\.ya?ml$|(?:^|\/)(?:package\.json|turbo\.json|pnpm-workspace\.yaml|pyproject\.toml|(?:gnu)?makefile|justfile|requirements[^/]*\.txt)$/i;

/** The files of a commit. Those that declare commands are read with one call of git, and no file is read twice. */
export async function filesOf(repository: Repository, commit: string): Promise<Tree> {
  const entries = await listTree(repository, commit);
  const texts = new Map<string, string | Promise<string | undefined>>();
  const ahead = [...entries].filter(([path]) => READ_AHEAD.test(path)).map(([, { oid }]) => oid);
  for await (const [oid, bytes] of readObjects(repository, ahead)) texts.set(oid, bytes.toString());
  return {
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
