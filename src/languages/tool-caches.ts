import { join } from "node:path";
import { homeOf } from "../system/environment.ts";
import { findProgram } from "../system/programs.ts";
import type { Environment } from "../system/redact.ts";
import type { ToolHome } from "./language.ts";
import { LANGUAGES } from "./table.ts";

export function toolHomeOf(env: Environment): ToolHome {
  const home = homeOf(env);
  const isMac = process.platform === "darwin";
  return {
    env,
    home,
    cache: env.XDG_CACHE_HOME || join(home, isMac ? "Library/Caches" : ".cache"),
    data: env.XDG_DATA_HOME || join(home, ".local/share"),
    config: env.XDG_CONFIG_HOME || join(home, isMac ? "Library/Application Support" : ".config"),
  };
}

/** What is to run, and the paths of the files that it is to run on. */
export interface Workload {
  commands: string;
  paths: readonly string[];
}

/** The caches that ordinary work writes. A folder ends in a slash. */
export function toolCachesOf(home: ToolHome, { commands, paths }: Workload): { path: string; isNeeded: boolean }[] {
  const words = new Set(commands.split(/\W+/));
  return LANGUAGES.flatMap(({ toolCaches, code }) => {
    if (!toolCaches) return [];
    const isOfProject = paths.some((path) => code?.test(path));
    const mayRun = (program: string): boolean =>
      words.has(program) || (isOfProject && !!findProgram(program, home.env));
    return Object.entries(toolCaches(home)).flatMap(([programs, caches]) => {
      const isNeeded = programs.split(" ").some(mayRun);
      return caches.map((path) => ({ path, isNeeded }));
    });
  });
}
