// An editable install leaves files beside the source that git ignores, and that the package cannot be imported without.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { folderOf, foldersUpFrom, isUnder, joinPath } from "../../../core/contract/paths.ts";
import { copyWithin, readWithin } from "../../../system/files.ts";
import { gitList } from "../../../system/git/git.ts";
import type { GateSetting, SetupStep } from "../../language.ts";
import { isPythonProject } from "../requirements.ts";

const DESCRIBES_THE_PROJECT = /(?:^|\/)(?:\w*_)?version\w*\.py$|\.egg-info\/$/;
const EXTENSION_MODULE = /\.(?:cpython-[\w-]+|pypy[\w-]+|abi3)\.so$/;
const NATIVE_SOURCE = /\.(?:c|cc|cpp|cxx|h|hpp|pyx|pxd|pxi|rs|f90)$/;
const BUILD = "pip install --no-deps -e . || uv pip install --no-deps -e .";

/** The sources of a Python project's extension modules. Set-up runs again when one changes. */
export function nativeSources(paths: readonly string[]): string[] {
  const projects = paths.filter(isPythonProject).map(folderOf);
  return paths.filter((path) => NATIVE_SOURCE.test(path) && projects.some((folder) => isUnder(path, folder)));
}

export async function generatedFiles({ repository }: GateSetting): Promise<string[]> {
  const ignored = await gitList(repository, [
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
  ]);
  return ignored.filter((path) => DESCRIBES_THE_PROJECT.test(path) || EXTENSION_MODULE.test(path));
}

/**
 * Copies them from the user's checkout. An extension module is copied only if it was built from the sources that
 * `checkout` has. The steps that come back build the others.
 */
export async function copyGenerated(setting: GateSetting, checkout: string): Promise<SetupStep[]> {
  const { repository, baseAnalysis } = setting;
  const { root } = repository;
  const wanted = (await generatedFiles(setting)).filter((path) => existsSync(join(checkout, folderOf(path))));
  const timeOf = (path: string): number => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const isCurrent = (module: string): boolean =>
    nativeSources(baseAnalysis.files.paths).every(
      (source) => timeOf(source) <= timeOf(module) && readWithin(root, source) === readWithin(checkout, source),
    );
  const stale = wanted.filter((path) => EXTENSION_MODULE.test(path) && !isCurrent(path));
  for (const path of wanted.filter((one) => !stale.includes(one))) copyWithin(root, checkout, joinPath(path));
  const projects = baseAnalysis.files.paths.filter(isPythonProject).map(folderOf);
  const folders = stale.flatMap((module) => foldersUpFrom(module).find((folder) => projects.includes(folder)) ?? []);
  return [...new Set(folders)].map((folder) => ({ command: BUILD, folder }));
}
