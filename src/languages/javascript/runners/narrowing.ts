import { existsSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { Environment } from "../../../system/redact.ts";
import type { Launch } from "../../runners/runner.ts";
import { NARROWED } from "../probes/node/environment.ts";

export interface Grammar {
  /** Flags that take no value. Any other takes the next word, unless that is a flag too. */
  switches: RegExp;
  /** Flags that take every word up to the next flag. */
  lists?: RegExp;
  dropped: RegExp;
}

/** Matches any of these patterns, which white space separates, against a whole name. */
export function anyOf(patterns: string): RegExp {
  return new RegExp(`^(?:${patterns.trim().split(/\s+/).join("|")})$`);
}

/** One name for `--run-in-band`, `--runInBand` and `--no-runInBand=x`. Short flags keep their dash and case. */
function nameOf(flag: string): string {
  const [name = flag] = flag.split("=", 1);
  if (!name.startsWith("--")) return name;
  return name
    .replace(/^--(?:no-)?/, "")
    .replace(/[-_]/g, "")
    .toLowerCase();
}

/** The flags among these words, with their values, but for the dropped ones. Positional words are left out. */
export function keptFlags(words: string[], { switches, lists, dropped }: Grammar): string[] {
  const kept: string[] = [];
  const isValue = (word: string | undefined): boolean => word !== undefined && !/^-(?!\d)/.test(word);
  for (let at = 0; at < words.length && words[at] !== "--"; ) {
    const flag = words[at] ?? "";
    const start = at;
    at += 1;
    if (isValue(flag)) continue;
    const name = nameOf(flag);
    if (lists?.test(name)) while (isValue(words[at])) at += 1;
    else if (!flag.includes("=") && !flag.startsWith("--no-")) {
      const next = words[at];
      if (switches.test(name) ? next === "true" || next === "false" : isValue(next)) at += 1;
    }
    if (!dropped.test(name)) kept.push(...words.slice(start, at));
  }
  return kept;
}

/** A pattern for this one path. Runners disagree on escapes, but all know `?`. */
export function asGlob(path: string): string {
  return path.replace(/[*[\]{}()!,]/g, "?");
}

export function scriptsAmong(files: string[], root: string): string[] {
  return files.filter((file) => /\.(?:[cm]?[jt]sx?|coffee)$/.test(file)).map((file) => resolve(root, file));
}

/** For a runner that runs whatever it is given: another package's tests need that package's own launch. */
export function ofSamePackage(paths: string[], { cwd }: Launch, root: string): string[] {
  let folder = cwd;
  while (folder.startsWith(root + sep) && !existsSync(join(folder, "package.json"))) folder = dirname(folder);
  return paths.filter((path) => path.startsWith(folder + sep));
}

/** Without what c8 and nyc added around the runner, though nyc's `--require` list stays. */
export function narrowedEnvironment(env: Environment): Environment {
  const kept = Object.entries(env).flatMap(([name, value = ""]): [string, string][] => {
    if (name === "NODE_V8_COVERAGE" || name.startsWith("NYC_")) return [];
    if (!name.startsWith("NODE_PRELOAD_")) return [[name, value]];
    const delimiter = sep === "/" ? ":" : ";";
    const preloads = value.split(delimiter).filter((path) => !/[\\/]nyc[\\/]lib[\\/]/.test(path));
    return preloads.length > 0 ? [[name, preloads.join(delimiter)]] : [];
  });
  return { ...Object.fromEntries(kept), [NARROWED]: "1" };
}

/** A launch's words up to and with the runner's script, and the words that the runner itself reads. */
export function splitAtScript({ args }: Launch, script: RegExp): [string[], string[]] {
  const end = args.findIndex((word) => script.test(word)) + 1;
  return [args.slice(0, end), args.slice(end)];
}
