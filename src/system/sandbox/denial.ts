// Finds, in a command's output, a path that the sandbox kept it from.
import { accessSync, constants, existsSync } from "node:fs";
import { dirname, normalize } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { isWithin } from "../files.ts";
import { realPathOf } from "../path-lock.ts";
import { CLOSED_STATE } from "../state-home.ts";
import { accessAt, leastWithin, type Policy, type Rules } from "./policy.ts";

export interface Denial {
  path: string;
  /** The flag that would allow it, and below, the path to give that flag. */
  flag: "writable" | "readable";
  /** Absent for a folder of ours, which stays closed. */
  opening?: string;
  /** It is missing, and may be meant as a file, where the flag would make a folder. */
  mayBeNewFile?: true;
}

const READ_ONLY = /EROFS|read-only file ?system|読み込み専用ファイルシステム|読み取り専用ファイルシステム/i;
/** Where it is not a mount that refuses, these do. */
const REFUSED =
  /EACCES|EPERM|permission denied|operation not permitted|AccessDeniedException|許可がありません|許可されていない操作/i;
const ABSENT = /ENOENT|no such file|ファイルやディレクトリはありません/i;
/** Node's recursive `mkdir` says this of a read-only mount. */
const NO_FOLDER_MADE = /ENOENT: .*, mkdir /;
export const SAYS_DENIED = new RegExp(`${READ_ONLY.source}|${REFUSED.source}`, "i");
/** A shell starts its complaint with the name of its script. */
const SPEAKER = /^\s*\/[^:]*: (?=\S.*: )/;
const PATH = /(?<=^|[\s'"`‘“(=])\/[^'"`’”\\]+?(?=['"`’”\\]|: | \(|, | を| に|\.?$)/g;
const OF_THE_SYSTEM = /EACCES|EPERM|Errno|os error|read-only|cannot|mkdir|open \/|java\.|できません/i;
const MAKES_A_FOLDER = /mkdir|director|ディレクトリ/i;
const LONGEST_LINE = 2000;
const MOST_LINES = 200;
/** Rust's tools give the cause a few lines after the path. */
const LINES_BEFORE_A_CAUSE = 3;

const nearestThatExists = (path: string): string => (existsSync(path) ? path : nearestThatExists(dirname(path)));

/** What the user cannot do outside the sandbox either is no doing of ours. */
function isOpenToUser(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

function hiddenBy(rules: Rules, path: string): string {
  return rules[path] === "none" ? path : hiddenBy(rules, dirname(path));
}

function deniedAt(path: string, line: string, { mechanism, rules }: Policy): Denial | undefined {
  const access = accessAt(rules, path);
  if (access === "none" && existsSync(path)) {
    const flag = READ_ONLY.test(line) ? "writable" : "readable";
    return isOpenToUser(path, constants.R_OK) ? { path, flag, opening: hiddenBy(rules, path) } : undefined;
  }
  const isSaid = mechanism === "bubblewrap" ? READ_ONLY.test(line) || NO_FOLDER_MADE.test(line) : REFUSED.test(line);
  if (!isSaid) return undefined;
  const existing = nearestThatExists(path);
  // An application refuses its routes, such as `/admin`, in the same words.
  if (existing === "/" && !OF_THE_SYSTEM.test(line)) return undefined;
  const isCrowded = mechanism === "landlock" && existing !== path && leastWithin(rules, existing) !== "write";
  if ((access === "write" && !isCrowded) || !isOpenToUser(existing, constants.W_OK)) return undefined;
  // A folder that holds something of ours, as the home folder does, is too much to open.
  const holdsRules = (folder: string): boolean =>
    folder === "/" || Object.keys(rules).some((other) => other.startsWith(`${folder}/`));
  const folder = dirname(path);
  if (MAKES_A_FOLDER.test(line) || holdsRules(folder)) {
    const mayBeNewFile = existing !== path && !MAKES_A_FOLDER.test(line);
    return { path, flag: "writable", opening: path, ...(mayBeNewFile && { mayBeNewFile }) };
  }
  return { path, flag: "writable", opening: folder };
}

function denialOf(path: string, line: string, policy: Policy): Denial | undefined {
  const [denial, ours] = [deniedAt(path, line, policy), policy.env[CLOSED_STATE]];
  return denial && ours && isWithin(path, realPathOf(ours)) ? { path, flag: denial.flag } : denial;
}

export function denialIn(output: string, policy: Policy): Denial | undefined {
  // Bubblewrap shows an empty folder in place of a closed one.
  const tells = (text: string): boolean =>
    SAYS_DENIED.test(text) || (policy.mechanism === "bubblewrap" && ABSENT.test(text));
  if (!tells(output)) return undefined;
  const lines = output.split(/\r?\n/).map((line) => stripVTControlCharacters(line.slice(0, LONGEST_LINE)));
  const pathsIn = (line: string): string[] => line.replace(SPEAKER, "").match(PATH) ?? [];
  const telling = [...lines.keys()].filter((at) => tells(lines[at] ?? ""));
  for (const at of telling.slice(0, MOST_LINES)) {
    const isCause = /^\s*[\w -]+ \(os error \d+\)$/.test(lines[at] ?? "");
    const told = lines.slice(isCause ? Math.max(0, at - LINES_BEFORE_A_CAUSE) : at, at + 1);
    // Of a copy or a move, the last path is the one that is written.
    const path = told.flatMap(pathsIn).at(-1);
    const denial = path && denialOf(realPathOf(normalize(path).replace(/(?<=.)\/$/, "")), told.join(" "), policy);
    if (denial) return denial;
  }
  return undefined;
}
