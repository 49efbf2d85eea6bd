// Builds and runs the tests of some files, in the build folder that a gate left. Where that might give a stale or a
// partial result it reports nothing, and the whole gate is run on a clean folder.
import { spawnSync } from "node:child_process";
import { appendFileSync, utimesSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { joinPath } from "../../../core/contract/paths.ts";
import { reportFile } from "../../runners/shim-process.ts";
import { commandsIn, isCMakeFile } from "../cmake/commands.ts";
import { type Declared, declaredUnder, filesOfTest, testSources } from "../cmake/declared.ts";
import { staleOptions, writtenTooSoon } from "../cmake/stale.ts";
import { type Program, Project } from "../project.ts";
import { buildErrorsIn } from "../reports/build-errors.ts";
import { declaredName } from "../reports/googletest.ts";
import type { Repeat } from "../reports/read.ts";

const [given = "", ...files] = process.argv.slice(2);
const { root, folders, leftOut }: Repeat = JSON.parse(given);
const MOST_JOBS = 8;
const JOBS = String(Math.min(availableParallelism(), MOST_JOBS));

/** Gives what it printed, if it failed. */
function cmake(...args: string[]): string | undefined {
  const { status, stdout, stderr } = spawnSync("cmake", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });
  return status === 0 ? undefined : `${stdout}\n${stderr}`;
}

const build = (folder: string, ...args: string[]): string | undefined =>
  cmake("--build", join(root, folder), "--parallel", JOBS, ...args);

const holdsAny = (paths: string[]): boolean => paths.some((path) => files.includes(path));

function buildsOf(project: Project): string[] {
  const starts = folders.length > 0 ? folders : project.programs.map((program) => program.build);
  return [...new Set(starts.flatMap((folder) => project.buildOf(folder) ?? []))];
}

/** The project as it is configured for this version of its files. */
async function configured(): Promise<Project | undefined> {
  const old = new Project(root);
  const builds = buildsOf(old);
  const unseen = writtenTooSoon(old);
  if (unseen.length > 0) await setTimeout(1010 - (Date.now() % 1000));
  for (const path of unseen) utimesSync(join(root, path), new Date(), new Date());
  const isReady = (folder: string): boolean =>
    staleOptions(old, folder).length === 0 && cmake(join(root, folder)) === undefined;
  return builds.length > 0 && builds.every(isReady) ? new Project(root) : undefined;
}

/** A test may start a program of the project, or read a file that the build copies. It needs no other test. */
function buildsTheRest(project: Project, builds: string[], hasScripts: boolean): boolean {
  const makesFiles = (path: string): boolean =>
    isCMakeFile(path) &&
    project.isSource(path) &&
    commandsIn(project.read(path)).some(({ name, words }) => name === "add_custom_target" && words[1] === "ALL");
  const needsAll = hasScripts || [...project.paths].some(makesFiles);
  return builds.every((folder) => {
    const products = project.programs
      .filter((one) => one.build === folder && project.paths.has(one.path) && testSources(project, one).length === 0)
      .map(({ target }) => target);
    if (needsAll)
      return !build(folder, "--", ...(project.paths.has(joinPath(folder, "build.ninja")) ? ["-k", "0"] : ["-k"]));
    return products.length === 0 || !build(folder, "--target", ...products);
  });
}

/** GoogleTest's suites in the other files of these programs. */
function otherSuites(project: Project, programs: Program[]): Set<string> {
  const suitesIn = (paths: string[]): string[] =>
    paths.flatMap((path) => project.casesIn(path)).flatMap(({ name }) => /^(\w+)\.\w+$/.exec(name)?.[1] ?? []);
  const own = new Set(suitesIn(files));
  return new Set(suitesIn(programs.flatMap(({ sources }) => sources)).filter((suite) => !own.has(suite)));
}

function runTests(project: Project, built: Program[], isWanted: (test: Declared) => boolean): boolean {
  const others = otherSuites(project, built);
  const patterns = [...others].flatMap((suite) => [`${suite}.*`, `${suite}/*`, `*/${suite}.*`]);
  const env = {
    ...process.env,
    ...(others.size > 0 && !process.env.GTEST_FILTER && { GTEST_FILTER: `-${patterns.join(":")}` }),
  };
  const passes = (command: string, args: string[], cwd: string): boolean =>
    spawnSync(command, args, { cwd, env, stdio: "inherit" }).status === 0;
  if (folders.length === 0) return built.map(({ path }) => passes(join(root, path), [], process.cwd())).every(Boolean);
  const isElsewhere = ({ only }: Declared): boolean => others.has(declaredName(only ?? "").split(".")[0] ?? "");
  return folders
    .map((folder) => {
      const wanted = declaredUnder(project, folder).filter((test) => isWanted(test) && !isElsewhere(test));
      const names = wanted.map(({ name }) => name.replace(/[\\^$.*+?()[\]|]/g, "\\$&")).join("|");
      return wanted.length === 0 || passes("ctest", ["-R", `^(${names})$`], join(root, folder));
    })
    .every(Boolean);
}

async function main(): Promise<boolean> {
  const project = await configured();
  if (!project) return false;
  const builds = buildsOf(project);
  const declared = folders.flatMap((folder) => declaredUnder(project, folder));
  const ofFiles = declared.filter((test) => !test.only && holdsAny(filesOfTest(project, test)));
  const programs = project.programs.filter(
    (program) =>
      builds.includes(program.build) && (holdsAny(program.sources) || ofFiles.some((test) => test.program === program)),
  );
  const reached = [
    ...programs.flatMap(({ sources }) => sources),
    ...ofFiles.flatMap((test) => filesOfTest(project, test)),
  ];
  if (!files.every((file) => reached.includes(file))) return false;

  // A build that fails leaves the old program, which must not run.
  const failures = new Map(programs.map((program) => [program, build(program.build, "--target", program.target)]));
  const built = programs.filter((program) => failures.get(program) === undefined);
  const scripts = ofFiles.filter(({ program }) => !program);
  const isReady = built.length + scripts.length === 0 || buildsTheRest(project, builds, scripts.length > 0);
  if (!isReady && built.length === programs.length) return false;
  for (const [program, output] of failures) {
    if (output === undefined) continue;
    const message = buildErrorsIn(output) || output;
    const own = [...testSources(project, program), ...program.sources].filter((path) => files.includes(path));
    for (const path of new Set(own))
      appendFileSync(reportFile("c", process.env, "jsonl"), `${JSON.stringify({ path: join(root, path), message })}\n`);
  }
  const isWanted = ({ name, program }: Declared): boolean =>
    !leftOut.includes(name) && (program ? built.includes(program) : scripts.some((test) => test.name === name));
  return runTests(project, built, isWanted) && built.length === programs.length;
}

main().then((passed) => {
  process.exitCode = passed ? 0 : 1;
});
