// What a call of make or just runs.
import { valueAfter } from "../../core/contract/command.ts";
import { joinPath } from "../../core/contract/paths.ts";
import { shellWord } from "../../core/findings/text.ts";
import type { Callee, Site } from "../../languages/checks.ts";
import type { Files } from "../../languages/language.ts";
import { type Rule, rulesOf } from "../../proof/yardstick/makefile.ts";
import { MAKEFILES } from "../../proof/yardstick/programs.ts";

export type TaskRunner = "make" | "just";
const TASK_FILES = { make: MAKEFILES, just: ["justfile", "Justfile", ".justfile"] };

/** https://just.systems/man/en/. A value that is not written out becomes a variable, which no gate may hold. */
function justRules(text: string): Map<string, Rule> {
  const values = new Map(
    [...text.matchAll(/^(?:export )?([\w-]+) *:= *["'](.*)["']\s*$/gm)].map(([, name, value]) => [name, value]),
  );
  const rules = new Map<string, Rule>();
  for (const [, name = "", parameters = "", after = "", body = ""] of text.matchAll(
    /^@?([\w-]+)([^:\n]*):(?!=)(.*)((?:\n(?:[ \t].*)?)*)/gm,
  )) {
    const given = [...parameters.matchAll(/([\w-]+)(?:=["']([^"']*))?/g)].map(
      ([, key, value = ""]) => [key, value] as const,
    );
    const known = new Map([...values, ...given]);
    const script = body.replace(/\{\{ *(.*?) *\}\}/g, (_, key: string) => known.get(key) ?? "$UNKNOWN");
    const recipe = script.split("\n").map((line) => line.replace(/^[\s@-]+/, ""));
    rules.set(name, { prerequisites: after.replace(/#.*|"[^"]*"|'[^']*'/g, "").match(/[\w-]+/g) ?? [], recipe });
  }
  return rules;
}

/** The rules of the folder's makefile or justfile, with the files that it includes. */
export async function tasksIn(
  files: Files,
  folder: string,
  runner: TaskRunner,
  { file, variables = [] }: { file?: string; variables?: string[] } = {},
): Promise<{ source: string; rules: Map<string, Rule> } | undefined> {
  const source = (file ? [file] : TASK_FILES[runner]).map((name) => joinPath(folder, name)).find(files.has);
  if (!source) return undefined;
  let text = ((await files.read(source)) ?? "").replace(/^\ufeff|\r/g, "");
  for (const [, names = ""] of text.matchAll(/^(?:-?include|import\??) +(.+)/gm))
    for (const name of names.match(/[^\s"']+/g) ?? []) text += `\n${(await files.read(joinPath(folder, name))) ?? ""}`;
  return { source, rules: runner === "just" ? justRules(text) : rulesOf([text, ...variables].join("\n")) };
}

export async function followTasks([runner, ...args]: string[], site: Site): Promise<Callee[] | undefined> {
  if (runner !== "make" && runner !== "just") return undefined;
  const [into, file] = [valueAfter(args, /^(?:-C|--directory)$/), valueAfter(args, /^(?:-f|--file|--justfile)$/)];
  const folder = joinPath(site.folder, into ?? ".");
  const variables = args.filter((word) => /^\w+=/.test(word));
  const { rules } = (await tasksIn(site.files, folder, runner, { file, variables })) ?? {};
  const goals = args.filter(
    (word, at) => /^[^-\d=][^=]*$/.test(word) && !/^(?:-[Cf]|--directory|--\w*file)$/.test(args[at - 1] ?? ""),
  );
  const names = goals.length > 0 ? goals : [...(rules?.keys() ?? [])].slice(0, 1);
  if (!rules || !names.every((name) => rules.has(name))) return undefined;
  const call = (name: string): string =>
    [runner, ...(file ? ["-f", file] : []), name, ...variables].map(shellWord).join(" ");
  return names.map((name) => {
    const { prerequisites = [], recipe = [] } = rules.get(name) ?? {};
    // A prerequisite with no rule is a file. If the commit lacks it, a rule that we cannot read makes it.
    const before = prerequisites.filter(
      (one) => rules.has(one) || !(site.files.has(joinPath(folder, one)) || /[*$()|]|^FORCE$|\.o$/.test(one)),
    );
    // Each line has a shell of its own.
    const lines = recipe
      .map((line) => line.replaceAll("$(shell ", "$("))
      .map((line) => (/\bcd /.test(line) ? `(${line})` : line));
    return { name, folder, script: [...before.map(call), ...lines].join("\n"), command: call(name) };
  });
}
