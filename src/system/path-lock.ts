// A lock on a user's file or folder that leaves nothing behind. It lies in the temporary folder, which even an agent's
// sandbox can write. `takeLock` alone will not do: its numbers are safe only in a folder that is never removed.
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { digestOf } from "../contract/digest.ts";
import { EnvironmentError, type Problem } from "../findings/errors.ts";
import { remove, removeEmptyFolders } from "./files.ts";
import { lockHolder, takeLock } from "./lock.ts";

export interface PathLock {
  /** With its links resolved, so that it has one name. */
  path: string;
  /** How long to wait for another holder. */
  patienceMs: number;
  busy(holder: number): Problem;
}

const PAUSE_MS = 10;
const CLAIM = "donewhen-claim-";
/** Failures with no holder to blame. One is usual, when the holder has just left. */
const MOST_MISSES = 100;

/** The process that has the lock. A dead one's claim is removed, by a name that no later claim has. */
function liveHolder(lock: string): number | undefined {
  try {
    for (const claim of readdirSync(lock).filter((name) => name.startsWith(CLAIM))) {
      const holder = lockHolder(join(lock, claim));
      if (holder !== undefined) return holder;
      remove(join(lock, claim));
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  // Windows renames nothing onto a folder, even an empty one.
  removeEmptyFolders(lock, lock);
  return undefined;
}

/** A folder cannot be renamed onto one that holds something, so only one draft becomes the lock. */
async function moveIn(draft: string, lock: string, { patienceMs, busy }: PathLock): Promise<void> {
  const until = Date.now() + patienceMs;
  for (let misses = 0; ; await sleep(PAUSE_MS)) {
    try {
      return renameSync(draft, lock);
    } catch (error) {
      const holder = liveHolder(lock);
      misses = holder === undefined ? misses + 1 : 0;
      if (misses > MOST_MISSES) throw error;
      if (holder !== undefined && Date.now() >= until) throw new EnvironmentError("busy", busy(holder));
    }
  }
}

/** Runs `body` while no other command of ours changes the path. */
export async function whileLocked<Result>(wanted: PathLock, body: () => Result | Promise<Result>): Promise<Result> {
  const lock = join(tmpdir(), `donewhen-lock-${digestOf(wanted.path).slice(-24)}`);
  const claim = CLAIM + randomUUID();
  const draft = join(tmpdir(), claim);
  mkdirSync(join(draft, claim), { recursive: true });
  try {
    takeLock(join(draft, claim));
    await moveIn(draft, lock, wanted);
    return await body();
  } finally {
    for (const folder of [draft, join(lock, claim)]) remove(folder);
    removeEmptyFolders(lock, lock);
  }
}
