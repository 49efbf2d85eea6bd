import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { readWithin } from "../../system/files.ts";
import { type Code, NO_CODE, type Present } from "./code.ts";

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

class TreeFile implements Present {
  #read?: Present;

  constructor(
    private readonly root: string,
    private readonly path: string,
  ) {}

  get text(): string | undefined {
    this.#read ??= { text: readWithin(this.root, this.path) };
    return this.#read.text;
  }
}

/** A file is looked at when a rule first asks for it. */
export function codeInTree(tree: WorkingTree | undefined): Code {
  if (!tree) return NO_CODE;
  const { root, folder } = tree;
  const found = new Map<string, Present | undefined>();
  const get = (path: string): Present | undefined => {
    if (!found.has(path)) found.set(path, isPresent(root, path) ? new TreeFile(root, path) : undefined);
    return found.get(path);
  };
  return { folder, files: { get } };
}
