// https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd
import { rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { namesIn, readWithin } from "../../../system/files.ts";
import { readJUnitFile } from "../../runners/junit-file.ts";
import { contains } from "../../runners/places.ts";
import type { Build, BuildTool } from "../build-tool.ts";
import type { Outcome } from "../tests/records.ts";
import { buildsItAll, mavenArgs, parseMaven } from "./command.ts";

const foldersIn = (folder: string): string[] =>
  namesIn(folder)
    .filter((name) => !/\.|^(?:(?:test-)?classes|junitreports)$/.test(name))
    .map((name) => join(folder, name));

/** The reports of a module, each with the time of its last change. TestNG writes its own copies, in `junitreports`. */
function reportsOf(module: string): Map<string, bigint | undefined> {
  const folders = foldersIn(join(module, "target")).flatMap((folder) => [folder, ...foldersIn(folder)]);
  const paths = folders.flatMap((folder) =>
    namesIn(folder).flatMap((name) => (/^TEST-.*\.xml$/.test(name) ? join(folder, name) : [])),
  );
  return new Map(paths.sort().map((path) => [path, statSync(path, { bigint: true, throwIfNoEntry: false })?.ctimeNs]));
}

async function outcomesIn(path: string, module: string): Promise<Outcome[]> {
  const task = path.slice(module.length).includes("failsafe") ? "failsafe" : "surefire";
  const suite = basename(path, ".xml").slice("TEST-".length);
  return ((await readJUnitFile(path)) ?? []).map(
    ({ attributes: { classname = suite, name = "" } = {}, status, message }) => ({
      module,
      task,
      suite,
      // A run with `reportNameSuffix` has it in brackets.
      className: classname.replace(/(?<=\w)\([\w.-]+\)$/, ""),
      name,
      status,
      message,
    }),
  );
}

/**
 * A failed test keeps the modules that need its own from being tested, and so hides what becomes of their tests.
 * Nothing is installed or published past a failure, and a project that has its own rule on this keeps it.
 */
function mayPassOverFailures({ args, cwd, only }: Build, modules: readonly string[]): boolean {
  const settings = modules.flatMap((module) =>
    ["pom.xml", ".mvn/maven.config"].map((name) => readWithin(module, name) ?? ""),
  );
  return (
    !only &&
    (readWithin(cwd, "pom.xml") ?? "").includes("<module>") &&
    parseMaven(args).goals.every((goal) => /^(?:clean|test|package|verify|jacoco:[\w-]+)$/.test(goal)) &&
    ![...args, ...settings].some((text) =>
      /testFailureIgnore|test\.failure\.ignore|^(?:-fn|--fail-never|-l|--log-file)$/.test(text),
    )
  );
}

export const mavenTool: BuildTool = {
  name: "maven",
  program: "mvn",
  main: /^org\.(?:codehaus\.plexus\.classworlds\.launcher\.Launcher|apache\.maven\.wrapper\.MavenWrapperMain)$/,
  prepare(build) {
    const args = mavenArgs(build);
    const modules = build.files.filter((path) => basename(path) === "pom.xml").map((path) => dirname(path));
    // Maven goes by the times of files, and keeps the classes and resources whose sources are gone.
    if (buildsItAll(parseMaven(args)))
      for (const module of modules.filter(
        (one) => contains(build.cwd, one) && !one.includes("/src/", build.cwd.length),
      ))
        for (const built of ["classes", "test-classes", "kotlin-ic"])
          rmSync(join(module, "target", built), { recursive: true, force: true });
    const before = new Map(modules.flatMap((module) => [...reportsOf(module)]));
    const passesOverFailures = mayPassOverFailures(build, modules);
    return {
      args: passesOverFailures ? [...args, "-Dmaven.test.failure.ignore=true"] : args,
      passesOverFailures,
      async outcomes() {
        const outcomes: Outcome[][] = [];
        for (const module of modules)
          for (const [path, time] of reportsOf(module))
            if (time !== before.get(path)) outcomes.push(await outcomesIn(path, module));
        return outcomes.flat();
      },
    };
  },
};
