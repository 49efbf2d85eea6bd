import { foldersUpFrom, joinPath } from "../../../core/contract/paths.ts";
import { pathWord } from "../../../core/contract/shell-line.ts";
import { type Files, findSetup } from "../../../proof/gates/setup.ts";
import { recipesOf } from "../../../proof/yardstick/makefile.ts";
import { parsePackage, scriptsOf } from "../../../proof/yardstick/package-json.ts";
import type { FoundGate, Project } from "./project.ts";

type Finder = (files: Files, folder: string) => Promise<FoundGate | undefined>;

const MANAGER = /^(?:npm|pnpm|yarn|bun)\b/;
const BY_MANIFEST: readonly (readonly [command: string, ...manifests: string[]])[] = [
  ["cargo test", "Cargo.toml"],
  ["go test ./...", "go.mod"],
  ["python3 -m pytest", "pyproject.toml", "pytest.ini", "setup.py", "setup.cfg", "tox.ini", "conftest.py"],
];

async function managerOf(files: Files, folder: string, manifest: string | undefined): Promise<string> {
  const [install] = await findSetup(files, [folder]);
  // With no lockfile, set-up falls back on npm, whatever the manifest declares.
  const locked = install?.command.includes("--no-package-lock") ? undefined : MANAGER.exec(install?.command ?? "");
  return (locked ?? MANAGER.exec(String(parsePackage(manifest).packageManager)))?.[0] ?? "npm";
}

function scriptNamed(...names: string[]): Finder {
  return async (files, folder) => {
    const source = joinPath(folder, "package.json");
    const manifest = await files.read(source);
    const scripts = scriptsOf(manifest);
    const name = names.find((one) => scripts.get(one)?.trim() && !scripts.get(one)?.includes("no test specified"));
    if (!name) return undefined;
    const manager = await managerOf(files, folder, manifest);
    // `bun test` is bun's own runner, not the script.
    const command = name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`;
    return { commands: [command], source, script: scripts.get(name) ?? "" };
  };
}

function targetNamed(...names: string[]): Finder {
  return async (files, folder) => {
    const source = ["GNUmakefile", "Makefile", "makefile"].map((name) => joinPath(folder, name)).find(files.has);
    const makefile = (source && (await files.read(source))) || "";
    const name = names.find((one) => recipesOf(makefile.replace(/^\ufeff/, ""), [one]).targets.includes(one));
    return source && name ? { commands: [`make ${name}`], source } : undefined;
  };
}

const byManifest: Finder = async (files, folder) => {
  for (const [command, ...manifests] of BY_MANIFEST) {
    const source = manifests.map((name) => joinPath(folder, name)).find(files.has);
    if (source) return { commands: [command], source };
  }
  return undefined;
};

async function nearest(files: Files, start: string, finders: readonly Finder[]): Promise<FoundGate | undefined> {
  for (const folder of foldersUpFrom(start)) {
    for (const find of finders) {
      const found = await find(files, folder);
      // A spec's gates start at the root, wherever the spec is run from.
      const lead = folder ? `cd ${pathWord(folder)} && ` : "";
      if (found) return { ...found, commands: found.commands.map((command) => lead + command) };
    }
  }
  return undefined;
}

/** The commands that the repository itself declares, at or above the user's folder. Nothing is run, or guessed. */
export async function findGates(files: Files, folder: string): Promise<Project["gates"]> {
  const compiles = ["typecheck", "build"];
  return {
    test: await nearest(files, folder, [scriptNamed("test"), targetNamed("test", "check"), byManifest]),
    compile: await nearest(files, folder, [scriptNamed(...compiles), targetNamed(...compiles)]),
  };
}
