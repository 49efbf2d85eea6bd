import { readlinkSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import type { Locale } from "../core/locale.ts";
import { remove, removeEmptyFolders } from "./files.ts";
import { dropEntry, entriesIn, type LedgerEntry, ledgerFolders } from "./ledger.ts";
import { whileLocked } from "./path-lock.ts";
import { killGroupOf, killMarked } from "./processes.ts";
import type { Environment } from "./redact.ts";
import { stateHome } from "./state-home.ts";
import { finishPair } from "./temporary.ts";

/** Processes are ended before files are removed, or they would write the files again. */
const ORDER: readonly LedgerEntry["kind"][] = ["group", "mark", "pair", "path", "lock"];
const PATIENCE_MS = 120_000;

function deadEntries(env: Environment): LedgerEntry[] {
  return ledgerFolders(env)
    .flatMap(entriesIn)
    .filter(({ liveness }) => liveness === "dead")
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

async function undo({ file, kind }: LedgerEntry, env: Environment): Promise<void> {
  if (kind === "lock") return;
  const value = readlinkSync(file);
  if (kind === "mark") await killMarked(value);
  if (kind === "group") {
    const [leader, birth = ""] = value.split(" ");
    await killGroupOf(Number(leader), birth);
  }
  if (kind === "pair") finishPair(value);
  if (kind === "path" && isAbsolute(value)) {
    remove(value);
    removeEmptyFolders(dirname(value), stateHome({ env }));
  }
}

/** Ends what killed commands left running, and removes their temporary files. It never fails the command at hand. */
export async function removeLeftovers({ env, lang }: { env: Environment; lang: Locale }): Promise<void> {
  if (deadEntries(env).length === 0) return;
  const undoAll = async (): Promise<void> => {
    // What cannot be removed now stays in the ledger for a later command.
    for (const entry of deadEntries(env))
      await undo(entry, env).then(
        () => dropEntry(entry.file),
        () => {},
      );
  };
  // One command at a time, or a slow one could remove a checkout that `resume` has just made anew.
  const lock = { paths: [stateHome({ env })], patienceMs: PATIENCE_MS, lang, busy: () => ({ message: "" }) };
  // A full disk has no room for the lock.
  await whileLocked(lock, undoAll).catch(undoAll);
}
