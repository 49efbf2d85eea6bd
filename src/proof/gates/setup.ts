import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "../../core/contract/paths.ts";
import { readWithin } from "../../system/files.ts";
import { DEPENDENCY_KEYS, parsePackage } from "../yardstick/package-json.ts";

export interface SetupStep {
  command: string;
  /** From the repository's root. */
  folder: string;
  /** The gates tell whether it was needed. */
  mayFail?: boolean;
}

/** The files of one commit, as far as finding its set-up needs them. */
export interface Files {
  has(path: string): boolean;
  read(path: string): Promise<string | undefined>;
}

const JAVASCRIPT_INSTALLS: Readonly<Record<string, string>> = {
  "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
  "yarn.lock": "yarn install --frozen-lockfile",
  "bun.lock": "bun install --frozen-lockfile",
  "bun.lockb": "bun install --frozen-lockfile",
  "npm-shrinkwrap.json": "npm ci --no-audit --no-fund",
  "package-lock.json": "npm ci --no-audit --no-fund",
};
const OTHER_INSTALLS: Readonly<Record<string, string>> = {
  "uv.lock": "uv sync --locked",
  "Cargo.lock": "cargo fetch --locked",
  "go.sum": "go mod download",
};
const LOCKFILES = [...Object.keys(JAVASCRIPT_INSTALLS), ...Object.keys(OTHER_INSTALLS)];
/** These have no set-up of ours, but a change to one runs the user's `--setup` again. */
const FURTHER_LOCKFILES = /^(?:requirements[\w.-]*\.txt|(?:poetry|pdm|Pipfile|Gemfile|composer|mix|pubspec)\.lock)$/;
export const MANIFESTS = ["package.json", "pnpm-workspace.yaml", "pyproject.toml", "Cargo.toml", "go.mod"];
const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepare"];

export function isLockfile(path: string): boolean {
  return LOCKFILES.includes(nameOf(path)) || FURTHER_LOCKFILES.test(nameOf(path));
}

export function isManifest(path: string): boolean {
  return MANIFESTS.includes(nameOf(path));
}

export function filesIn(root: string): Files {
  return { has: (path) => existsSync(join(root, path)), read: async (path) => readWithin(root, path) };
}

async function javascriptStep(files: Files, start: string): Promise<SetupStep[]> {
  for (const folder of foldersUpFrom(start)) {
    const found = Object.entries(JAVASCRIPT_INSTALLS).filter(([name]) => files.has(joinPath(folder, name)));
    if (found.length === 0) continue;
    const { packageManager } = parsePackage(await files.read(joinPath(folder, "package.json")));
    const declared = found.find(([, command]) => String(packageManager).startsWith(`${command.split(" ")[0]}@`));
    const [name, command = ""] = declared ?? found[0] ?? [];
    const isModernYarn = name === "yarn.lock" && /^__metadata:/m.test((await files.read(joinPath(folder, name))) ?? "");
    return [{ command: isModernYarn ? "yarn install --immutable" : command, folder }];
  }
  const manifest = parsePackage(await files.read(joinPath(start, "package.json")));
  const needsAny = ["dependencies", "devDependencies", "workspaces"].some((key) => Object.keys(manifest[key] ?? {})[0]);
  return needsAny ? [{ command: "npm install --no-package-lock --no-audit --no-fund", folder: start }] : [];
}

/** For each package manager, the nearest lockfile at or above each folder that a gate works in. */
export async function findSetup(files: Files, folders: readonly string[]): Promise<SetupStep[]> {
  const steps: SetupStep[] = [];
  for (const start of folders) {
    steps.push(...(await javascriptStep(files, start)));
    for (const [name, command] of Object.entries(OTHER_INSTALLS)) {
      const folder = foldersUpFrom(start).find((candidate) => files.has(joinPath(candidate, name)));
      if (folder !== undefined) steps.push({ command, folder });
    }
  }
  return [...new Map(steps.map((step) => [`${step.folder}\0${step.command}`, step])).values()];
}

/** The files that decide what set-up installs: every lockfile of the base, its manifest, and any that may appear. */
export function setupInputs(basePaths: Iterable<string>, folders: readonly string[]): string[] {
  const lockfiles = [...basePaths].filter(isLockfile);
  const places = new Set([...lockfiles.map(folderOf), ...folders.flatMap(foldersUpFrom)]);
  const possible = [...places].flatMap((folder) => [...LOCKFILES, ...MANIFESTS].map((name) => joinPath(folder, name)));
  return [...new Set([...lockfiles, ...possible])];
}

/** Changes when set-up has to run again. Of package.json only dependencies and install scripts count. */
export function setupKey(root: string, inputs: readonly string[]): string {
  const hash = createHash("sha256");
  for (const path of inputs.filter((input) => existsSync(join(root, input)))) {
    let text = readWithin(root, path, 2 ** 28) ?? "";
    if (nameOf(path) === "package.json") {
      const manifest = parsePackage(text);
      const scripts = Object.entries(manifest.scripts ?? {}).filter(([name]) => INSTALL_SCRIPTS.includes(name));
      text = JSON.stringify([DEPENDENCY_KEYS.map((key) => manifest[key]), scripts]);
    }
    hash.update(`${path}\0${text}\0`);
  }
  return hash.digest("hex");
}

export function cargoTargets(paths: Iterable<string>): string[] {
  return [...paths].filter((path) => nameOf(path) === "Cargo.toml").map((path) => joinPath(folderOf(path), "target"));
}
