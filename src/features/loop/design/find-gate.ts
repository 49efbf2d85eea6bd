import { foldersUpFrom, joinPath } from "../../../core/contract/paths.ts";
import { pathWord } from "../../../core/contract/shell-line.ts";
import type { Files } from "../../../languages/language.ts";
import { fromEach } from "../../../languages/table.ts";
import { recipesOf } from "../../../proof/yardstick/makefile.ts";
import type { FoundGate, Project } from "./project.ts";

type Finder = (files: Files, folder: string) => Promise<FoundGate | undefined>;

function scriptNamed(...names: string[]): Finder {
  return async (files, folder) => {
    for (const { manifest, read, isPlaceholder, command } of fromEach("scripts")) {
      const source = joinPath(folder, manifest);
      const scripts = read(await files.read(source));
      for (const name of names) {
        const script = scripts.get(name) ?? "";
        if (script.trim() && !isPlaceholder(script))
          return { commands: [await command(name, files, folder)], source, script };
      }
    }
    return undefined;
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
  const usual = fromEach("testCommand").sort((a, b) => Number(a.weak ?? false) - Number(b.weak ?? false));
  for (const { command, files: manifests } of usual) {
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
