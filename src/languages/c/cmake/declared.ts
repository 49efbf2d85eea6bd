// The tests that CMake has declared to ctest, and the source behind each.
import { joinPath, nameOf } from "../../../core/contract/paths.ts";
import { lineOfMain } from "../cases.ts";
import { isCompiled, isTestSource, saysTest } from "../paths.ts";
import type { Program, Project } from "../project.ts";
import { commandsIn, unquoted } from "./commands.ts";

export interface Declared {
  name: string;
  command: string[];
  /** Of the file that declares it. */
  folder: string;
  program: Program | undefined;
  /** The one test of GoogleTest's that it runs. */
  only: string | undefined;
  /** Its verdict is not that of the cases which it runs. */
  expectsFailure: boolean;
}

/** In ctest's own order, so that the first is its number 1. */
export function declaredUnder(project: Project, start: string): Declared[] {
  const tests: Declared[] = [];
  const inverted = new Set<string>();
  const seen = new Set<string>();
  const programs = new Map(project.programs.map((program) => [program.path, program]));
  function read(path: string | undefined, folder: string): void {
    if (path === undefined || seen.has(path)) return;
    seen.add(path);
    for (const { name: verb, words } of commandsIn(project.read(path))) {
      const [name = "", ...rest] = words.map(unquoted);
      const below = verb === "subdirs" ? project.pathOf(folder, name) : undefined;
      if (below !== undefined) read(joinPath(below, "CTestTestfile.cmake"), below);
      if (verb === "include") read(project.pathOf(folder, name), folder);
      if (verb === "set_tests_properties" && /\bWILL_FAIL (?:on|yes|true|1)\b/i.test(rest.join(" ")))
        inverted.add(name);
      if (verb !== "add_test") continue;
      // A script may run the program that has the test's name.
      const program =
        rest.map((word) => programs.get(project.pathOf(folder, word) ?? "")).find(Boolean) ??
        project.programs.find(({ target, build }) => target === name && build === project.buildOf(folder));
      const only = rest.map((word) => /^--gtest_filter=([^*?:-]+\.[^*?:-]+)$/.exec(word)?.[1]).find(Boolean);
      tests.push({ name, command: rest, folder, program, only, expectsFailure: false });
    }
  }
  read(joinPath(start, "CTestTestfile.cmake"), start);
  return tests.map((test) => ({ ...test, expectsFailure: inverted.has(test.name) }));
}

const stemOf = (path: string): string => path.replace(/\.[^./]*$/, "");

/** The sources of a program that are its tests, with the one that stands for all of them first. */
export function testSources(project: Project, { sources, target }: Program): string[] {
  const hasMain = (path: string): boolean => lineOfMain(project.read(path)) !== undefined;
  const named = sources.filter((path) => isTestSource(path) || project.casesIn(path).length > 0);
  if (named.length === 0) return saysTest(target) ? sources.filter(hasMain) : [];
  const first =
    named.find((path) => stemOf(nameOf(path)) === target) ??
    named.find(hasMain) ??
    named.find((path) => project.casesIn(path).length > 0);
  return [...new Set([...(first ? [first] : []), ...named])];
}

/** The files that are this test, with the one that stands for it first. The program under test is none of them. */
export function filesOfTest(project: Project, { command, folder, program }: Declared): string[] {
  const given = command
    .flatMap((word) => project.pathOf(folder, word.replace(/^-[\w:-]+=/, "")) ?? [])
    .filter((path) => project.isSource(path) && isTestSource(path) && path !== program?.path);
  const checksItself = (path: string): boolean => {
    const text = project.read(path);
    return (
      !/(?:^|\/)(?:src|app|bin|tools?)\/|(?:^|\/)main\./.test(path) && /\bassert ?\(/.test(text) && !!lineOfMain(text)
    );
  };
  const named = program ? testSources(project, program) : [];
  const sources = named.length > 0 || command.length > 1 ? named : (program?.sources.filter(checksItself) ?? []);
  const [first] = sources;
  // Expected output lies beside the program that prints it.
  const beside = first === undefined ? [] : ["expected", "out", "exp", "ok"].map((end) => `${stemOf(first)}.${end}`);
  const scripts = given.filter((path) => !isCompiled(path));
  return [...new Set([...sources, ...scripts, ...beside.filter((path) => project.paths.has(path))])];
}
