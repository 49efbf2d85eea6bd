import { folderOf, isInside, joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Files } from "../../languages/language.ts";
import { captures } from "../../languages/manifests.ts";
import { fromEach, languageOf, matches } from "../../languages/table.ts";
import { roleOf } from "./names.ts";
import { PRODUCT_FOLDER } from "./programs.ts";

const ENDINGS = ["", ...fromEach("imports").flatMap(({ endings }) => endings)];
/** The settings whose values are files that a tool loads, as opposed to files that it looks at. */
const LOADING_KEYS =
  /\b(?:setupFiles\w*|globalSetup|globalTeardown|testEnvironment|testRunner|testSequencer|snapshotSerializers|resolver|preset|preload|reporters?|require|extends?|pytest_plugins)\b["']?\s*[:=]\s*(\[[^\]]{0,2000}\]|(?:\r?\n[ \t]*- .*){1,50}|.*)/g;
const MOST_SETTINGS_FILES = 200;

function resolve(name: string, folder: string, files: Files): string[] {
  const stems = [name.replace("<rootDir>/", ""), name.replace(/\.js$/, ""), name.replaceAll(".", "/")];
  const candidates = stems.flatMap((stem) => ENDINGS.map((ending) => joinPath(folder, stem + ending)));
  return candidates.filter((path) => isInside(path) && files.has(path)).slice(0, 1);
}

/** The repository's own files that a file imports. One whose ending tells no way to import is read in every way. */
export function importsOf(path: string, text: string, files: Files): string[] {
  return [languageOf(path)?.imports ?? fromEach("imports")]
    .flat()
    .flatMap(({ pattern }) => captures(text, pattern))
    .flatMap((name) => resolve(name, folderOf(path), files));
}

/** Files with ordinary names that settings make a tool load: set-up files, plugins, and settings that are extended. */
export async function loadedBySettings(paths: readonly string[], files: Files): Promise<Set<string>> {
  const holdsSettings = (path: string): boolean =>
    roleOf(path) === "settings" || matches("loadingManifests", nameOf(path));
  const loaded = new Set<string>();
  const queue = new Set(paths.filter(holdsSettings).slice(0, MOST_SETTINGS_FILES));
  for (const path of queue) {
    // In package.json, `require` is also a condition of `exports`.
    const text = ((await files.read(path)) ?? "").replace(/"(?:exports|imports)": *\{[\s\S]*?\n\s{1,4}\}/g, "");
    const names = [...text.matchAll(LOADING_KEYS)].flatMap(
      ([, value = ""]) => value.match(/[\p{L}\p{N}_<>./@-]+/gu) ?? [],
    );
    const own = fromEach("filesLoadedBy").flatMap((find) => find(path, text));
    const named = [...names, ...own].flatMap((name) => resolve(name, folderOf(path), files));
    const imported = /config\.\w+$/.test(path) ? importsOf(path, text, files) : [];
    for (const file of [...named, ...imported]) {
      if (
        matches("loadingManifests", nameOf(file)) ||
        (PRODUCT_FOLDER.test(file) && !/setup|test|mock/i.test(nameOf(file)))
      )
        continue;
      loaded.add(file);
      if (file.endsWith(".json")) queue.add(file);
    }
  }
  return loaded;
}
