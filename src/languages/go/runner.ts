import { existsSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { nearestWith } from "../runners/places.ts";
import { readRecords } from "../runners/records.ts";
import type { Runner } from "../runners/runner.ts";
import { parseGoTest } from "./command.ts";

const DROPPED = /^(?:cover.*|.*profile|trace|count|failfast|bench.*|o)$/;

/** The folder of the package whose tests this file is part of. */
function packageOf(file: string, root: string): string[] {
  const [, above] = /^(.*?)(?:^|\/)testdata\//.exec(file) ?? [];
  if (!existsSync(resolve(root, file))) return [];
  if (above !== undefined) return [resolve(root, above)];
  return file.endsWith(".go") ? [dirname(resolve(root, file))] : [];
}

export const goTest: Runner = {
  name: "go",
  read: (traces) => readRecords("go", traces),
  narrow(launch, files, root, only) {
    const command = parseGoTest(launch.args);
    if (!command) return [];
    const cwd = resolve(launch.cwd, command.folder);
    const moduleOf = (folder: string): string | undefined =>
      nearestWith(["go.work"], folder, root) ?? nearestWith(["go.mod"], folder, root);
    const packages = [...new Set(files.flatMap((file) => packageOf(file, root)))]
      .filter((folder) => moduleOf(folder) === moduleOf(cwd))
      .map((folder) => `./${relative(cwd, folder).replaceAll(sep, "/")}`);
    if (packages.length === 0) return [];
    const flags = command.flags
      .filter(({ name }) => !DROPPED.test(name) && !(only && name === "run"))
      .flatMap(({ words }) => words);
    // A subtest runs only with its parent, whose name is an identifier.
    const parents = [...new Set(only?.map((name) => name.split(/ > |\//)[0]))];
    const picked = only ? [`-run=^(${parents.join("|")})$`] : [];
    // The race detector would wait a second before each exit: https://go.dev/doc/articles/race_detector#Options
    const env = { GORACE: "atexit_sleep_ms=0", ...launch.env };
    const own = ["-count=1", "-failfast=false", "-vet=off", ...picked];
    return [{ ...launch, cwd, env, args: ["test", ...packages, ...own, ...flags] }];
  },
};
