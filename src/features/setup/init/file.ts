import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { staysWithin } from "../../../system/files.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { writeAtomic } from "../../../system/temporary.ts";
import { readBytes } from "../../../system/text-file.ts";
import { isWritable } from "../../../system/writable.ts";
import { initMessages } from "./words.ts";

export interface InitFile {
  /** From the repository's root. */
  path: string;
  /** What the file gains: all of a new one. */
  text: string;
  /** `kept`: it says something else, which stands. `manual`: it cannot be added to safely, so a person has to. */
  status: "written" | "planned" | "unchanged" | "kept" | "manual";
  /** Why it is `manual`. */
  cause?: "invalid" | "layout" | "read-only";
}

/** A file with its bytes now, if it exists, and those that it is to have, if it is to change. */
export interface Planned extends InitFile {
  before?: Buffer;
  after?: Buffer;
}

export function bytesAt({ root, lang }: Repository, path: string): Buffer | undefined {
  if (!staysWithin(root, path)) throw new InputError("path-outside", { file: path, ...initMessages[lang].outside });
  return existsSync(join(root, path)) ? readBytes(join(root, path), path, lang) : undefined;
}

export function unlessReadOnly({ root }: Repository, file: Planned): Planned {
  const { path, text, before, after } = file;
  return before && after && !isWritable(join(root, path)) ? { path, text, status: "manual", cause: "read-only" } : file;
}

/** A person may take long to answer, so a file that was edited meanwhile stops every write. */
export function writePlanned(repository: Repository, files: readonly Planned[]): void {
  const { root, lang } = repository;
  const holds = (path: string, bytes: Buffer | undefined): boolean =>
    bytesAt(repository, path)?.toString("hex") === bytes?.toString("hex");
  const edited = files.find(({ path, before, after }) => !holds(path, before) && !holds(path, after));
  if (edited) throw new InputError("file-changed", { file: edited.path, ...initMessages[lang].editedMeanwhile });
  for (const { path, after } of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (after) writeAtomic(join(root, path), after);
  }
}
