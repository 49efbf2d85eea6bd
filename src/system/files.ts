import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { EnvironmentError } from "../core/findings/errors.ts";
import type { Locale } from "../core/locale.ts";
import { systemMessages } from "./words.ts";

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes the folder and then its parents, as long as they are empty and inside `top`. */
export function removeEmptyFolders(folder: string, top: string): void {
  if (!isWithin(folder, top)) return;
  try {
    rmdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") return;
  }
  removeEmptyFolders(dirname(folder), top);
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function pathFrom(root: string, path: string): string {
  return relative(root, path);
}

/** Does `root/path` stay in `root` once links are followed? It need not exist yet. */
export function staysWithin(root: string, path: string): boolean {
  let existing = join(root, path);
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  return existsSync(existing) && isWithin(realpathSync(existing), realpathSync(root));
}

/** The text of a regular file in a folder that somebody else controls. Undefined for a link, a pipe or a huge file. */
export function readWithin(root: string, path: string, mostBytes = 16 * 1024 * 1024): string | undefined {
  try {
    const stats = lstatSync(join(root, path));
    return stats.isFile() && stats.size <= mostBytes && staysWithin(root, path)
      ? readFileSync(join(root, path), "utf8")
      : undefined;
  } catch {
    return undefined;
  }
}

/** Copies `from/path` to `to/path`, unless a link would lead the copy out of `to`. */
export function copyWithin(from: string, to: string, path: string): void {
  const [source, target] = [join(from, path), join(to, path)];
  if (!existsSync(source) || !staysWithin(to, dirname(path))) return;
  remove(target);
  mkdirSync(dirname(target), { recursive: true });
  cpSync(realpathSync(source), target, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
}

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && "code" in error && /^(?:ENOSPC|EDQUOT|EFBIG)$/.test(String(error.code));
}

/** A failed read or write is the machine's fault, not a bug of ours. Other errors come back as they are. */
export function explainFileError(error: unknown, lang: Locale): unknown {
  if (!(error instanceof Error) || !("syscall" in error)) return error;
  const { path = "" } = error as NodeJS.ErrnoException;
  return isDiskFull(error)
    ? new EnvironmentError("disk-full", systemMessages[lang].diskFull(path))
    : new EnvironmentError("file-failed", systemMessages[lang].fileFailed(error.message));
}

/** Empty for a folder that cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
