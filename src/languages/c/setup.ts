// For a gate that expects a build folder, and for a set-up that builds.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { commandsOf, valueAfter } from "../../core/contract/command.ts";
import { isInside, joinPath } from "../../core/contract/paths.ts";
import { shellWord } from "../../core/findings/text.ts";
import { namesIn } from "../../system/files.ts";
import type { Language, SetupStep, Tree } from "../language.ts";
import { BUILD_JOBS, configureLine, isTracked } from "./cmake/configure.ts";
import { configuredFor } from "./cmake/presets.ts";
import { staleOptions } from "./cmake/stale.ts";
import { isCompiled, OTHER_MANIFESTS } from "./paths.ts";
import { Project } from "./project.ts";

/** The command that makes the build folder which these words, in `inside`, take for granted. */
async function configuring(words: string[], inside: string, files: Tree, folder: string): Promise<string | undefined> {
  const [program = ""] = words;
  const name = /^(?:ctest|cmake)$/.test(program) ? valueAfter(words, /^--preset$/) : undefined;
  if (name !== undefined) {
    const found = await configuredFor(files, folder, program === "ctest" ? "test" : "build", name);
    return found && `cmake --preset ${shellWord(found.preset)}`;
  }
  if (!/^(?:ctest|cmake|make|ninja)$/.test(program)) return undefined;
  const flag = /^(?:make|ninja)$/.test(program) ? /^-C$/ : /^--(?:test-dir|build)$/;
  const build = joinPath(inside, valueAfter(words, flag) ?? ".");
  if (build === "" || !isInside(build) || build.includes("$") || isTracked(files, joinPath(folder, build)))
    return undefined;
  return (await configureLine(files, folder, build)) + (program === "ninja" ? " -G Ninja" : "");
}

/** `ctest --test-dir build` works where its user has built. A clean checkout has no such folder. */
export const furtherSetup: Language["furtherSetup"] = async ({ base, files, folders: [folder = ""], gateText }) => {
  if (!files.has(joinPath(folder, "CMakeLists.txt"))) return [];
  const commands = commandsOf(gateText).map(({ words }) =>
    words.flatMap((word) => /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? word),
  );
  const configures = ([program, first]: string[]): boolean =>
    program === "cmake" && !/^(?:--build|-E)$/.test(first ?? "");
  if (commands.some((words) => configures(words) || words[0] === "mkdir")) return [];
  let inside = "";
  for (const words of commands) {
    if (words[0] === "cd") inside = joinPath(inside, words[1] ?? "");
    const command = await configuring(words, inside, { ...files, paths: base.paths }, folder);
    if (command) return [{ command, folder }];
  }
  return [];
};

/** CMake leaves its cache in the folder that set-up made, or as with presets, a little below it. */
function buildsIn(root: string, path: string, depth: number): string[] {
  if (existsSync(join(root, path, "CMakeCache.txt"))) return [path];
  return depth === 0
    ? []
    : namesIn(join(root, path)).flatMap((name) => buildsIn(root, joinPath(path, name), depth - 1));
}

export const rebuilds: Language["rebuilds"] = ({ root, made, steps, paths }) => {
  const mayBuild = OTHER_MANIFESTS.some((name) => paths.includes(name)) ? /\bcmake -/ : /\bc?make\b|\.sh\b/;
  if (!steps.some(({ command }) => mayBuild.test(command)) || !paths.some(isCompiled)) return [];
  const builds = made.includes("CMakeCache.txt") ? [""] : made.flatMap((path) => buildsIn(root, path, 2));
  // Configuring again finds the files that a glob now matches, and the new defaults of options that set-up leaves alone.
  const again = (build: string): SetupStep => {
    const isGiven = (name: string): boolean =>
      steps.some(({ command }) => command.includes(name) || /--preset|\.sh\b/.test(command));
    const unset = staleOptions(new Project(root), build).flatMap((name) => (isGiven(name) ? [] : `-U${name}`));
    const commands = [
      ["cmake", ...unset, `./${build}`],
      ["cmake", "--build", `./${build}`, ...BUILD_JOBS.split(" ")],
    ];
    return { command: commands.map((words) => words.map(shellWord).join(" ")).join(" && "), folder: "" };
  };
  if (builds.length > 0) return builds.map(again);
  // A makefile may not know what a changed header bears on, so all of it is made again.
  return steps
    .filter(
      ({ command }) => /^make(?: (?:-j ?\d*|-s|-C \S+|all|build|[\w/.-]*tests?))*$/.test(command) && made.length > 0,
    )
    .map((step) => ({ ...step, command: `${step.command} -B` }));
};
