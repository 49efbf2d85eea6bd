import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { stripVTControlCharacters } from "node:util";

const LONGEST_MESSAGE = 2000;

export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep, 1)[0] !== ".." && !isAbsolute(way);
}

/** An absolute path as results give it. Undefined outside the checkout. */
export function fromRoot(root: string, path: string): string | undefined {
  const real = contains(root, path) || !existsSync(path) ? path : realpathSync(path);
  return contains(root, real) ? relative(root, real).replaceAll(sep, "/") : undefined;
}

/** A folder and those above it, nearest first, as far as `top`. */
export function foldersUp(folder: string, top?: string): string[] {
  return folder === top || folder === dirname(folder) ? [folder] : [folder, ...foldersUp(dirname(folder), top)];
}

export function nearestWith(names: string[], folder: string, top: string): string | undefined {
  return foldersUp(folder, top).find((candidate) => names.some((name) => existsSync(join(candidate, name))));
}

/** The same text in every checkout. */
export function withoutRoot(root: string, text: string): string {
  return text.replaceAll(root + sep, "").replaceAll(root, ".");
}

/** Runners put the cause first or last, so a long message loses its middle. */
export function tidyMessage(root: string, message: string): string {
  const text = withoutRoot(root, stripVTControlCharacters(message)).trim();
  const half = LONGEST_MESSAGE / 2 - 3;
  return text.length <= LONGEST_MESSAGE ? text : `${text.slice(0, half)}\n[…]\n${text.slice(-half)}`;
}
