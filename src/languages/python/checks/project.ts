// How a Python project is installed and what it declares.
import { join } from "node:path";
import { parse } from "smol-toml";
import { type JsonObject, listOf, objectOf, textOf } from "../../../core/contract/json.ts";
import { foldersUpFrom, joinPath } from "../../../core/contract/paths.ts";
import { namesIn } from "../../../system/files.ts";
import { findProgram } from "../../../system/programs.ts";
import type { Site } from "../../checks.ts";
import { isVenv } from "../environments/site-packages.ts";

export const MARKS = ["pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "requirements.txt"];

export async function textAt({ files, folder }: Site, name: string): Promise<string> {
  return (await files.read(joinPath(folder, name))) ?? "";
}

/** Empty for a file that is missing or broken. */
export async function tomlAt(site: Site, name: string): Promise<JsonObject> {
  try {
    return parse(await textAt(site, name));
  } catch {
    return {};
  }
}

/** The site of the nearest project. */
export function projectOf(site: Site): Site {
  const isProject = (folder: string): boolean => MARKS.some((name) => site.files.has(joinPath(folder, name)));
  return { ...site, folder: foldersUpFrom(site.folder).find(isProject) ?? site.folder };
}

/** What installs the project on this machine. Pip does where the project's own tool is not here. */
export async function installerOf(site: Site): Promise<"uv" | "poetry" | "pip"> {
  const has = (name: string): boolean =>
    foldersUpFrom(site.folder).some((folder) => site.files.has(joinPath(folder, name)));
  if (has("poetry.lock") && findProgram("poetry", site.env)) return "poetry";
  if (!findProgram("uv", site.env)) return "pip";
  if (has("uv.lock") || /^\[+tool\.uv\b|uv_build/m.test(await textAt(projectOf(site), "pyproject.toml"))) return "uv";
  // Many libraries keep their lockfile out of git.
  const paths = site.files.paths.filter((path) => /^\.git(?:hub\/workflows\/.*\.ya?ml|lab-ci\.yml)$/.test(path));
  const ci = (await Promise.all(paths.map((path) => site.files.read(path)))).join("\n");
  return has("pyproject.toml") && /\buv (?:sync|run)\b/.test(ci) && !/\bpip install .*(?:-r|-e|\.[[\s])/.test(ci)
    ? "uv"
    : "pip";
}

/** The user's venvs: the active one, and those in the checkout at or above the folder. */
export function venvsOf({ root, folder, env }: Site): string[] {
  const python = findProgram("python3", env) ?? findProgram("python", env);
  const inside = foldersUpFrom(folder).flatMap((one) => namesIn(join(root, one)).map((name) => join(root, one, name)));
  return [env.VIRTUAL_ENV ?? "", python ? join(python, "../..") : "", ...inside].filter((path) => path && isVenv(path));
}

/** https://packaging.python.org/en/latest/specifications/dependency-groups/ */
export function groupsOf(pyproject: JsonObject): Map<string, string[]> {
  const groups = objectOf(pyproject["dependency-groups"]);
  const flatten = (name: string): string[] => {
    const names = new Set([name]);
    for (const one of names)
      for (const entry of listOf(groups[one])) names.add(textOf(objectOf(entry)["include-group"]));
    return [...names].flatMap((one) => listOf(groups[one]).map(textOf)).filter(Boolean);
  };
  return new Map(Object.keys(groups).map((name) => [name, flatten(name)]));
}

export function extrasOf(pyproject: JsonObject): Map<string, string[]> {
  const extras = Object.entries(objectOf(objectOf(pyproject.project)["optional-dependencies"]));
  return new Map(extras.map(([name, list]) => [name, listOf(list).map(textOf)]));
}
