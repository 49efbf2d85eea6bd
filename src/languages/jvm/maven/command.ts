// https://maven.apache.org/ref/current/maven-embedder/cli.html
import { dirname, relative } from "node:path";
import { nearestWith } from "../../runners/places.ts";
import type { Build } from "../build-tool.ts";
import { binaryName, type Class } from "../tests/declarations.ts";

const TAKES_VALUE =
  /^(?:-(?:f|pl|P|D|s|gs|t|gt|T|rf|l|b)|--(?:file|projects|activate-profiles|define|(?:global-)?(?:settings|toolchains)|threads|resume-from|log-file|builder))$/;
/** The phases that compile the tests and run them. */
const TESTS = /^(?:test|prepare-package|package|(?:pre-|post-)?integration-test|verify|install|deploy)$/;
/** Extensions that answer a build from another one. */
const UNCACHED = [
  "maven.build.cache",
  "develocity.cache.local",
  "develocity.cache.remote",
  "gradle.cache.local",
  "gradle.cache.remote",
];
/** They would object to probes and mutants, or to the coverage of a few tests. */
const CHECKERS =
  `checkstyle spotless.check spotless.apply pmd cpd spotbugs rat enforcer jacoco animal.sniffer spring-javaformat fmt
  formatter impsort license ktlint detekt maven.javadoc maven.source forbiddenapis modernizer japicmp revapi gpg dokka`.split(
    /\s+/,
  );

export interface MavenCommand {
  goals: string[];
  /** Each with its value. */
  options: string[][];
}

export function parseMaven(args: readonly string[]): MavenCommand {
  const command: MavenCommand = { goals: [], options: [] };
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    if (TAKES_VALUE.test(word)) command.options.push([word, args[++at] ?? ""]);
    else if (word.startsWith("-")) command.options.push([word]);
    else command.goals.push(word);
  }
  return command;
}

const has = ({ options }: MavenCommand, name: RegExp): boolean => options.some(([word = ""]) => name.test(word));
const PROJECTS = /^(?:-pl|--projects|-rf|--resume-from)/;

/** Does it compile all that its tests load, so that no class of an earlier build is needed? */
export function buildsItAll(command: MavenCommand): boolean {
  const isWhole = !has(command, PROJECTS) || has(command, /^(?:-am|--also-make)$/);
  return isWhole && command.goals.some((goal) => TESTS.test(goal)) && !has(command, /^-Dmaven\.main\.skip/);
}

function pick(name: string, classes: readonly Class[]): string[] {
  const paths = classes.map((one) => binaryName(one).replaceAll(".", "/"));
  return [`-D${name}=${paths.join(",") || "DonewhenRunsNone"}`];
}

function narrowed(command: MavenCommand, { cwd, files }: Build, only: NonNullable<Build["only"]>): string[] {
  const modules = [...new Set(only.classes.map(({ file }) => nearestWith(["pom.xml"], dirname(file), cwd)))];
  const folders = modules.flatMap((folder) => (folder === undefined ? [] : relative(cwd, folder) || "."));
  const hasModules = folders.some((folder) => folder !== ".") && files.includes(`${cwd}/pom.xml`);
  const picksModules =
    hasModules &&
    folders.length === modules.length &&
    !has(command, PROJECTS) &&
    !has(command, /^(?:-f|--file(?:=.*)?)$/);
  const [byFailsafe, bySurefire] = [only.tasks.includes("failsafe"), only.tasks.includes("surefire")];
  const looksIntegration = ({ name }: Class): boolean => /^IT|IT(?:Case)?$/.test(name);
  const integration = only.classes.filter((one) => byFailsafe && (!bySurefire || looksIntegration(one)));
  // One module may need the jar of another.
  const packs = hasModules && command.goals.some((goal) => goal !== "test" && TESTS.test(goal));
  return [
    ...command.options.filter((words) => !/^(?:-D ?|--define[ =])(?:it\.)?test=/.test(words.join(" "))).flat(),
    ...(picksModules ? ["-pl", folders.join(","), "-am"] : []),
    ...pick(
      "test",
      only.classes.filter((one) => !integration.includes(one)),
    ),
    ...pick("it.test", integration),
    ...["", "surefire.", "it.", "failsafe."].map((plugin) => `-D${plugin}failIfNoSpecifiedTests=false`),
    "-DfailIfNoTests=false",
    "-Dmaven.test.failure.ignore=true",
    "-Dsurefire.skipAfterFailureCount=0",
    ...CHECKERS.map((name) => `-D${name}.skip=true`),
    byFailsafe ? "verify" : packs ? "package" : "test",
  ];
}

export function mavenArgs(build: Build): string[] {
  const command = parseMaven(build.args);
  // The same tests have to run each time, but no more may be published than would have been.
  const goesOn = !has(command, /^(?:-f(?:f|n|ae)|--fail-(?:fast|never|at-end))$/) && !command.goals.includes("deploy");
  return [
    ...(build.only ? narrowed(command, build, build.only) : build.args),
    ...(goesOn ? ["--fail-at-end"] : []),
    ...UNCACHED.map((name) => `-D${name}.enabled=false`),
  ];
}
