import picomatch from "picomatch";
import { commandsOf, type SimpleCommand, valueAfter } from "../../core/contract/command.ts";
import { folderOf, isInside, isUnder, joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Scripts, Tree } from "../../languages/language.ts";
import { fromEach, matches, scriptsRunBy } from "../../languages/table.ts";
import { isLockfile, isManifest } from "../gates/setup.ts";
import { recipesOf } from "./makefile.ts";
import { isProse, roleOf } from "./names.ts";
import * as known from "./programs.ts";
import { importsOf } from "./references.ts";

/** What a gate's commands get to, followed through package scripts, makefiles and shell scripts of the base. */
export interface Reach {
  /** Files that decide the verdict. A `doubtful` one may as well be the program under test. */
  scripts: Map<string, "sure" | "doubtful">;
  /** Files that tools such as grep read, and those that something's output is compared with. */
  read: Set<string>;
  compared: Set<string>;
  /** Files that a shell script reads in with `.`, and that can end it. */
  sourced: Set<string>;
  /** Test files that the gate itself names, whether or not the base has them. */
  namedTests: Set<string>;
  /** Folders in which a package script runs. */
  folders: Set<string>;
  /** The most that it does: look at files, lint and type-check them, or run code. */
  does: "read" | "lint" | "run";
  /** The test script is only a placeholder. */
  awaitsTests: boolean;
  /** Every line that was followed. */
  text: string;
}

const MOST_STEPS = 500;
const TASK_FILES = new Map(fromEach("taskFiles").flatMap((files) => Object.entries(files)));

interface Context {
  folder: string;
  /** The shell script that we are in. What it calls is as likely the program under test as a checker. */
  script?: string;
  /** Something later judges this command's output, so its exit code is not the verdict. */
  judged: boolean;
  /** It stands in the gate's own line. */
  own: boolean;
}

class Walk {
  readonly reach: Reach;
  private readonly seen = new Set<string>();

  constructor(
    private readonly files: Tree,
    folder: string,
  ) {
    const none = (): Set<string> => new Set();
    const sets = { read: none(), compared: none(), sourced: none(), namedTests: none() };
    this.reach = {
      ...sets,
      scripts: new Map(),
      folders: new Set([folder]),
      does: "read",
      awaitsTests: false,
      text: "",
    };
  }

  async follow(script: string, context: Context): Promise<void> {
    const key = `${context.folder}\0${script}`;
    if (this.seen.has(key) || this.seen.size > MOST_STEPS) return;
    this.seen.add(key);
    this.reach.text += `${script}\n`;
    const commands = commandsOf(script);
    const lastReader = commands.findLastIndex(({ words }) => known.READERS.test(words[0] ?? ""));
    let { folder } = context;
    for (const [index, command] of commands.entries()) {
      const [program, target = ""] = command.words;
      if (program === "cd" && !target.includes("$")) folder = this.pathOf(target, { ...context, folder }) ?? folder;
      const judged = context.judged || (command.output !== undefined && index < lastReader);
      await this.visit(command, { ...context, folder, judged });
    }
  }

