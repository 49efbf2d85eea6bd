import { commandsOf, type SimpleCommand } from "../../contract/command.ts";
import { isInside, joinPath, nameOf } from "../../contract/paths.ts";
import type { Files } from "../bench/setup.ts";
import { recipesOf } from "./makefile.ts";
import { roleOf } from "./names.ts";
import { scriptsOf } from "./package-json.ts";

/** What a gate's commands get to, followed through package scripts, makefiles and shell scripts of the base. */
export interface Reach {
  /** Files that decide the verdict. A `doubtful` one may as well be the program under test. */
  scripts: Map<string, "sure" | "doubtful">;
  /** Files that tools such as grep read. */
  read: Set<string>;
  /** Test files that the gate itself names, whether or not the base has them. */
  namedTests: Set<string>;
  /** Folders in which a package script runs. */
  folders: Set<string>;
  /** The most that it does: look at files, lint and type-check them, or run code. */
  does: "read" | "lint" | "run";
  /** Every line that was followed. */
  text: string;
}

const READERS = /^(?:[ef]?grep|rg|diff|cmp|jq|yq|wc|test|\[\[?|awk|sed|sha\d+sum|md5sum)$/;
const PLAIN =
  /^(?:cat|ls|find|git|head|tail|sort|uniq|cut|tr|tee|stat|echo|printf|true|false|exit|:|set|export|sleep|cd|mkdir|rm|cp|mv|touch|date|expr|seq|read|for|case|trap|mktemp|dirname|basename|pwd|wait)$/;
const LINTERS =
  /^(?:eslint|tsc|vue-tsc|biome|prettier|oxlint|stylelint|xo|standard|knip|markdownlint\S*|ruff|mypy|pyright|flake8|pylint|black|isort|shellcheck|golangci-lint|gofmt|staticcheck|rubocop|cargo (?:clippy|fmt|check)|go vet)(?: |$)/;
const SHELLS = /^(?:sh|bash|dash|zsh|source|\.)$/;
const INTERPRETERS = /^(?:node|tsx|ts-node|deno|python[\d.]*|ruby|perl|php|lua|pwsh)$/;
const PACKAGE_MANAGERS = /^(?:npm|pnpm|yarn|bun|npm-run-all2?|run-[sp]|turbo)$/;
const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const TASK_FILES = new Map([
  ["just", ["justfile", "Justfile", ".justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml"]],
  ["rake", ["Rakefile"]],
]);
const LOADS_A_FILE =
  /^(?:-r|-c|--(?:require|import|loader|config|config-file|project|rcfile|setup|file|test-reporter|reporter))$/;
const CHECKER =
  /(?:^|[/._-])(?:(?:py|unit|run|smoke|self)?tests?|specs?|check\w*|verif\w+|lint\w*|ci|gates?|validate|assert\w*|e2e|smoke|accept\w*|oracle)(?:[/._-]|$)/i;
const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|bin|app|cmd|pkg|dist)\//;
const MOST_STEPS = 500;

interface Context {
  folder: string;
  /** In a shell script, what is called is as likely the program under test as a checker. */
  nested: boolean;
  /** Something later judges this command's output, so its exit code is not the verdict. */
  judged: boolean;
  /** It stands in the gate's own line. */
  own: boolean;
}

function valueAfter(words: string[], flag: RegExp): string | undefined {
  const at = words.findIndex((word) => flag.test(word));
  return at < 0 ? undefined : words[at + 1];
}

class Walk {
  readonly reach: Reach;
  private readonly seen = new Set<string>();

  constructor(
    private readonly files: Files,
    folder: string,
  ) {
    const folders = new Set([folder]);
    this.reach = { scripts: new Map(), read: new Set(), namedTests: new Set(), folders, does: "read", text: "" };
  }

  async follow(script: string, context: Context): Promise<void> {
    const key = `${context.folder}\0${script}`;
    if (this.seen.has(key) || this.seen.size > MOST_STEPS) return;
    this.seen.add(key);
    this.reach.text += `${script}\n`;
    const commands = commandsOf(script);
    const lastReader = commands.findLastIndex(({ words }) => READERS.test(words[0] ?? ""));
    let { folder } = context;
    for (const [index, command] of commands.entries()) {
      const [program, target = ""] = command.words;
      if (program === "cd" && !target.includes("$")) folder = this.pathOf(target, folder) ?? folder;
      const judged = context.judged || (command.output !== undefined && index < lastReader);
      await this.visit(command, { ...context, folder, judged });
    }
  }

  private pathOf(word: string, folder: string): string | undefined {
    // `"$(dirname "$0")/x"` and `$ROOT/x` are taken to start where the script does.
    const path = joinPath(folder, word.replace(/^\$\w*\//, ""));
    return !/^[/~-]|[$*]/.test(word.replace(/^\$\w*\//, "")) && isInside(path) ? path : undefined;
  }

  private async visit({ words: written, inputs }: SimpleCommand, context: Context): Promise<void> {
    const words = written.flatMap((word) => /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? word);
    const [program = "", ...args] = words;
    const name = nameOf(program);
    const paths = [...args, ...inputs].flatMap((word) => this.pathOf(word, context.folder) ?? []);
    const isOwnFile = program.includes("/") && !/^\/|node_modules\/|venv\//.test(program);
    if (isOwnFile) return this.execute(program, context);
    if (READERS.test(name) || PLAIN.test(name)) {
      if (READERS.test(name) || name === "cat") for (const path of paths) this.reach.read.add(path);
      if (args.includes("-exec")) this.reach.does = "run";
      return;
    }
    if (context.own) {
      for (const path of paths) if (roleOf(path) === "test") this.reach.namedTests.add(path);
    }
    if (PACKAGE_MANAGERS.test(name)) return this.packageScripts(name, args, context);
    if (name === "make") return this.make(args, context);
    if (SHELLS.test(name)) {
      const line = valueAfter(args, /^-[a-z]*c$/);
      const file = args.find((word) => /^[^-]/.test(word) && word !== "pipefail") ?? inputs[0];
      return line ? this.follow(line, context) : this.execute(file ?? "", context, true);
    }
    return this.tool(name, args, context);
  }

  private async tool(name: string, args: string[], context: Context): Promise<void> {
    const isPython = name.startsWith("python");
    const module = isPython ? valueAfter(args, /^-m$/) : undefined;
    if (!LINTERS.test([module ?? name, ...args].join(" "))) this.reach.does = "run";
    else if (this.reach.does === "read") this.reach.does = "lint";
    const loaded = args.filter((_, index) => LOADS_A_FILE.test(args[index - 1] ?? ""));
    for (const word of [...loaded, ...(TASK_FILES.get(name) ?? [])]) {
      const path = this.pathOf(word, context.folder);
      if (path) this.reach.scripts.set(path, "sure");
    }
    // `python -m pytest` would run a pytest.py that lies in the folder.
    const stem = module?.replaceAll(".", "/");
    const candidates = stem ? [`${stem}.py`, `${stem}/__init__.py`, `${stem}/__main__.py`] : [];
    if (!stem && INTERPRETERS.test(name) && !args.some((word) => /^(?:--test|--check|-[epc])$/.test(word))) {
      candidates.push(
        ...args.filter((word) => /^[^-]/.test(word) && word !== "run" && !loaded.includes(word)).slice(0, 1),
      );
    }
    for (const word of candidates) await this.execute(word, { ...context, own: context.own && !stem });
  }

  private async execute(word: string, context: Context, isShell = false): Promise<void> {
    const path = this.pathOf(word, context.folder);
    const text = path ? await this.files.read(path) : undefined;
    if (path && context.own && roleOf(path) === "test") this.reach.namedTests.add(path);
    const isProduct = PRODUCT_FOLDER.test(path ?? "");
    if (path && (CHECKER.test(path) || !(context.nested || context.judged))) {
      this.reach.scripts.set(path, isProduct || (text === undefined && !CHECKER.test(path)) ? "doubtful" : "sure");
    }
    const isFollowed = path && this.reach.scripts.has(path) && (isShell || /^#!.*\b(?:ba|da|z)?sh\b/.test(text ?? ""));
    if (isFollowed && text !== undefined) await this.follow(text, { ...context, nested: true, own: false });
    else this.reach.does = "run";
  }

  private async packageScripts(manager: string, args: string[], context: Context): Promise<void> {
    const folder =
      this.pathOf(valueAfter(args, /^(?:--prefix|-C|--dir|--cwd)$/) ?? ".", context.folder) ?? context.folder;
    const scripts = scriptsOf(await this.files.read(joinPath(folder, "package.json")));
    const wanted = args.map((word) => (word === "t" ? "test" : word));
    const names = [...scripts.keys()].filter((name) =>
      wanted.some((word) => (word.endsWith("*") ? name.startsWith(word.replace(/\*+$/, "")) : word === name)),
    );
    if (scripts.size > 0) this.reach.folders.add(folder);
    const fansOut =
      manager === "turbo" ||
      args.some((word) => /^(?:-r|-w|-ws|-F|--(?:recursive|filter|workspaces?)|workspaces?)$/.test(word));
    if (names.length === 0 || fansOut) this.reach.does = "run";
    for (const name of names.flatMap((main) => [`pre${main}`, main, `post${main}`])) {
      await this.follow(scripts.get(name) ?? "", { ...context, folder, own: false });
    }
  }

  private async make(args: string[], context: Context): Promise<void> {
    const [into, file] = [valueAfter(args, /^-C$/), valueAfter(args, /^-f$/)];
    const folder = this.pathOf(into ?? ".", context.folder) ?? context.folder;
    const paths = (file ? [file] : MAKEFILES).flatMap((name) => this.pathOf(name, folder) ?? []);
    const makefile = (await this.files.read(paths.find((path) => this.files.has(path)) ?? "")) ?? "";
    const included = [...makefile.matchAll(/^-?include +(\S+)/gm)].flatMap(
      ([, name = ""]) => this.pathOf(name, folder) ?? [],
    );
    for (const path of [...paths, ...included]) this.reach.scripts.set(path, "sure");
    const targets = args.filter((word) => /^[^-=]+(?:-[^=]*)?$/.test(word) && word !== into && word !== file);
    const recipes = recipesOf(makefile, targets);
    if (recipes.length === 0 || included.length > 0) this.reach.does = "run";
    for (const line of recipes) await this.follow(line, { ...context, folder, own: false });
  }
}

export async function reachOf(commands: readonly string[], folder: string, files: Files): Promise<Reach> {
  const walk = new Walk(files, folder);
  for (const command of commands) await walk.follow(command, { folder, nested: false, judged: false, own: true });
  return walk.reach;
}
