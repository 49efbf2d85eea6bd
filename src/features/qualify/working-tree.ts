import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { readWithin } from "../../system/files.ts";
import { type Code, type Named, NO_CODE, type Present, pathsToLookUp } from "./code.ts";

export interface WorkingTree {
  root: string;
  folder: string;
}

/** `.git` is git's folder or, in a linked work tree or a submodule, a file that points at it. */
function isTop(folder: string): boolean {
  const path = join(folder, ".git");
  return existsSync(path) && (statSync(path).isFile() || existsSync(join(path, "HEAD")));
}

/** Starting git would cost more than all the rules together. */
export function findWorkingTree(cwd: string): WorkingTree | undefined {
  const start = realpathSync(cwd);
  for (let root = start; ; root = dirname(root)) {
    if (isTop(root)) return { root, folder: relative(root, start).replaceAll("\\", "/") };
    if (root === dirname(root)) return undefined;
  }
}

/** As in a commit, nothing lies behind a link. So no link leads out of the repository. */
function isPresent(root: string, path: string): boolean {
  try {
    if (!lstatSync(join(root, path), { throwIfNoEntry: false })) return false;
    let at = root;
    for (const part of path.split("/")) {
      if (!lstatSync(at).isDirectory()) return false;
      at = join(at, part);
    }
    return true;
  } catch {
    return false;
  }
}

export function codeInTree({ plan }: { plan: Named | undefined }, tree: WorkingTree | undefined): Code {
  if (!tree) return NO_CODE;
  const { root, folder } = tree;
  const files = new Map<string, Present>();
  for (const [path, needsText] of pathsToLookUp(plan, folder))
    if (isPresent(root, path)) files.set(path, { text: needsText ? readWithin(root, path) : undefined });
  return { folder, files };
}
