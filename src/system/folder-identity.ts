// The stop hook reads this at every stop of an agent, so it loads no library.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * An id that stays the same when the folder is moved within its file system. A copy, or a new folder in its place, has
 * another.
 */
export function identityOfFolder(path: string): string | undefined {
  try {
    const { ino, birthtimeNs, ctimeNs } = statSync(path, { bigint: true });
    // Without a birth time, an inode that was used again would pass. https://nodejs.org/api/fs.html#stat-time-values
    return birthtimeNs === 0n || birthtimeNs === ctimeNs ? undefined : `${ino}-${birthtimeNs}`;
  } catch {
    return undefined;
  }
}

export const keyFileIn = (gitDir: string): string => join(gitDir, "donewhen-key");

/** The key of a repository's runs, as the first of them wrote it. It goes along with any move, and with a copy too. */
export function keyWrittenIn(gitDir: string): string | undefined {
  try {
    return /^[^/\s.][^/\s]{0,200}$/.exec(readFileSync(keyFileIn(gitDir), "utf8").trim())?.[0];
  } catch {
    return undefined;
  }
}
