import type { Contract } from "../core/contract/contract.ts";
import type { Repository } from "../system/git/repository.ts";
import type { Environment } from "../system/redact.ts";
import type { Checks } from "./checks.ts";
import type { Falsifier } from "./falsifier.ts";
import type { Probe, Runner } from "./runners/runner.ts";
import type { Scanner } from "./source/tokens.ts";
import type { Syntax } from "./syntax.ts";

/** The files of one commit, or of a folder. */
export interface Files {
  has(path: string): boolean;
  read(path: string): Promise<string | undefined>;
}

export interface Tree extends Files {
  paths: readonly string[];
}

export interface SetupStep {
  command: string;
  /** From the repository's root. */
  folder: string;
  /** The gates tell whether it was needed. */
  mayFail?: boolean;
}

/** A kind of file of which one part measures the work, and the rest is the work. */
export interface Overlay {
  role: "test" | "settings";
  /** The part that measures, for comparing. */
  part(text: string): string;
  /** The work of one version with the measuring part of another. */
  merge(work: string, yardstick: string): string;
}

/** What a build file says about which tests run, as lines to compare and to show. */
export interface TestChoice {
  /** Fewer tests run when one of these goes. */
  listed: string[];
  /** Fewer tests run when one of these comes. */
  filters: string[];
}

/** Named shell lines in a manifest, as `npm run` finds them. */
export interface Scripts {
  /** The programs that run them. */
  programs: RegExp;
  manifest: string;
  read(manifest: string | undefined): Map<string, string>;
  /** The scripts that run before and after this one. */
  hooks(name: string): [before: string, after: string];
  /** What a call asks for: the words that may name scripts, the folder to start in, and whether all packages under it. */
  call(program: string, args: string[]): { names: string[]; folder: string | undefined; fansOut: boolean };
  /** Is this the test script that the package manager writes into a new project? */
  isPlaceholder(script: string): boolean;
  /** The folder that a script finds first on its `PATH`. */
  bin: string;
  /** The command that a person types to run the script. */
  command(name: string, files: Files, folder: string): Promise<string>;
}

export interface MissingDependency {
  name: string;
  manifest: string;
  /** The command that installs what the manifest declares. */
  install: string;
}

/** How to tell, from a gate's output, that a declared dependency is not installed. */
export interface Dependencies {
  isManifest(path: string): boolean;
  /** The first group that matches is the name that could not be loaded. */
  missing: RegExp;
  declared(path: string, text: string): string[];
  /** Without this, a dependency provides only its own name. */
  provides?(dependency: string, missing: string): boolean;
  install(manifest: string): string;
  /** For a project that has to be installed itself before its tests can load it. */
  uninstalledProject?(files: Tree, output: string): MissingDependency | undefined;
}

/** What a language is told about the gates that a checkout is prepared for. */
export interface GateSetting {
  repository: Repository;
  contract: Contract;
  env: Environment;
  signal?: AbortSignal;
  baseAnalysis: { files: Tree; reach: { text: string }; hiddenReach: { text: string } };
}

/** Keeps the tools that the user installed from running the code of the user's checkout in place of ours. */
interface Isolation {
  /** Runs before set-up. It gives nothing where it wrote nothing into the checkout. */
  prepare(setting: GateSetting, checkout: string): Promise<PreparedTools | undefined>;
  /** Plain data that changes with whatever `prepare` would take from the user's machine. */
  inputs(setting: GateSetting): Promise<unknown>;
  /** Does `prepare` copy this folder of the user's, so that `--carry` must not? */
  copies?(path: string): boolean;
  /** The files that gates loaded from the user's checkout since the last call, from the root. */
  takeStrayImports?(checkout: string): string[];
}

export interface PreparedTools {
  /** The steps that build what could not be copied. */
  builds: SetupStep[];
  /** Runs after set-up. True where that built a copy of the source, and so has to run for each version of it. */
  finish(): Promise<boolean>;
}

