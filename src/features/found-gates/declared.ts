// The commands that a project declares by name, or by having a manifest.
import { foldersUpFrom, joinPath } from "../../core/contract/paths.ts";
import { pathWord } from "../../core/contract/shell-line.ts";
import type { Files } from "../../languages/language.ts";
import { fromEach } from "../../languages/table.ts";
import { type TaskRunner, tasksIn } from "./task-files.ts";

interface Declared {
  command: string;
  /** The file that declares it, from the repository's root. */
  source: string;
  /** The script behind the command, where there is one. */
  script?: string;
}

/** Its shell lines work from the repository's root. */
export type DeclaredGate = Omit<Declared, "command"> & { commands: string[] };

type Finder = (files: Files, folder: string) => Promise<Declared[]>;

export function scriptsNamed(names: readonly string[]): Finder {
  return async (files, folder) => {
    const found: Declared[] = [];
    for (const { manifest, read, isPlaceholder, command } of fromEach("scripts")) {
      const source = joinPath(folder, manifest);
      const scripts = read(await files.read(source));
      for (const name of names) {
        const script = scripts.get(name) ?? "";
        if (script.trim() && !isPlaceholder(script))
          found.push({ command: await command(name, files, folder), source, script });
      }
    }
    return found;
  };
}

export function targetsNamed(runner: TaskRunner, names: readonly string[]): Finder {
  return async (files, folder) => {
    const { source = "", rules } = (await tasksIn(files, folder, runner)) ?? {};
    return names.filter((name) => rules?.has(name)).map((name) => ({ command: `${runner} ${name}`, source }));
  };
}

export const byManifest: Finder = async (files, folder) => {
  const usual = fromEach("testCommand")
    .flat()
    .sort((a, b) => Number(a.weak ?? false) - Number(b.weak ?? false));
  return usual.flatMap(({ command, files: manifests }) => {
    const source = manifests.map((name) => joinPath(folder, name)).find(files.has);
    return source ? { command, source } : [];
  });
};

async function nearest(files: Files, start: string, finders: readonly Finder[]): Promise<DeclaredGate | undefined> {
  for (const folder of foldersUpFrom(start)) {
    for (const find of finders) {
      const [found] = await find(files, folder);
      if (!found) continue;
      const { command, ...rest } = found;
      return { ...rest, commands: [(folder ? `cd ${pathWord(folder)} && ` : "") + command] };
    }
  }
  return undefined;
}

/** The nearest commands that test and compile, as they work from the root. They are offered to a person, unread. */
export async function nearestDeclared(
  files: Files,
  folder: string,
): Promise<Record<"test" | "compile", DeclaredGate | undefined>> {
  const compiles = ["typecheck", "build"];
  return {
    test: await nearest(files, folder, [scriptsNamed(["test"]), targetsNamed("make", ["test", "check"]), byManifest]),
    compile: await nearest(files, folder, [scriptsNamed(compiles), targetsNamed("make", compiles)]),
  };
}
