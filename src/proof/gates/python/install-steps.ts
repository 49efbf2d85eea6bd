import { foldersUpFrom, joinPath } from "../../../core/contract/paths.ts";
import { shellWord } from "../../../core/findings/text.ts";
import type { Files, SetupStep } from "../setup.ts";
import { requirementsIn } from "./requirements.ts";

/** Only where a gate calls Poetry, since a project with its lockfile can be installed with pip as well. */
export function poetrySteps(files: Files, folders: readonly string[], gateText: string): SetupStep[] {
  if (!/\bpoetry run\b/.test(gateText)) return [];
  const locked = folders.flatMap(
    (start) => foldersUpFrom(start).find((folder) => files.has(joinPath(folder, "poetry.lock"))) ?? [],
  );
  return [...new Set(locked)].map((folder) => ({ command: "poetry install --no-interaction", folder }));
}

/** With no lockfile to install from, our copy of the user's environment lacks what the work has declared. */
export async function addedRequirementSteps(base: Files, files: Files, manifests: string[]): Promise<SetupStep[]> {
  const declaredIn = async (of: Files): Promise<string[]> =>
    (await Promise.all(manifests.map(async (path) => requirementsIn(path, (await of.read(path)) ?? "")))).flat();
  const before = new Set(await declaredIn(base));
  const added = [...new Set(await declaredIn(files))].filter((requirement) => !before.has(requirement));
  if (added.length === 0) return [];
  const words = added.map(shellWord).join(" ");
  return [{ command: `pip install ${words} || uv pip install ${words}`, folder: "", mayFail: true }];
}
