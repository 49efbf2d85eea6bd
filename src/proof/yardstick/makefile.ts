interface Rule {
  prerequisites: string[];
  recipe: string[];
}

/** The shell lines that `make GOALS` runs, as far as plain rules and variables tell. No goal means the first target. */
export function recipesOf(makefile: string, goals: readonly string[]): { recipes: string[]; targets: string[] } {
  const rules = new Map<string, Rule>();
  const variables = new Map([["MAKE", "make"]]);
  let current: Rule | undefined;
  for (const line of makefile.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    const assignment = /^(\w+) *(?:[:?]|::)?= *(.*)/.exec(line);
    const header = /^([^\s#:=][^:=]*)::?([^;#]*)(?:;(.*))?/.exec(line);
    if (line.startsWith("\t")) current?.recipe.push(line);
    else if (assignment) variables.set(assignment[1] ?? "", assignment[2] ?? "");
    else if (header) {
      current = { prerequisites: (header[2] ?? "").split(/\s+/), recipe: header[3] ? [header[3]] : [] };
      for (const name of (header[1] ?? "").trim().split(/\s+/)) if (!name.startsWith(".")) rules.set(name, current);
    }
  }
  const reached = new Set(goals.length > 0 ? goals : [...rules.keys()].slice(0, 1));
  for (const target of reached) for (const name of rules.get(target)?.prerequisites ?? []) reached.add(name);
  const targets = [...reached].filter((target) => rules.has(target));
  const recipes = targets
    .flatMap((target) => rules.get(target)?.recipe ?? [])
    .map((line) =>
      line
        .replace(/^[\s@+-]+/, "")
        .replace(/(?<!\$)\$[({](\w+)[)}]/g, (_, name: string) => variables.get(name) ?? "")
        .replaceAll("$$", "$"),
    );
  return { recipes, targets };
}
