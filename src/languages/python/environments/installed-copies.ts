import { appendFileSync, existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isUnder } from "../../../core/contract/paths.ts";
import { remove, removeEmptyFolders } from "../../../system/files.ts";
import { type Distribution, distributionsIn, filesOfDistribution, textOf } from "./site-packages.ts";

export interface Sources {
  checkout: string;
  /** The repository's Python files. */
  paths: readonly string[];
  /** The repository's folder that a distribution is built from, if it is. */
  folderOf(distribution: Distribution): string | undefined;
}

/** The folders from which the installed modules can be imported in the checkout. */
function importRoots(modules: readonly string[], folder: string, paths: readonly string[]): string[] {
  const inProject = paths.filter((path) => isUnder(path, folder)).sort((a, b) => a.length - b.length);
  const roots = new Map<string, string>();
  for (const module of modules) {
    const top = module.split("/")[0] ?? "";
    const source = roots.has(top) ? undefined : inProject.find((path) => `/${path}`.endsWith(`/${module}`));
    if (source !== undefined) roots.set(top, source.slice(0, -module.length));
  }
  return [...new Set(roots.values())];
}

/** In its strict mode, setuptools installs a tree of links in the user's `build` folder, which ours lacks. */
function linkedModules(site: string, distribution: Distribution): string[] {
  const paths = filesOfDistribution(site, distribution).filter((file) => file.endsWith(".pth"));
  if (!paths.some((file) => textOf(join(site, file)).includes("/__editable__."))) return [];
  const names = textOf(join(site, distribution.record, "top_level.txt")).split("\n");
  return names.filter(Boolean).flatMap((name) => [`${name}/__init__.py`, `${name}.py`]);
}

function removeFile(site: string, file: string): void {
  const top = join(site, file.split("/")[0] ?? "");
  // A borrowed package is one link, and what lies behind it is the user's.
  if (lstatSync(top, { throwIfNoEntry: false })?.isSymbolicLink()) remove(top);
  else if (existsSync(dirname(join(site, file)))) {
    const folder = dirname(join(site, file));
    if (realpathSync(folder) !== folder) return;
    for (const path of [join(site, file), join(folder, "__pycache__")]) remove(path);
    removeEmptyFolders(folder, top);
  }
}

/**
 * A plain `pip install .` leaves a copy of the source as it was then. This makes such an install editable. One that
 * holds more than the checkout's modules is uninstalled, unless it `isFresh`. The answer says whether any stayed.
 */
export function replaceCopies(site: string, sources: Sources, isFresh: boolean): boolean {
  let hasKept = false;
  for (const distribution of distributionsIn(site)) {
    const folder = sources.folderOf(distribution);
    if (folder === undefined) continue;
    const files = filesOfDistribution(site, distribution).filter(
      (file) => !/^\/|(?:^|\/)\.\.\/|\.dist-info\/|^[^/]*(?:\.pth$|editable)/.test(file),
    );
    const modules = files.filter((file) => file.endsWith(".py") && existsSync(join(site, file)));
    const roots = importRoots([...modules, ...linkedModules(site, distribution)], folder, sources.paths);
    const isCompiled = files.some((file) => file.endsWith(".so"));
    // An editable install may bring a generated file or two.
    if (distribution.isEditable && !isCompiled && roots.length === 0) continue;
    const isBuilt = isCompiled || (modules.length > 0 && roots.length === 0);
    hasKept ||= isBuilt && isFresh;
    if (isBuilt && isFresh) continue;
    for (const file of files) removeFile(site, file);
    if (isBuilt) remove(join(site, distribution.record));
    const lines = roots.map((root) => `${join(sources.checkout, root, ".")}\n`);
    if (lines.length > 0) appendFileSync(join(site, "donewhen-source.pth"), lines.join(""));
  }
  return hasKept;
}