/** Where a user's tools keep things. `cache`, `data` and `config` are this system's usual folders. */
export interface ToolHome {
  env: Environment;
  home: string;
  cache: string;
  data: string;
  config: string;
}

/** The usual command of a project that has one of `files`. A `weak` sign yields to another language's. */
interface TestCommand {
  command: string;
  files: string[];
  weak?: boolean;
}

/** Of several, any one may match. */
type Pattern = RegExp | RegExp[];

/** Each of these is tried on every file and command, whatever its language, since one repository mixes many. */
export interface Patterns {
  /** The paths of source code. */
  code?: RegExp;
  /** The paths of tests that the common naming rules miss. */
  testFiles?: Pattern;
  /** The paths of all that lies in a folder of tests which those rules miss. */
  testFolders?: Pattern;
  /** The names of files that a tool loads just because they exist. */
  settings?: Pattern;
  /** The paths of such files, where the folder tells. */
  settingsPaths?: Pattern;
  /** The names of manifests whose settings can make a tool load other files. */
  loadingManifests?: Pattern;
  /** The names of lockfiles that `installs` lacks. A change to one runs the user's `--setup` again. */
  lockfiles?: Pattern;
  /** The paths of other people's code. */
  installed?: Pattern;
  /** The paths of caches that must not outlive a commit. */
  caches?: Pattern;
  /** Command lines, from the program's name on. */
  linters?: Pattern;
  testRunners?: Pattern;
  /** The names of programs that run the file that they are given. */
  interpreters?: Pattern;
  /** Output which says that there was nothing to run. */
  cannotRun?: Pattern;
  /** What a comment starts with to silence a checker. Case is ignored. */
  suppressingComment?: Pattern;
  /** Code that silences a checker. */
  suppressingCode?: Pattern;
  /** Code that stands in for work that is yet to be done. */
  stub?: Pattern;
  /** A line that asks whether it is under test. */
  detectsTests?: Pattern;
  /** Code that replaces an assertion, and the import of a library whose assertions can be replaced. */
  replacesAssertion?: Pattern;
  importsAssertions?: Pattern;
  /** An assertion that always holds, with its spaces taken out. */
  tautology?: Pattern;
  /** The text of a source file that holds tests of its own, and is source all the same. */
  holdsOwnTests?: Pattern;
}

/** All that we know of one ecosystem. A language that we know little of leaves most of it out. */
export interface Language extends Patterns {
  name: string;
  /** For the manual's table: each language of the ecosystem as people call it, with the name of a test file in it. */
  titles?: Record<string, string>;

  /** By file endings, whole names of files that have no ending, and interpreters, with spaces between them. */
  scanners?: Record<string, Scanner>;
  /** With it, changed lines are probed, mutated and read for hollow answers. */
  syntax?: Syntax;
  /** The files in which a command of the project may start, for one that is called by its name. */
  entryFiles?(words: string[], files: Tree): Promise<string[]>;
  /** How a file names the files that it loads: the first group of `pattern`, and then one of `endings`. */
  imports?: { pattern: RegExp; endings: string[] };
  /** Matches each example in a source file that a runner checks. */
  inlineExamples?: RegExp;
  /** The files whose examples a gate with this text runs, though no report names them. */
  runsExamples?(gateText: string, path: string): boolean;
  /** Matches each mark that a runner puts before a test's own words. A claim may have it, or leave it out. */
  testPrefix?: RegExp;
  /** For a language with no `syntax`: the lines of each test of a file. The first is the one that its runner reports. */
  testRanges?(text: string): { first: number; last: number }[];
  /** Replaces the search for tautologies in the text of one test. */
  assertsNothing?(body: string): boolean;