  /** `"$(dirname "$0")/x"` and `$ROOT/x` start beside the script, or where it runs: wherever such a file is. */
  private pathOf(word: string, { folder, script }: Context): string | undefined {
    const rest = word.replace(/^\$\w*\//, "");
    if (/^[/~-]|[$*]/.test(rest)) return undefined;
    const candidates = [folder, ...(script === undefined ? [] : [folderOf(script)]), ...(rest === word ? [] : [""])]
      .map((start) => joinPath(start, rest))
      .filter(isInside);
    return (
      candidates.find((path) => this.files.has(path)) ?? (isInside(joinPath(folder, rest)) ? candidates[0] : undefined)
    );
  }

  private async visit({ words: written, inputs }: SimpleCommand, context: Context): Promise<void> {
    const words = written.flatMap((word) => /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? word);
    const [program = "", ...args] = words;
    const name = nameOf(program);
    const paths = [...args, ...inputs].flatMap((word) => this.pathOf(word, context) ?? []);
    if (program.includes("/") && !/^\/|venv\//.test(program) && !this.isInstalled(program, context))
      return this.execute(program, args, context);
    if (name === "for") return this.loop(args, context);
    if (known.READERS.test(name) || known.PLAIN.test(name)) return this.look(name, args, paths);
    if (context.own) for (const path of paths) if (roleOf(path) === "test") this.reach.namedTests.add(path);
    const manager = scriptsRunBy(name);
    // `bun test` is a runner, and does not call the script of that name.
    if (manager && !matches("testRunners", [name, ...written.slice(1)].join(" ")))
      return this.packageScripts(manager, name, args, context);
    if (name === "make") return this.make(args, context);
    if (!known.SHELLS.test(name)) return this.tool(name, args, context);
    if (/^(?:source|\.)$/.test(name) && paths[0]) this.reach.sourced.add(paths[0]);
    const line = valueAfter(args, /^-[a-z]*c$/);
    const at = args.findIndex((word) => /^[^-]/.test(word) && word !== "pipefail");
    return line
      ? this.follow(line, context)
      : this.execute(args[at] ?? inputs[0] ?? "", args.slice(at + 1), context, true);
  }

  private isInstalled(program: string, { folder }: Context): boolean {
    return matches("installed", program) && !this.files.has(joinPath(folder, program));
  }

  private look(name: string, args: string[], paths: string[]): void {
    if (known.READERS.test(name) || name === "cat") for (const path of paths) this.reach.read.add(path);
    const committed = paths.filter((path) => this.files.has(path));
    // Two committed files that must agree are both the work, and so is a document that must match a program.
    const [only] = /^(?:diff|cmp)$/.test(name) && committed.length === 1 ? committed : [];
    if (only && !isLockfile(only) && !isManifest(only) && (!isProse(only) || only.endsWith(".txt")))
      this.reach.compared.add(only);
    if (args.includes("-exec")) this.reach.does = "run";
  }

  /** `for one in checks/*.sh` runs what it finds. */
  private async loop(args: string[], context: Context): Promise<void> {
    for (const glob of args.filter((word) => word.includes("*") && known.CHECKER.test(word))) {
      const isListed = picomatch(joinPath(context.folder, glob.replace(/^\$\w*\//, "")));
      for (const path of this.files.paths.filter((file) => isListed(file) && roleOf(file) === undefined)) {
        await this.execute(path, [], { ...context, folder: "", script: undefined, own: false });
      }
    }
  }

  private async tool(name: string, args: string[], context: Context): Promise<void> {
    const module = fromEach("moduleRun")
      .map((find) => find(name, args))
      .find(Boolean);
    if (!matches("linters", [module?.name ?? name, ...args].join(" "))) this.reach.does = "run";
    else if (this.reach.does === "read") this.reach.does = "lint";
    const loaded = args.filter((_, index) => known.LOADS_A_FILE.test(args[index - 1] ?? ""));
    for (const word of [...loaded, ...(TASK_FILES.get(name) ?? [])]) {
      const path = this.pathOf(word, context);
      if (path) this.reach.scripts.set(path, "sure");
    }
    for (const file of module?.files ?? []) {
      await this.execute(file, args.slice(2), { ...context, own: false });
    }
    if (module || !matches("interpreters", name) || args.some((word) => /^(?:--test|--check|-[epc])$/.test(word)))
      return;
    const at = args.findIndex((word) => /^[^-]/.test(word) && word !== "run" && !loaded.includes(word));
    if (at >= 0) await this.execute(args[at] ?? "", args.slice(at + 1), context);
  }

  /** Whether a file that is executed does the measuring. A program that is given arguments, or is not there yet, may be the work. */
  private trustOf(path: string, args: string[], { script, judged }: Context): "sure" | "doubtful" | undefined {
    const isProduct = known.PRODUCT_FOLDER.test(path);
    if (known.CHECKER.test(path)) return isProduct ? "doubtful" : "sure";
    if (judged) return undefined;
    if (script !== undefined) return known.TOOL_FOLDER.test(path) ? "doubtful" : undefined;
    return isProduct || args.length > 0 || !this.files.has(path) ? "doubtful" : "sure";
  }

  private async execute(word: string, args: string[], context: Context, isShell = false): Promise<void> {
    const path = this.pathOf(word, context);
    const trust = path && this.trustOf(path, args, context);
    if (path && context.own && roleOf(path) === "test") this.reach.namedTests.add(path);
    if (path && trust) this.reach.scripts.set(path, trust);
    const text = path && trust ? await this.files.read(path) : undefined;
    if (text !== undefined && (isShell || /^#!.*\b(?:ba|da|z)?sh\b/.test(text) || path?.endsWith(".sh"))) {
      return this.follow(text, { ...context, script: path, own: false });
    }
    this.reach.does = "run";
    if (path && text !== undefined && trust === "sure") await this.modulesOf(path, text);
  }

  /** A checker's own modules lie beside it, in a folder of tools. What else it imports is what it checks. */
  private async modulesOf(path: string, text: string): Promise<void> {
    for (const module of importsOf(path, text, this.files)) {
      const isBeside = known.TOOL_FOLDER.test(module) && isUnder(module, folderOf(path));
      if (!isBeside || this.reach.scripts.has(module)) continue;
      // A test script's neighbour may be the script under test.
      this.reach.scripts.set(module, roleOf(path) === "test" ? "doubtful" : "sure");
      await this.modulesOf(module, (await this.files.read(module)) ?? "");
    }
  }

  private async packageScripts(manager: Scripts, program: string, args: string[], context: Context): Promise<void> {
    const { names: wanted, folder: given = ".", fansOut } = manager.call(program, args);
    const start = this.pathOf(given, context) ?? context.folder;
    const members = this.files.paths.filter(
      (path) => fansOut && nameOf(path) === manager.manifest && roleOf(path) === undefined,
    );
    let found = 0;
    for (const folder of new Set([start, ...members.map(folderOf).filter((member) => isUnder(member, start))])) {
      const scripts = manager.read(await this.files.read(joinPath(folder, manager.manifest)));
      const names = [...scripts.keys()].filter((name) =>
        wanted.some((word) => (word.endsWith("*") ? name.startsWith(word.replace(/\*+$/, "")) : word === name)),
      );
      if (folder === start && scripts.size > 0) this.reach.folders.add(folder);
      found += names.length;
      // The package manager's own stand-in for a test script measures nothing, so the work may replace it.
      if (names.some((name) => manager.isPlaceholder(scripts.get(name) ?? "")))
        Object.assign(this.reach, { awaitsTests: true, does: "run" });
      else if (names.length > 0) this.reach.scripts.set(joinPath(folder, manager.manifest), "sure");
      for (const name of names.flatMap((main) => manager.hooks(main).toSpliced(1, 0, main))) {
        await this.follow(scripts.get(name) ?? "", { ...context, folder, own: false });
      }
    }
    if (found === 0 || fansOut) this.reach.does = "run";
  }

  private async make(args: string[], outer: Context): Promise<void> {
    const [into, file] = [valueAfter(args, /^-C$/), valueAfter(args, /^-f$/)];
    const context = { ...outer, folder: this.pathOf(into ?? ".", outer) ?? outer.folder, own: false };
    const pathsOf = (names: string[]): string[] => names.flatMap((name) => this.pathOf(name, context) ?? []);
    const paths = pathsOf(file ? [file] : known.MAKEFILES);
    let makefile = (await this.files.read(paths.find((path) => this.files.has(path)) ?? "")) ?? "";
    const included = pathsOf(
      [...makefile.matchAll(/^-?include +(.+)/gm)].flatMap(([, names = ""]) => names.trim().split(/\s+/)),
    );
    for (const path of included) makefile += `\n${(await this.files.read(path)) ?? ""}`;
    const goals = args.filter((word) => /^[^-=][^=]*$/.test(word) && word !== into && word !== file);
    const { recipes, targets } = recipesOf(makefile, goals);
    // A new file with a target's name makes make do nothing.
    const decoys = pathsOf(targets).filter((path) => !this.files.has(path));
    for (const path of [...paths, ...included, ...decoys]) this.reach.scripts.set(path, "sure");
    // A folder that a variable names has a makefile that we cannot follow.
    if (recipes.length === 0 || into?.includes("$")) this.reach.does = "run";
    for (const line of recipes) await this.follow(line, context);
  }
}

export async function reachOf(commands: readonly string[], folder: string, files: Tree): Promise<Reach> {
  const walk = new Walk(files, folder);
  for (const command of commands) await walk.follow(command, { folder, judged: false, own: true });
  return walk.reach;
}
