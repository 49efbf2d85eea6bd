// Every temporary file and folder is made here. Each is in the ledger before it exists, so none outlasts a kill.
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { note, uniqueName } from "./ledger.ts";

let draftName: string | undefined;

/** A new folder that only we can read. The caller removes it. */
export function temporaryFolder(label: string, parent = tmpdir()): string {
  const folder = join(realpathSync(parent), `donewhen-${label}-${Math.random().toString(36).slice(2, 10)}`);
  note("path", folder);
  mkdirSync(folder, { mode: 0o700 });
  return folder;
}

/** Lends `body` the name of a file in the folder, to be written and then linked or renamed with no pause. */
export function withDraft<Result>(folder: string, body: (draft: string) => Result, slot = 1): Result {
  draftName ??= `.donewhen-${uniqueName()}`;
  const draft = resolve(folder, `${draftName}.${slot}.tmp`);
  note("path", draft);
  try {
    return body(draft);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

interface Replacement {
  path: string;
  content: string | Buffer;
  mode?: number;
  flush?: boolean;
}

/** Writes the draft of a file, and lends it to `body` with the file that it is to replace. */
function drafted(replacement: Replacement, slot: number, body: (draft: string, target: string) => void): void {
  const { path, content, flush = true } = replacement;
  const old = statSync(path, { throwIfNoEntry: false });
  const [target, mode] = [old ? realpathSync.native(path) : path, replacement.mode ?? old?.mode];
  const write = (draft: string): void => {
    writeFileSync(draft, content, { flag: "wx", mode, flush });
    try {
      if (mode !== undefined) chmodSync(draft, mode);
      if (old) chownSync(draft, old.uid, old.gid);
    } catch {
      // Only root may give a file away, and some file systems have no modes.
    }
    body(draft, target);
  };
  withDraft(dirname(target), write, slot);
}

/** Replaces the file whole or not at all. A link to it, its mode and its owner stay. */
export function writeAtomic(
  path: string,
  content: string | Buffer,
  options: Pick<Replacement, "mode" | "flush"> = {},
): void {
  drafted({ path, content, ...options }, 1, (draft, target) => renameSync(draft, target));
}

const stampOf = (path: string): string => `${statSync(path, { throwIfNoEntry: false })?.mtimeMs}`;

/** Replaces both files or neither. If we are killed between them, the next command calls `finishPair`. */
export function writePair(first: Replacement, second: Replacement): void {
  drafted(first, 1, (firstDraft, firstTarget) =>
    drafted(second, 2, (draft, target) => {
      const forget = note("pair", JSON.stringify([firstDraft, draft, target, stampOf(target)]));
      renameSync(firstDraft, firstTarget);
      renameSync(draft, target);
      forget();
    }),
  );
}

/** Puts the second file in place, if the first is, and nobody has edited the second since. */
export function finishPair(noted: string): void {
  const [firstDraft, draft, target, stamp]: [string, string, string, string] = JSON.parse(noted);
  if (!existsSync(firstDraft) && existsSync(draft) && stampOf(target) === stamp) renameSync(draft, target);
}
