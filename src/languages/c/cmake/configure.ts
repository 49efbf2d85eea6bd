// How a project is configured so that it has its tests.
import { isUnder, joinPath } from "../../../core/contract/paths.ts";
import { shellWord } from "../../../core/findings/text.ts";
import type { Tree } from "../../language.ts";
import { saysTest } from "../paths.ts";
import { type Command, cachedDefaults, commandsIn, isCMakeFile, isOn } from "./commands.ts";

const MOST_FILES = 100;
/** The whole name of an option that builds the tests, after the project's own prefix. */
const BUILDS_TESTS = /^(?:[a-z\d]+_){0,2}?(?:(?:BUILD|ENABLE|WITH)_?)?(?:[a-z\d]+_)?(?:UNIT_?)?TEST(?:S|ING)?$/i;
const OTHER_TESTS =
  /(?:^|_)(?:NO|DISABLE|SKIP|FUZZ\w*|PERF\w*|BENCH\w*|SLOW|LONG|STRESS|CUDA|GPU|NETWORK|INTEGRATION|INSTALL|EXTRA|VALGRIND|SYSTEM|RUN|PYTHON)_/i;

export const BUILD_JOBS = "--parallel 4";

export const isTracked = ({ paths }: Tree, folder: string): boolean => paths.some((path) => isUnder(path, folder));

/** Those of the project's files, from the top down. */
export async function commandsOfProject(files: Tree, folder: string): Promise<Command[]> {
  const paths = files.paths
    .filter((path) => isCMakeFile(path) && isUnder(path, folder))
    .filter((path) => !/(?:^|\/)(?:third[-_]?party|vendor|extern(?:al)?|deps|g(?:oogle)?test)\//i.test(path))
    .sort((a, b) => a.split("/").length - b.split("/").length)
    .slice(0, MOST_FILES);
  return (await Promise.all(paths.map((path) => files.read(path)))).flatMap((text) => commandsIn(text ?? ""));
}

export async function configureLine(files: Tree, folder: string, build: string): Promise<string> {
  const commands = await commandsOfProject(files, folder);
  const project = commands.find(({ name }) => name === "project")?.words[0] ?? "";
  const off = cachedDefaults(commands)
    .filter(([, value]) => !isOn(value))
    .map(([name]) => name.replace(/^\$\{PROJECT_NAME\}/, () => project))
    .filter((name) => name.length < 80 && saysTest(name) && BUILDS_TESTS.test(name) && !OTHER_TESTS.test(name));
  return ["cmake -S . -B", shellWord(build), ...new Set(off.map((name) => `-D${name}=ON`))].join(" ");
}

/** Some projects keep files of their own in `build`, or a `BUILD` for Bazel, which macOS takes for the same. */
export function freeBuildFolder({ paths }: Tree, folder: string): string {
  const usual = joinPath(folder, "build").toLowerCase();
  return paths.some((path) => isUnder(path.toLowerCase(), usual)) ? "cmake-build-tests" : "build";
}
