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
  narrow(launch, files, root) {
    const command = parseGoTest(launch.args);
    if (!command) return [];
    const cwd = resolve(launch.cwd, command.folder);
    const moduleOf = (folder: string): string | undefined =>
      nearestWith(["go.work"], folder, root) ?? nearestWith(["go.mod"], folder, root);
    const packages = [...new Set(files.flatMap((file) => packageOf(file, root)))]
      .filter((folder) => moduleOf(folder) === moduleOf(cwd))
      .map((folder) => `./${relative(cwd, folder).replaceAll(sep, "/")}`);
    if (packages.length === 0) return [];
    const flags = command.flags.filter(({ name }) => !DROPPED.test(name)).flatMap(({ words }) => words);
    return [{ ...launch, cwd, args: ["test", ...packages, "-count=1", "-failfast=false", ...flags] }];
  },
};
