import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Files, Language, SetupStep } from "../../languages/language.ts";
import { fromEach, LANGUAGES, matches } from "../../languages/table.ts";
import { readWithin } from "../../system/files.ts";

const LOCKFILES = fromEach("installs").flatMap((installs) => Object.keys(installs));
export const MANIFESTS = fromEach("manifests").flat();

export function isLockfile(path: string): boolean {
  return LOCKFILES.includes(nameOf(path)) || matches("lockfiles", nameOf(path));
}

export function isManifest(path: string): boolean {
  return MANIFESTS.includes(nameOf(path));
}

export function filesIn(root: string): Files {
  return { has: (path) => existsSync(join(root, path)), read: async (path) => readWithin(root, path) };
}

function nearestInstalls({ installs = {} }: Language, files: Files, start: string): SetupStep[] {
  return Object.entries(installs).flatMap(([name, command]) => {
    const folder = foldersUpFrom(start).find((candidate) => files.has(joinPath(candidate, name)));
    return folder === undefined ? [] : { command, folder };
  });
}

export async function setupOfLanguage(language: Language, files: Files, start: string): Promise<SetupStep[]> {
  return (await language.findSetup?.(files, start)) ?? nearestInstalls(language, files, start);
}

/** For each package manager, the nearest lockfile at or above each folder that a gate works in. */
export async function findSetup(files: Files, folders: readonly string[]): Promise<SetupStep[]> {
  const steps: SetupStep[] = [];
  for (const start of folders) {
    for (const language of LANGUAGES) {
      steps.push(...(await setupOfLanguage(language, files, start)));
    }
  }
  return [...new Map(steps.map((step) => [`${step.folder}\0${step.command}`, step])).values()];
}

/** The files that decide what set-up installs: every lockfile of the base, its manifest, and any that may appear. */
export function setupInputs(basePaths: readonly string[], folders: readonly string[]): string[] {
  const lockfiles = basePaths.filter(isLockfile);
  const places = new Set([...lockfiles.map(folderOf), ...folders.flatMap(foldersUpFrom)]);
  const possible = [...places].flatMap((folder) => [...LOCKFILES, ...MANIFESTS].map((name) => joinPath(folder, name)));
  const further = fromEach("setupInputs").flatMap((find) => find(basePaths, folders));
  return [...new Set([...lockfiles, ...possible, ...further])];
}

/** Changes when set-up has to run again. */
export function setupKey(root: string, inputs: readonly string[]): string {
  const hash = createHash("sha256");
  for (const path of inputs.filter((input) => existsSync(join(root, input)))) {
    const text = readWithin(root, path, 2 ** 28) ?? "";
    hash.update(`${path}\0${mixedManifestAt(path)?.setupPart(text) ?? text}\0`);
  }
  return hash.digest("hex");
}

export function mixedManifestAt(path: string): Language["mixedManifest"] {
  return fromEach("mixedManifest").find(({ name }) => name === nameOf(path));
}

/** The folders in which the tools of a project with these files keep their builds. */
export function buildFolders(paths: Iterable<string>): string[] {
  const all = [...paths];
  return fromEach("buildFolders").flatMap((find) => find(all));
}
