// Each work tree of the user's has one kept checkout, which one process uses at a time.
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { digestOf } from "../../core/contract/digest.ts";
import { KnownError } from "../../core/findings/errors.ts";
import { namesIn } from "../../system/files.ts";
import type { Repository } from "../../system/git/repository.ts";
import { note } from "../../system/ledger.ts";
import { whileLocked } from "../../system/path-lock.ts";
import { discard, keptFolder, newRunId, placesOf } from "../store/places.ts";
import { KeptCheckout } from "./kept-checkout.ts";

const UNUSED_MS = 7 * 24 * 3600 * 1000;

const pathsIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));

/** Undefined while another command has the folder. */
async function ifFree<Result>(
  folder: string,
  { lang }: Repository,
  body: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  const problem = { message: folder };
  try {
    return await whileLocked({ paths: [folder], patienceMs: 0, lang, busy: () => problem }, body);
  } catch (error) {
    if (error instanceof KnownError && error.problem.message === folder) return undefined;
    throw error;
  }
}

async function removeFree(folders: readonly string[], repository: Repository): Promise<string[]> {
  const removed: string[] = [];
  for (const folder of folders)
    await ifFree(folder, repository, () => {
      discard(repository, [folder]);
      removed.push(folder);
    });
  return removed;
}

/** Removes this repository's kept checkouts, and gives their folders. */
export function forgetKeptCheckouts(repository: Repository): Promise<string[]> {
  return removeFree(pathsIn(keptFolder(repository)), repository);
}

/** Each holds a copy of the dependencies, and its repository may be long gone. */
function forgetUnused(repository: Repository): Promise<string[]> {
  const isUnused = (folder: string): boolean =>
    Date.now() - (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > UNUSED_MS;
  return removeFree(
    pathsIn(dirname(keptFolder(repository)))
      .flatMap(pathsIn)
      .filter(isUnused),
    repository,
  );
}

/** A second command in the same work tree does not wait. It gets a new checkout, which is not kept. */
export async function withKeptCheckout<Result>(
  repository: Repository,
  body: (kept: KeptCheckout) => Promise<Result>,
): Promise<Result> {
  await forgetUnused(repository);
  const folder = join(keptFolder(repository), digestOf(repository.root).slice(-10));
  const done = await ifFree(folder, repository, async () => {
    const kept = new KeptCheckout(folder);
    try {
      const result = await body(kept);
      await kept.close();
      return { result };
    } catch (error) {
      discard(repository, [folder]);
      throw error;
    }
  });
  if (done) return done.result;
  const spare = placesOf(repository, newRunId()).cleanCheckout;
  const forget = note("path", spare);
  try {
    return await body(new KeptCheckout(spare));
  } finally {
    discard(repository, [spare]);
    forget();
  }
}
