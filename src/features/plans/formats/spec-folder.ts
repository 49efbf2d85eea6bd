// Spec Kit, OpenSpec and Kiro keep a plan in a folder, and any file of it stands for the folder.
import { basename, dirname, join, relative } from "node:path";
import type { PlanFile } from "../read/plan-files.ts";
import type { Input } from "./format.ts";

export interface SpecFolder {
  name: string;
  /** The tool, where the folder lies in that tool's own place. */
  home: "openspec" | "kiro" | "speckit" | undefined;
  read(name: string): PlanFile | undefined;
  markdownUnder(name: string): PlanFile[];
}

const HOMES = {
  openspec: /^.*\/openspec\/changes\/(?:archive\/)?(?!archive\/)[^/]+(?=\/)/,
  kiro: /^.*\/\.kiro\/specs\/[^/]+(?=\/)/,
  speckit: /^.*\/specs\/\d{3,}-[^/]+(?=\/)/,
} as const;
/** Anywhere else only these names count, or an issue would stand for the task list that lies beside it. */
const MEMBER = /^(?:tasks|spec|plan|proposal|requirements|bugfix|design)\.md$/i;

export function specFolderOf(input: Input): SpecFolder | undefined {
  const { path } = input.file;
  const home = (["openspec", "kiro", "speckit"] as const).find((tool) => HOMES[tool].test(path));
  if (!home && !MEMBER.test(basename(path))) return undefined;
  const folder = (home && HOMES[home].exec(path)?.[0]) ?? dirname(path);
  const up = relative(dirname(path), folder);
  return {
    name: basename(folder),
    home,
    read: (name) => (up === "" && basename(path).toLowerCase() === name ? input.file : input.read(join(up, name))),
    markdownUnder: (name) => input.markdownUnder(join(up, name)),
  };
}