  /** `isSource` is false for a file whose name makes it a test or a setting as a whole. */
  overlayFor?(path: string, isSource: boolean): Overlay | undefined | Promise<Overlay>;
  /** The files, from its folder, that a file of settings makes a tool load, where the common keys do not tell. */
  filesLoadedBy?(path: string, text: string): string[];
  /**
   * For a build file that is put back whole: the one version with the source files of the `side` that it is to build.
   * Undefined where the work listed no new one.
   */
  withSourcesOf?(path: string, old: string, now: string, side: "old" | "now"): string | undefined;
  /** Read where a gate names no tests. Undefined for a file that chooses none. */
  testChoice?(path: string, text: string): TestChoice | undefined;
  /** The files that a task runner reads, by the runner's name. */
  taskFiles?: Record<string, string[]>;
  /** For a command that runs a module by name: that name, and the files of the project that would answer to it. */
  moduleRun?(program: string, args: string[]): { name: string; files: string[] } | undefined;
  scripts?: Scripts;

  manifests?: string[];
  /** The command that installs what each lockfile lists. */
  installs?: Record<string, string>;
  /** Replaces the rule that the nearest of each of `installs` is installed. */
  findSetup?(files: Files, folder: string): Promise<SetupStep[]>;
  /** Steps that depend on the gates, or on what the work has changed since `base`. */
  furtherSetup?(given: {
    base: Tree;
    files: Files;
    folders: readonly string[];
    gateText: string;
    steps: readonly SetupStep[];
  }): Promise<SetupStep[]>;
  /** For a step that installs packages and builds the project: the steps that only build. Undefined where we cannot tell. */
  buildsOf?(step: SetupStep, files: Tree): Promise<SetupStep[] | undefined>;
  /** For a list of the source that set-up made, or that was `carried` in: the steps that make it again for a commit. */
  indexSteps?(given: { base: Tree; files: Files; carried: readonly string[] }): Promise<SetupStep[]>;
  /**
   * For a set-up that compiles the tests too: the steps that bring what it `made` up to date. They run as the start
   * of the gates, so one that fails makes those red. `paths` are the base's.
   */
  rebuilds?(given: { root: string; made: string[]; steps: SetupStep[]; paths: readonly string[] }): SetupStep[];
  /** The files, beside manifests and lockfiles, whose change makes set-up run again. */
  setupInputs?(paths: readonly string[], folders: readonly string[]): string[];
  /** For a manifest that also describes the code: the part that set-up reads, and the old one with the new part. */
  mixedManifest?: { name: string; setupPart(text: string): string; withDependencies(old: string, now: string): string };
  /** What a file of this name holds beside its dependencies. Undefined for a file that lists none. */
  withoutDependencies?(name: string, text: string): string | undefined;
  /** For a lockfile that its tool rewrites whenever it runs: what it pins. Undefined for any other file. */
  lockedPart?(name: string, text: string): string | undefined;
  /** Build folders whose tool sees for itself what has changed. They are kept between runs, and are never the work. */
  buildFolders?(paths: readonly string[]): string[];
  /** Patterns of .gitignore for what is never the work, even in a repository that forgot to ignore it. */
  neverWork?: string[];
  /** The folder of stale verdicts inside something that set-up made. */
  toolCacheIn?(made: string): string | undefined;
  /** The name of a cache among the installed packages that their interpreter checks for itself. */
  bytecodeFolder?: string;
  /** A program and arguments whose output changes with the toolchain, even behind a version manager's shim. */
  toolchain?: [string, ...string[]];
  isolation?: Isolation;
  /** Changes the environment of agents and gates in a checkout of ours, so that its tools use that checkout. */
  checkoutVariables?(env: Environment, checkout: string): Environment;
  /** Changes the environment of gates alone, as to turn off a cache of results. */
  gateVariables?(env: Environment, checkout: string): Environment;
  /** By programs, with spaces between them, the caches outside the checkout that they write. A folder ends in a slash. */
  toolCaches?(home: ToolHome): Record<string, string[]>;
  dependencies?: Dependencies;

  /** Of several, the first that fits. */
  testCommand?: TestCommand | TestCommand[];
  /** With it, gates are found among the commands of CI and of the project's scripts. */
  checks?: Checks;
  probe?: Probe;
  runners?: Runner[];
  falsifier?: Falsifier;
}
