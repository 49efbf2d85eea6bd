// What could make a build folder of another commit give that commit's results, in spite of a new build.
import { statSync } from "node:fs";
import { join } from "node:path";
import { joinPath } from "../../../core/contract/paths.ts";
import type { Project } from "../project.ts";
import { cachedDefaults, commandsIn, isCMakeFile, isOn } from "./commands.ts";

const timeOf = ({ root }: Project, path: string): number => statSync(join(root, path)).mtimeMs;

/** The cache keeps an option's first value. These may have been given another default since. */
export function staleOptions(project: Project, build: string): string[] {
  const path = joinPath(build, "CMakeCache.txt");
  const cache = new Map(
    [...project.read(path).matchAll(/^([\w.-]+):\w+=(.*)/gm)].map(([, name, value]) => [name, value]),
  );
  return [...project.paths]
    .filter((file) => isCMakeFile(file) && project.isSource(file) && timeOf(project, file) > timeOf(project, path))
    .flatMap((file) => cachedDefaults(commandsIn(project.read(file))))
    .filter(([name, value]) => {
      const kept = cache.get(name) ?? value;
      return kept !== value && !(isOn(kept) && isOn(value));
    })
    .map(([name]) => name);
}

/** The sources that were written in the second in which the build ended. Some makes see only whole seconds. */
export function writtenTooSoon(project: Project): string[] {
  const built = project.programs.flatMap(({ path }) => (project.paths.has(path) ? timeOf(project, path) : []));
  const last = built.reduce((latest, time) => Math.max(latest, time), 0);
  const isTooSoon = (time: number): boolean => time >= last && Math.floor(time / 1000) === Math.floor(last / 1000);
  return project.code.filter((path) => isTooSoon(timeOf(project, path)));
}
