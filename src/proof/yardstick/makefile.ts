import { posix } from "node:path";

export interface Rule {
  prerequisites: string[];
  recipe: string[];
}

/** https://www.gnu.org/software/make/manual/html_node/Implicit-Variables.html */
const BUILT_IN = { MAKE: "make", CC: "cc", CXX: "g++", AR: "ar", RM: "rm -f" };
/** Variables may name each other in a circle. */
const MOST_EXPANSIONS = 200;
const TARGET_FOLDER = /\$\((?:@D|dir \$@)\)/g;

function expanded(text: string, variables: ReadonlyMap<string, string>, budget = { left: MOST_EXPANSIONS }): string {
  return text.replace(/(?<!\$)\$[({](\w+)[)}]/g, (_, name: string) =>
    budget.left-- > 0 ? expanded(variables.get(name) ?? "", variables, budget) : "",
  );
}

/** Each target's prerequisites and shell lines, as far as plain rules and variables tell. */
export function rulesOf(makefile: string): Map<string, Rule> {
  const written: { targets: string; prerequisites: string; recipe: string[] }[] = [];
  const variables = new Map(Object.entries(BUILT_IN));
  for (const line of makefile.replace(/\\\r?\n\s*/g, " ").split(/\r?\n/)) {
    const [, name, operator, value = ""] = /^(?:export +)?(\w+)\s*([:?+]|::)?= *(.*)/.exec(line) ?? [];
    const [, targets, prerequisites = "", first] = /^([^\s#:=][^:=]*)::?([^;#]*)(?:;(.*))?/.exec(line) ?? [];
    if (line.startsWith("\t")) written.at(-1)?.recipe.push(line);
    else if (name) variables.set(name, operator === "+" ? `${variables.get(name) ?? ""} ${value}` : value);
    // `target: NAME = value` sets a variable.
    else if (targets && !prerequisites.includes("="))
      written.push({ targets, prerequisites, recipe: first ? [first] : [] });
  }
  const namesIn = (text: string): string[] => expanded(text, variables).match(/\S+/g) ?? [];
  const rules = new Map<string, Rule>();
  for (const { targets, prerequisites, recipe } of written) {
    const lines = recipe.map((line) =>
      expanded(line, variables)
        .replace(/^[\s@+-]+/, "")
        .replaceAll("$$", "$"),
    );
    // Several rules may add to one target.
    for (const name of namesIn(targets).filter((target) => !target.startsWith("."))) {
      const rule = rules.get(name) ?? { prerequisites: [], recipe: [] };
      rules.set(name, {
        prerequisites: [...rule.prerequisites, ...namesIn(prerequisites)],
        recipe: [...rule.recipe, ...lines.map((line) => line.replace(TARGET_FOLDER, () => posix.dirname(name)))],
      });
    }
  }
  return rules;
}

/** The shell lines that `make GOALS` runs. No goal means the first target. */
export function recipesOf(makefile: string, goals: readonly string[]): { recipes: string[]; targets: string[] } {
  const rules = rulesOf(makefile);
  const reached = new Set(goals.length > 0 ? goals : [...rules.keys()].slice(0, 1));
  for (const target of reached) for (const name of rules.get(target)?.prerequisites ?? []) reached.add(name);
  const targets = [...reached].filter((target) => rules.has(target));
  return { recipes: targets.flatMap((target) => rules.get(target)?.recipe ?? []), targets };
}
