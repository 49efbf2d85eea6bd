import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { commandsOf } from "../../../core/contract/command.ts";
import { runnableGates } from "../../../core/contract/contract.ts";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "../../../core/contract/paths.ts";
import { realPath } from "../../../system/checkout-paths.ts";
import { isWithin, namesIn, pathFrom } from "../../../system/files.ts";
import { runJob } from "../../../system/job.ts";
import { findProgram } from "../../../system/programs.ts";
import type { GateSetting } from "../../language.ts";
import { isPythonManifest } from "../requirements.ts";
import { isVenv } from "./site-packages.ts";

/** A venv of the user's. */
export interface Venv {
  path: string;
  /** Where the repository has it, or a link to it. */
  place: string | undefined;
}

const ASK_MS = 60_000;
const USUAL_NAMES = [".venv", "venv", "env", ".env"];
/** These keep a project's venv elsewhere, under a name made from the project's path. */
const MANAGERS = [
  { program: "poetry", args: ["env", "info", "--path"], marks: ["poetry.lock", "poetry.toml"] },
  { program: "pipenv", args: ["--venv"], marks: ["Pipfile"] },
];

export const pythonOnPath = ({ env }: GateSetting): string | undefined =>
  findProgram("python3", env) ?? findProgram("python", env);

export function usesPython({ baseAnalysis: { files, reach } }: GateSetting): boolean {
  return (
    files.paths.some((path) => path.endsWith(".py") || isPythonManifest(path)) ||
    /\b(?:python[\d.]*|pytest|pip)\b/.test(reach.text)
  );
}

function namesWord({ baseAnalysis }: GateSetting, word: string): boolean {
  const words = `${baseAnalysis.reach.text} ${baseAnalysis.hiddenReach.text}`.split(/[\s"'=;&|()/:]+/);
  return words.includes(word);
}

/** The folder in which gates start and those above it, then the Python projects that a gate names. */
export function projectFolders(setting: GateSetting): string[] {
  const { contract, baseAnalysis } = setting;
  const projects = [...new Set(baseAnalysis.files.paths.filter(isPythonManifest).map(folderOf))];
  const named = baseAnalysis.files.paths
    .filter((path) => path.endsWith(".py"))
    .flatMap((path) => foldersUpFrom(folderOf(path)));
  const isNamed = (folder: string): boolean => folder !== "" && namesWord(setting, nameOf(folder));
  const only = projects.length === 1 ? projects : [];
  return [
    ...new Set([...foldersUpFrom(contract.folder), ...[...new Set([...projects, ...named])].filter(isNamed), ...only]),
  ];
}

async function managedVenv(setting: GateSetting, folder: string): Promise<string | undefined> {
  const { repository, env, baseAnalysis, signal } = setting;
  const cwd = join(repository.root, folder);
  for (const { program, args, marks } of MANAGERS) {
    const isUsed =
      marks.some((mark) => existsSync(join(cwd, mark))) ||
      (namesWord(setting, program) && baseAnalysis.files.has(joinPath(folder, "pyproject.toml")));
    if (!isUsed || !findProgram(program, env)) continue;
    const { stdout } = await runJob({ command: program, args, cwd, env, signal, timeoutMs: ASK_MS });
    const path = stdout.trim().split("\n").at(-1);
    if (path && isVenv(path)) return path;
  }
  return undefined;
}

/** Those that a gate or the set-up names by their full path. */
function namedVenvs({ contract, env }: GateSetting): string[] {
  const lines = [
    ...runnableGates(contract).map(({ command }) => command),
    ...contract.hiddenGates,
    ...(contract.setup ?? []),
  ];
  const words = lines.flatMap(commandsOf).flatMap((command) => command.words);
  const folders = words.flatMap((word) => /^(.+)\/bin\/[^/]+$/.exec(word)?.[1] ?? []);
  return folders
    .map((folder) => folder.replace(/^(?:~|\$HOME)/, env.HOME ?? ""))
    .filter((folder) => isAbsolute(folder) && isVenv(folder));
}

/** The venvs that the gates may use. The first is the one to activate. */
export async function findVenvs(setting: GateSetting): Promise<Venv[]> {
  const { repository, env } = setting;
  const { root } = repository;
  const python = pythonOnPath(setting);
  const active = [python && dirname(dirname(python)), env.VIRTUAL_ENV].filter((path = "") => path && isVenv(path));
  const found: (string | undefined)[] = [...active];
  for (const folder of projectFolders(setting)) {
    const here = join(root, folder);
    const names = namesIn(here).filter((name) => isVenv(join(here, name)));
    const usual = USUAL_NAMES.find((name) => names.includes(name)) ?? names[0];
    const chosen = [...names.filter((name) => namesWord(setting, name)), ...(usual ? [usual] : [])];
    const forUv = env.UV_PROJECT_ENVIRONMENT && resolve(here, env.UV_PROJECT_ENVIRONMENT);
    if (forUv && isVenv(forUv)) found.push(forUv);
    found.push(...chosen.map((name) => join(here, name)));
    if (chosen.length === 0 && active.length === 0) found.push(await managedVenv(setting, folder));
  }
  found.push(...namedVenvs(setting), ...setting.contract.carry.map((path) => join(root, path)).filter(isVenv));
  const venvs = new Map<string, Venv>();
  for (const given of found.filter((path) => path !== undefined)) {
    const [path, link] = [realPath(given), join(realPath(dirname(given)), basename(given))];
    const inside = [link, path].find((name) => name !== root && isWithin(name, root));
    venvs.set(path, { path, place: venvs.get(path)?.place ?? (inside && pathFrom(root, inside)) });
  }
  return [...venvs.values()];
}
