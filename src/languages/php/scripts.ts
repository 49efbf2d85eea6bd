// https://getcomposer.org/doc/articles/scripts.md
import { valueAfter } from "../../core/contract/command.ts";
import { objectOf } from "../../core/contract/json.ts";
import { parsePackage } from "../javascript/package-json.ts";
import type { Scripts } from "../language.ts";

/** One of these comes before a script of the same name. */
const OWN_COMMANDS =
  /^(?:i|install|u|update|upgrade|r|require|remove|dump-?autoload|exec|global|config|validate|audit|outdated|show|init|archive|self-?update|create-project)$/;

/** The shell line that does what one entry of a script does. */
function asShell(entry: string): string {
  const line = entry.replace(/ @(?:no_)?additional_args\b/g, "").trim();
  if (/^Composer\\Config::disableProcessTimeout$/.test(line)) return "";
  const [, name, rest = ""] = /^@(\S+)(.*)$/s.exec(line) ?? [];
  if (name === undefined) return line;
  if (name === "putenv") return `export${rest}`;
  if (name === "php" || name === "composer") return name + rest;
  return `composer run-script ${name}${rest && ` --${rest.replace(/^ --(?= )/, "")}`}`;
}

function read(manifest: string | undefined): Map<string, string> {
  return new Map(
    Object.entries(objectOf(parsePackage(manifest).scripts)).map(([name, script]) => [
      name,
      [script]
        .flat()
        .flatMap((entry) => (typeof entry === "string" && asShell(entry)) || [])
        .join(" && "),
    ]),
  );
}

/** The script that a call of Composer runs, if it runs one, and the arguments that it passes on. */
export function scriptCall(args: string[]): { name: string | undefined; passed: string[]; folder: string | undefined } {
  const words = args.flatMap((word) => /^(--working-dir)=(.*)$/.exec(word)?.slice(1) ?? word);
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const own = words.slice(0, end);
  const [first = "", ...operands] = own.filter(
    (word, at) => !word.startsWith("-") && !/^(?:-d|--working-dir|--timeout)$/.test(own[at - 1] ?? ""),
  );
  const name = /^run(?:-script)?$/.test(first) ? operands.shift() : OWN_COMMANDS.test(first) ? undefined : first;
  return { name, passed: [...operands, ...words.slice(end + 1)], folder: valueAfter(own, /^(?:-d|--working-dir)$/) };
}

export const composerScripts: Scripts = {
  programs: /^composer(?:\.phar)?$/,
  manifest: "composer.json",
  read,
  // Only Composer's own commands have any.
  hooks: () => ["", ""],
  call(_, args) {
    const { name, folder } = scriptCall(args);
    return { names: name ? [name] : [], folder, fansOut: false };
  },
  isPlaceholder: () => false,
  bin: "vendor/bin",
  command: async (name) => (OWN_COMMANDS.test(name) ? `composer run-script ${name}` : `composer ${name}`),
};
