import { lstatSync } from "node:fs";
import { basename, resolve } from "node:path";
import { namesIn } from "./files.ts";

/**
 * For each file at or under these paths, a text that changes when it is written. A folder's own is empty, since its
 * time changes with every cache that comes and goes in it. What has a `skipped` name is not looked at.
 */
export function stampsUnder(
  root: string,
  paths: readonly string[],
  skipped: (name: string) => boolean = () => false,
): Map<string, string> {
  const stamps = new Map<string, string>();
  const visit = (path: string): void => {
    const full = resolve(root, path);
    const stats = skipped(basename(path)) ? undefined : lstatSync(full, { throwIfNoEntry: false });
    if (!stats) return;
    stamps.set(path, stats.isDirectory() ? "" : `${stats.size} ${stats.mtimeMs}`);
    if (stats.isDirectory()) for (const name of namesIn(full)) visit(`${path}/${name}`);
  };
  for (const path of paths) visit(path);
  return stamps;
}
