import { folderOf, foldersUpFrom, joinPath } from "../../core/contract/paths.ts";
import { shellWord } from "../../core/findings/text.ts";
import type { Files, Language, SetupStep } from "../language.ts";
import { isPythonManifest, requirementsIn } from "./requirements.ts";

/** Only where a gate calls Poetry, since a project with its lockfile can be installed with pip as well. */
function poetrySteps(files: Files, folders: readonly string[], gateText: string): SetupStep[] {
  if (!/\bpoetry run\b/.test(gateText)) return [];
  const locked = folders.flatMap(
    (start) => foldersUpFrom(start).find((folder) => files.has(joinPath(folder, "poetry.lock"))) ?? [],
  );
  return [...new Set(locked)].map((folder) => ({ command: "poetry install --no-interaction", folder }));
}

/** With no lockfile to install from, our copy of the user's environment lacks what the work has declared. */
async function addedRequirementSteps(base: Files, files: Files, manifests: string[]): Promise<SetupStep[]> {
  const declaredIn = async (of: Files): Promise<string[]> =>
    (await Promise.all(manifests.map(async (path) => requirementsIn(path, (await of.read(path)) ?? "")))).flat();
  const before = new Set(await declaredIn(base));
  const added = [...new Set(await declaredIn(files))].filter((requirement) => !before.has(requirement));
  if (added.length === 0) return [];
  const words = added.map(shellWord).join(" ");
  return [{ command: `pip install ${words} || uv pip install ${words}`, folder: "", mayFail: true }];
}

/** The manifests at or above the folders in which gates run, with those that the work may add. */
export function manifestsNear(paths: readonly string[], folders: readonly string[]): string[] {
  const near = new Set(folders.flatMap(foldersUpFrom));
  const isNear = (path: string): boolean => near.has(folderOf(path.replace(/(?<=^|\/)requirements\//, "")));
  const possible = [...near].flatMap((place) =>
    ["requirements.txt", "pyproject.toml"].map((name) => joinPath(place, name)),
  );
  return [...new Set([...paths.filter((path) => isPythonManifest(path) && isNear(path)), ...possible])];
}

export const furtherSetup: Language["furtherSetup"] = async ({ base, files, folders, gateText, steps }) => {
  const poetry = poetrySteps(files, folders, gateText);
  const isLocked = poetry.length > 0 || steps.some(({ command }) => command.startsWith("uv "));
  return isLocked || files === base ? poetry : addedRequirementSteps(base, files, manifestsNear(base.paths, folders));
};
