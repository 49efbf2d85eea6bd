import { dirname } from "node:path";
import type { Mechanism } from "../../core/contract/sandbox.ts";
import type { Environment } from "../redact.ts";

/** From the least to the most. */
export const ACCESSES = ["none", "read", "write"] as const;
export type Access = (typeof ACCESSES)[number];
/** By real path. The nearest rule at or above a path decides, and a path with none may be read. */
export type Rules = Readonly<Record<string, Access>>;

/** A mechanism that works on this machine, and the program that applies it. */
export interface Launcher {
  mechanism: Exclude<Mechanism, "none">;
  program: string;
}

/** All that a confined process may reach. */
export interface Policy extends Launcher {
  rules: Rules;
  /** Set over the process's own variables. */
  env: Environment;
}

export function accessAt(rules: Rules, path: string): Access {
  return rules[path] ?? (path === dirname(path) ? "read" : accessAt(rules, dirname(path)));
}

/** The least that is allowed anywhere in the folder. */
export function leastWithin(rules: Rules, folder: string): Access {
  const start = folder === "/" ? folder : `${folder}/`;
  const inside = Object.keys(rules).filter((path) => path.startsWith(start));
  const found = [accessAt(rules, folder), ...inside.map((path) => rules[path])];
  return ACCESSES.find((access) => found.includes(access)) ?? "none";
}

export function rulesFor(access: Access, paths: readonly string[]): Rules {
  return Object.fromEntries(paths.map((path) => [path, access]));
}

/** The rules that differ from the one above them, the outermost first. */
export function inOrder(rules: Rules): [string, Access][] {
  return Object.entries(rules)
    .filter(([path, access]) => access !== (path === "/" ? "read" : accessAt(rules, dirname(path))))
    .sort(([a], [b]) => a.length - b.length);
}
