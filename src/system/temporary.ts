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
export function withDraft<Result>(folder: string, body: (draft: string) => Result): Result {
  draftName ??= `.donewhen-${uniqueName()}.tmp`;
  const draft = resolve(folder, draftName);
  note("path", draft);
  try {
    return body(draft);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

/** Replaces the file whole or not at all. A link to it, its mode and its owner stay. */
export function writeAtomic(
  path: string,
  content: string | Buffer,
  { mode, flush = true }: { mode?: number; flush?: boolean } = {},
): void {
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync.native(path) : path;
  withDraft(dirname(target), (draft) => {
    writeFileSync(draft, content, { flag: "wx", mode: mode ?? old?.mode, flush });
    try {
      if (old) chmodSync(draft, mode ?? old.mode);
      if (old) chownSync(draft, old.uid, old.gid);
    } catch {
      // Only root may give a file away, and some file systems have no modes.
    }
    renameSync(draft, target);
  });
}
