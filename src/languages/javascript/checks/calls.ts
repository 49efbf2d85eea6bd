// Which scripts a call of a package manager or a task runner runs, and in which packages.
import picomatch from "picomatch";
import { listOf, objectOf, textOf } from "../../../core/contract/json.ts";
import { foldersUpFrom, joinPath } from "../../../core/contract/paths.ts";
import { shellWord } from "../../../core/findings/text.ts";
import type { Callee, Site } from "../../checks.ts";
import { parsePackage } from "../package-json.ts";
import { packageScripts } from "../package-managers.ts";
import { type Package, packageAt, selected, workspaceOf } from "./workspace.ts";

export const MANAGERS = /^(?:npm|pnpm|yarn|bun)$/;
const FOLDER_OPTION = /^(?:--prefix|-C|--dir|--cwd)$/;
const FILTER_OPTION = /^(?:-F|--filter|--workspace|--scope|workspace)$/;
const VALUE_OPTION = /^--(?:reporter|loglevel|(?:workspace-)?concurrency|cache-dir|log-order|max-parallel|names)$/;
const FANS_OUT = /^(?:-r|-ws|--recursive|--workspaces|workspaces|foreach)$/;
/** A manager's own command comes before a script of the same name. */
const OWN_COMMANDS =
  /^(?:i|install|ci|add|remove|rm|update|up|upgrade|publish|pack|link|deploy|version|config|audit|dedupe|prune|npm|global)$/;

interface Call {
  operands: string[];
  /** What follows the first operand. */
  rest: string[];
  folder: string;
  filters: string[];
  fansOut: boolean;
  isExplicit: boolean;
  atRoot: boolean;
}

function parseCall(program: string, args: string[]): Call {
  const call: Call = {
    operands: [],
    rest: [],
    folder: ".",
    filters: [],
    fansOut: false,
    isExplicit: false,
    atRoot: false,
  };
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    // These pass on all that follows the script's name. The others take their own options from anywhere.
    if (word === "--" || (call.operands.length > 0 && /^(?:pnpm|yarn|bun)$/.test(program))) {
      call.rest.push(...args.slice(at).filter((arg) => arg !== "--"));
      break;
    }
    const [, flag = word, attached] = /^(--[\w-]+)=(.*)$/.exec(word) ?? [];
    const value = (): string => attached ?? args[++at] ?? "";
    if (FOLDER_OPTION.test(flag)) call.folder = value();
    else if (FILTER_OPTION.test(flag) || (flag === "-w" && program === "npm")) call.filters.push(value());
    else if (program === "nx" && /^(?:-t|--targets?)$/.test(flag)) call.operands.push(...value().split(","));
    else if (VALUE_OPTION.test(flag)) value();
    else if (FANS_OUT.test(flag) || (flag === "--parallel" && program === "pnpm")) call.fansOut = true;
    else if (/^(?:-w|--workspace-root)$/.test(flag)) call.atRoot = true;
    else if (/^run(?:-script|-many)?$/.test(word) && call.operands.length === 0) call.isExplicit = true;
    else if (!word.startsWith("-")) call.operands.push(word);
  }
  return call;
}

async function scriptsIn(
  site: Site,
  { folder, manifest }: Package,
  wanted: string[],
  rest: string[],
): Promise<Callee[]> {
  const scripts = objectOf(manifest.scripts);
  const isWanted = (name: string, word: string): boolean =>
    /^\/.+\/$/.test(word)
      ? name.startsWith(/[\w:-]+/.exec(word)?.[0] ?? "")
      : word === name ||
        (word.includes("*") && picomatch.isMatch(name.replaceAll(":", "/"), word.replaceAll(":", "/")));
  const names = wanted.flatMap((word) => Object.keys(scripts).filter((name) => isWanted(name, word)));
  const callees: Callee[] = [];
  for (const name of new Set(names)) {
    const own = textOf(scripts[name]);
    const [before, after] = packageScripts.hooks(name).map((hook) => textOf(scripts[hook]));
    const main = packageScripts.isPlaceholder(own) ? "" : [own, ...rest.map(shellWord)].join(" ");
    const command = await packageScripts.command(shellWord(name), site.files, folder);
    callees.push({ name, folder, script: [before, main, after].join("\n"), command });
  }
  return callees;
}

