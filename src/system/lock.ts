import { linkSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { birthOf, livenessOf } from "./processes.ts";
import { withDraft } from "./temporary.ts";

// A lock that goes stale by age would keep `resume` waiting after a crash, or let it in beside a suspended run.
// This one names its process, so it is free the moment that process is gone. Each taker creates the next number,
// which only one of them can.
const LOCK = /^lock\.(\d+)$/;

function newest(folder: string): { number: number; holder: number | undefined } {
  const number = Math.max(0, ...readdirSync(folder).map((name) => Number(LOCK.exec(name)?.[1] ?? 0)));
  if (number === 0) return { number, holder: undefined };
  const [pid, birth] = readFileSync(join(folder, `lock.${number}`), "utf8").split("\n");
  return { number, holder: birth && livenessOf(Number(pid), birth) !== "dead" ? Number(pid) : undefined };
}

/** The process that holds the folder, unless it is known to have ended. */
export function lockHolder(folder: string): number | undefined {
  return newest(folder).holder;
}

export function takeLock(folder: string): { release: () => void } | { heldBy: number } {
  const { number, holder } = newest(folder);
  if (holder !== undefined) return { heldBy: holder };
  const lock = join(folder, `lock.${number + 1}`);
  try {
    withDraft(folder, (draft) => {
      writeFileSync(draft, `${process.pid}\n${birthOf(process.pid)}`);
      linkSync(draft, lock);
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return takeLock(folder);
    throw error;
  }
  // The file is emptied and not removed, so that no number is used twice. `r+` fails, harmlessly, if the folder is
  // gone.
  const release = (): void => {
    try {
      writeFileSync(lock, "0\n\n", { flag: "r+" });
    } catch {}
  };
  return { release };
}
