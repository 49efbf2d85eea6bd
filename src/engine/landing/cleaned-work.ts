// `clean` removes a merged run's branch and keeps its commit under a ref. So a squash is still known after git has
// pruned, and work that has left the user's branch again can still land.
import { git, tryGit } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";

const PREFIX = "refs/donewhen/cleaned/";

export async function keepCleanedWork(repository: Repository, runId: string, commit: string): Promise<boolean> {
  return (await tryGit(repository, ["update-ref", PREFIX + runId, commit])).ok;
}

export async function forgetCleanedWork(repository: Repository, runId: string): Promise<void> {
  await git(repository, ["update-ref", "-d", PREFIX + runId]);
}

/** The commits, by their runs' ids. */
export async function listCleanedWork(repository: Repository): Promise<Map<string, string>> {
  const listed = await git(repository, ["for-each-ref", "--format=%(refname:lstrip=3) %(objectname)", PREFIX]);
  return new Map([...listed.matchAll(/^(\S+) (\S+)$/gm)].map(([, runId = "", commit = ""]) => [runId, commit]));
}
