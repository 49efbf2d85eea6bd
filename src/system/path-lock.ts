// A lock on a user's files that leaves nothing beside them. A taker first writes which paths it wants, and then reads
// what the others want. So of two that come at once, at least one sees the other, and steps back.
import { appendFileSync, existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError, type Problem } from "../core/findings/errors.ts";
import type { Locale } from "../core/locale.ts";
import { addEntry, dropEntry, entriesIn, type LedgerEntry, sharedFolders } from "./ledger.ts";
import { systemMessages } from "./words.ts";

export interface PathLock {
  /** Each path as `realPathOf` gives it, so that one file has one name. */
  paths: readonly string[];
  /** How long to wait for another holder. */
  patienceMs: number;
  lang: Locale;
  busy(holder: number, path: string): Problem;
}

const PAUSE_MS = 20;
const HELD = "held";

/** The path with its links resolved. It need not exist yet. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realPathOf(dirname(path)), basename(path));
}

/** A lock's file holds its paths, each ended by a NUL, and then `HELD` once its taker has met no rival. */
function rivalsOf(own: string, paths: ReadonlySet<string>): (LedgerEntry & { path: string; isHeld: boolean })[] {
  return sharedFolders()
    .flatMap(entriesIn)
    .filter(({ file, kind, liveness }) => kind === "lock" && basename(file) !== basename(own) && liveness !== "dead")
    .flatMap((entry) => {
      try {
        const wanted = readFileSync(entry.file, "utf8").split("\0");
        const isHeld = wanted.pop() === HELD;
        const path = wanted.find((one) => paths.has(one));
        return path === undefined ? [] : { ...entry, path, isHeld };
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
        throw error;
      }
    });
}

/** Runs `body` while no other command of ours works on any of the paths. */
export async function whileLocked<Result>(wanted: PathLock, body: () => Result | Promise<Result>): Promise<Result> {
  const { paths, patienceMs, lang, busy } = wanted;
  const began = Date.now();
  const text = paths.map((path) => `${path}\0`).join("");
  for (; ; await sleep(Math.random() * PAUSE_MS)) {
    const own = addEntry(sharedFolders(), "lock", (file) => writeFileSync(file, text, { flag: "wx" }));
    try {
      const rivals = rivalsOf(own, new Set(paths));
      if (rivals.length === 0) {
        appendFileSync(own, HELD);
        return await body();
      }
      const waited = Date.now() - began;
      // One that was suspended before it could step back is as good as a holder.
      const holder = rivals.find(({ isHeld }) => waited >= patienceMs + (isHeld ? 0 : 5000));
      if (!holder) continue;
      const doubt = holder.liveness === "unknown" && { fix: systemMessages[lang].holderUnseen(holder.file) };
      throw new EnvironmentError("busy", { ...busy(holder.pid, holder.path), ...doubt });
    } finally {
      dropEntry(own);
    }
  }
}