/** The tasks with all that they depend on: https://turborepo.dev/docs/reference/configuration#dependson. */
async function withTurboTasks({ files }: Site, folder: string, names: string[]): Promise<string[]> {
  const text =
    (await files.read(joinPath(folder, "turbo.json"))) ?? (await files.read(joinPath(folder, "turbo.jsonc")));
  const settings = parsePackage(text?.replace(/^\s*\/\/.*/gm, ""));
  const bare = (task: string): string => task.replace(/^\^|^.*#/, "");
  const all = new Set(names.map(bare));
  for (const name of all) {
    for (const [task, given] of Object.entries(objectOf(settings.tasks ?? settings.pipeline)))
      if (bare(task) === name) for (const other of listOf(objectOf(given).dependsOn)) all.add(bare(textOf(other)));
  }
  return [...all].reverse();
}

async function managerCall(
  site: Site,
  program: string,
  call: Call,
  packages: Package[],
): Promise<Callee[] | undefined> {
  const [first = ""] = call.operands;
  const name = /^(?:t|tst)$/.test(first) && !call.isExplicit ? "test" : first;
  const isOwn = OWN_COMMANDS.test(name) || (program === "bun" && /^(?:test|build)$/.test(name));
  if (name === "" || (isOwn && !call.isExplicit)) return undefined;
  const rest = [...call.operands.slice(1), ...call.rest];
  const found = (await Promise.all(packages.map((one) => scriptsIn(site, one, [name], rest)))).flat();
  if (found.length > 0 || program === "npm") return found;
  // `pnpm vitest` starts the program where there is no such script.
  const script = (/^(?:exec|dlx|x)$/.test(name) ? rest : [name, ...rest]).map(shellWord).join(" ");
  return packages.map(({ folder }) => ({ name: "", folder, script, command: "" }));
}

export async function follow([given = "", ...args]: string[], site: Site): Promise<Callee[] | undefined> {
  const program = given === "node" && args[0] === "--run" ? "npm" : given;
  if (program === "concurrently") {
    const lines = args.filter(
      (word, at) => /^[^-]/.test(word) && !/^(?:-[ncpm]|--names|--prefix\S*)$/.test(args[at - 1] ?? ""),
    );
    const script = lines.map((line) => line.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ")).join("\n");
    return [{ name: "", folder: site.folder, script, command: "" }];
  }
  const isTaskRunner = program === "turbo" || (/^(?:lerna|nx)$/.test(program) && /^run(?:-many)?$/.test(args[0] ?? ""));
  if (!MANAGERS.test(program) && !isTaskRunner && !/^(?:npm-run-all2?|run-[sp])$/.test(program)) return undefined;
  const call = parseCall(program, args);
  const start = joinPath(site.folder, call.folder);
  const workspace = await workspaceOf({ ...site, folder: start });
  const nearest = foldersUpFrom(start).find((folder) => site.files.has(joinPath(folder, "package.json"))) ?? start;
  const fansOut = isTaskRunner || call.fansOut || call.filters.length > 0;
  const packages =
    fansOut && workspace.members.length > 0
      ? selected(workspace.members, call.filters, start)
      : [await packageAt(site, call.atRoot ? workspace.folder : nearest)];
  if (MANAGERS.test(program)) return managerCall(site, program, call, packages);
  const names = program === "turbo" ? await withTurboTasks(site, workspace.folder, call.operands) : call.operands;
  const callees = names.flatMap((word) => {
    const [name = "", ...rest] = word.split(" ").filter((part) => part !== "--");
    return packages.map((one) => scriptsIn(site, one, [name], [...rest, ...call.rest]));
  });
  const found = (await Promise.all(callees)).flat();
  // Nx can define a task without a script.
  return found.length > 0 ? found : undefined;
}
