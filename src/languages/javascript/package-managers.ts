import { valueAfter } from "../../core/contract/command.ts";
import { foldersUpFrom, isUnder, joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Files, Scripts, SetupStep, Tree } from "../language.ts";
import { parsePackage, scriptsOf } from "./package-json.ts";

export const INSTALLS: Readonly<Record<string, string>> = {
  "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
  "yarn.lock": "yarn install --frozen-lockfile",
  "bun.lock": "bun install --frozen-lockfile",
  "bun.lockb": "bun install --frozen-lockfile",
  "npm-shrinkwrap.json": "npm ci --no-audit --no-fund",
  "package-lock.json": "npm ci --no-audit --no-fund",
};
const MANAGER = /^(?:npm|pnpm|yarn|bun)\b/;
const PLAIN_INSTALL = /^((?:npx(?: --\S+)+ )?(?:npm|pnpm|yarn|bun)) (?:ci|install)(?: --(?!ignore-scripts)[\w-]+)*$/;
const FANS_OUT = /^(?:-r|-w|-ws|-F|--(?:recursive|filter|workspaces?)|workspaces?)$/;

/** One install serves a folder, by the nearest lockfile at or above it. */
export async function findInstall(files: Files, start: string): Promise<SetupStep[]> {
  for (const folder of foldersUpFrom(start)) {
    const found = Object.entries(INSTALLS).filter(([name]) => files.has(joinPath(folder, name)));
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

/** The scripts that an install runs for the project itself: https://docs.npmjs.com/cli/using-npm/scripts#npm-ci */
export async function buildsOf({ command, folder }: SetupStep, files: Tree): Promise<SetupStep[] | undefined> {
  const manager = PLAIN_INSTALL.exec(command)?.[1];
  const hooksAt = async (path: string): Promise<string[]> => {
    const scripts = scriptsOf(await files.read(path));
    return [scripts.has("install") ? "install" : "postinstall", "prepublish", "prepare"].filter((name) =>
      scripts.has(name),
    );
  };
  const own = joinPath(folder, "package.json");
  const members = files.paths.filter(
    (path) => nameOf(path) === "package.json" && path !== own && isUnder(path, folder),
  );
  // The members of a workspace build in an order that only their manager knows.
  if (!manager || (await Promise.all(members.map(hooksAt))).flat().length > 0) return undefined;
  const hooks = await hooksAt(own);
  return hooks.length > 0 ? hooks.map((name) => ({ command: `${manager} run ${name}`, folder })) : undefined;
}

export async function managerOf(files: Files, folder: string): Promise<string> {
  const [install] = await findInstall(files, folder);
  // With no lockfile, set-up falls back on npm, whatever the manifest declares.
  const locked = install?.command.includes("--no-package-lock") ? undefined : MANAGER.exec(install?.command ?? "");
  const { packageManager } = parsePackage(await files.read(joinPath(folder, "package.json")));
  return (locked ?? MANAGER.exec(String(packageManager)))?.[0] ?? "npm";
}

export const packageScripts: Scripts = {
  programs: /^(?:npm|pnpm|yarn|bun|npm-run-all2?|run-[sp]|turbo)$/,
  manifest: "package.json",
  read: scriptsOf,
  hooks: (name) => [`pre${name}`, `post${name}`],
  call: (program, args) => ({
    names: args.map((word) => (word === "t" ? "test" : word)),
    folder: valueAfter(args, /^(?:--prefix|-C|--dir|--cwd)$/),
    fansOut: program === "turbo" || args.some((word) => FANS_OUT.test(word)),
  }),
  isPlaceholder: (script) => script.includes("no test specified"),
  bin: "node_modules/.bin",
  async command(name, files, folder) {
    const manager = await managerOf(files, folder);
    // `bun test` is bun's own runner, not the script.
    return name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`;
  },
};
