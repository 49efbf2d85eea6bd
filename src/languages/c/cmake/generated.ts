// The programs in a `build.make` or a `build.ninja` that CMake wrote.

export interface Linked {
  target: string;
  output: string;
  sources: string[];
}

const OBJECT = /(?:^|\/)CMakeFiles\/([^/]+)\.dir\/.*\.o(?:bj)?$/;
const LIBRARY = /\.(?:a|dylib|so(?:\.\d+)*)$/;

/** make escapes with a backslash, and Ninja with a dollar sign. */
function pathsIn(text: string): string[] {
  return (text.match(/(?:[\\$].|[^\s\\$])+/g) ?? []).map((word) => word.replace(/[\\$](.)/g, "$1"));
}

export function linkedIn(text: string): Linked[] {
  const inputs = new Map<string, string[]>();
  for (const line of text.split("\n").filter((one) => /^[^#\s]/.test(one) && one.includes(".dir/"))) {
    const colon = line.search(/(?<![\\$]): /);
    const isNinja = line.startsWith("build ");
    const [output] = pathsIn(line.slice(isNinja ? 6 : 0, Math.max(colon, 0)));
    if (output === undefined) continue;
    // Ninja names the rule first, and after a bar what only has to exist.
    const given = pathsIn(line.slice(colon + 2).split(" |")[0] ?? "").slice(isNinja ? 1 : 0);
    const known = inputs.get(output) ?? [];
    inputs.set(output, known);
    for (const path of given) known.push(path);
  }
  return [...inputs].flatMap(([output, given]) => {
    const objects = given.filter((path) => OBJECT.test(path));
    const target = OBJECT.exec(objects[0] ?? "")?.[1];
    if (target === undefined || LIBRARY.test(output) || output.includes("CMakeFiles/")) return [];
    const sourceOf = (object: string): string[] =>
      inputs
        .get(object)
        ?.filter((path) => !path.includes("CMakeFiles/"))
        .slice(0, 1) ?? [];
    return { target, output, sources: objects.flatMap(sourceOf) };
  });
}
