// What a language tells the finder of gates about the commands that check its projects.
import type { Environment } from "../system/redact.ts";
import type { SetupStep, Tree } from "./language.ts";

export type GateKind = "build" | "test" | "types" | "lint";

/** A folder of the base commit, and the machine on which its commands would run. */
export interface Site {
  files: Tree;
  folder: string;
  /** The user's checkout. It tells only which tools are installed. */
  root: string;
  env: Environment;
  /** The commands go into the settings, which other machines share, so none stands in for a tool that this one lacks. */
  isShared?: boolean;
}

/** A script, a target or the like, which a command runs. */
export interface Callee {
  name: string;
  folder: string;
  /** Its shell lines, with all that runs before and after them. */
  script: string;
  /** The command that runs it alone, from its folder. Without one, its lines are taken in place of the call. */
  command?: string;
}

/** A line that installs something, and where it runs. */
export interface Install {
  words: string[];
  folder: string;
}

interface SetupNeeds {
  /** The programs of this language that the gates start, each with the folder that it starts in. */
  programs: { name: string; folder: string }[];
  /** What CI installs before those gates. */
  installs: Install[];
  /** What the lockfiles give for this language. */
  locked: SetupStep[];
}

export interface Checks {
  /** The files that make a folder a project. */
  marks: string[];
  /**
   * Command lines, from the program's name on. The match names the tool. A `refused` one is never run. A `harmless`
   * one checks nothing, and may be part of a script that does.
   */
  tools: Partial<Record<GateKind | "refused" | "harmless" | "install", RegExp>>;
  /** Matches a `NAME=value` with which a command builds for another machine, or in a variant. */
  variant?: RegExp;
  /** Matches each option with which a runner runs only some of the tests. */
  selects?: RegExp;
  /** The line that each GitHub action stands for, given its inputs. */
  actions?: Record<string, (input: (name: string) => string) => string>;
  /** What a call runs. Undefined for a command that is no call, or one that cannot be followed. */
  follow?(words: string[], site: Site): Promise<Callee[] | undefined>;
  /** The line as it has to be for a gate: with a runner that we can read, and failing when it finds a fault. */
  plain?(line: string, site: Site): string | Promise<string>;
  /** The line with what starts its program on this machine, outside the script or the job that it stood in. A step also says where. */
  launch?(line: string, site: Site): Promise<string | SetupStep>;
  /** The program that a command needs, where that is not its first word. */
  programOf?(words: string[]): string | undefined;
  /** Does the set-up or the user's environment give a program that is not on `PATH`? */
  provides?(program: string, site: Site): Promise<boolean>;
  /** The commands that run the scripts with these names in the members of a workspace. */
  inMembers?(names: readonly string[], site: Site): Promise<string[]>;
  /** Does the project load other projects of its workspace, which may have to be built first? */
  usesMembers?(site: Site): Promise<boolean>;
  /** The commands that the project's settings imply, tests first. Without this, there is only `testCommand`. */
  usual?(site: Site): Promise<string[]>;
  /** This language's whole set-up, where `locked` would not be enough. */
  setup?(needs: SetupNeeds, site: Site): Promise<SetupStep[] | undefined>;
}

/** Matches a command line that starts with one of these patterns, which have commas or new lines between them. */
export function startingWith(patterns: string): RegExp {
  return new RegExp(
    `^(?:${patterns
      .trim()
      .split(/,\s+|\n\s*/)
      .join("|")})(?= |$)`,
  );
}

/** The variables that a line sets before its program, and the rest of it. */
export function splitVariables(line: string): [variables: string, rest: string] {
  const variables = /^(?:\w+=(?:'[^']*'|"[^"]*"|[^\s'"])*\s+)*/.exec(line)?.[0] ?? "";
  return [variables, line.slice(variables.length)];
}
