// Turns paths into the user's checkout, and into the user's Python environments, into paths into our copies of them.
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { shellWord } from "../core/findings/text.ts";
import { isWithin } from "./files.ts";
import { queryProcess } from "./spawn.ts";

/** A folder of the user's, and our copy of it. */
export type Move = readonly [from: string, to: string];

/** What set-up made for a checkout, for every later process that starts a program there. */
export interface Copies {
  /** The Python environment to activate. */
  active: string | undefined;
  moves: Move[];
}

/** What is built from the source under these names goes stale with it. */
const BUILT = /(?:^|\/)(?:node_modules|dist|build|out|target)(?:\/|$)|^(?:bin|lib|go\.work)$/;

/** Inside `.git`, which no commit, `git clean` or test runner looks into. */
export const supportFolder = (checkout: string): string => join(checkout, ".git", "donewhen");

export function writeCopies(checkout: string, { active = "", moves }: Copies): void {
  mkdirSync(supportFolder(checkout), { recursive: true });
  writeFileSync(join(supportFolder(checkout), "copies"), [active, ...moves.flat()].join("\0"));
}

export function readCopies(checkout: string): Copies {
  const file = join(supportFolder(checkout), "copies");
  const [active, ...paths] = existsSync(file) ? readFileSync(file, "utf8").split("\0") : [];
  const moves = paths.flatMap((from, at): Move[] => (at % 2 === 0 ? [[from, paths[at + 1] ?? from]] : []));
  return { active: active || undefined, moves };
}

/** The path itself where it does not exist, or cannot be read. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** The names by which a text reaches the folder through a link. */
function aliasesIn(text: string, folder: string): string[] {
  const aliases = new Set<string>();
  for (const [path] of text.matchAll(/(?<![\w.])\/[^\n:'"]*/g)) {
    for (let above = path; above !== dirname(above); above = dirname(above))
      if (!above.endsWith("/") && realPath(above) === folder) aliases.add(above);
  }
  return [...aliases];
}

/** Replaces each move's folder wherever a path in the text starts with it. `stays` gets the folder and what follows it. */
export function withMoves(
  text: string,
  moves: readonly Move[],
  stays: (from: string, rest: string) => boolean = () => false,
): string {
  const names = moves
    .flatMap((move) => [move[0], ...aliasesIn(text, move[0])].map((name) => ({ name, move })))
    .filter(({ name }) => text.includes(name))
    .sort((a, b) => b.name.length - a.name.length);
  if (names.length === 0) return text;
  const either = names.map(({ name }) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.replace(new RegExp(`(?<=^|[^\\w.-]|-[IL])(?:${either})(?![\\w.@+~-])`, "g"), (found, at: number) => {
    const [from, to] = names.find(({ name }) => name === found)?.move ?? [found, found];
    return stays(from, text.slice(at + found.length)) ? found : to;
  });
}

/** An untracked tool, cache or data file has no copy in a checkout of ours, and is not the code that is judged. */
function isUsersOwn(userRoot: string, checkout: string, rest: string): boolean {
  const ends = [rest.split(delimiter, 1)[0], rest.split(/[\s:;,'"?]/, 1)[0]];
  const path = ends.map((end = "") => end.slice(1)).find((end) => end && existsSync(join(userRoot, end)));
  if (!rest.startsWith("/") || !path || BUILT.test(path) || existsSync(join(checkout, path))) return false;
  const args = ["--literal-pathspecs", "ls-files", "--error-unmatch", "--", path];
  return queryProcess({ command: "git", args, cwd: userRoot, env: { PATH: process.env.PATH } }).exitCode === 1;
}

/** A variable's value as a program in `checkout` must see it. */
export function valueIn(checkout: string, userRoot: string, moves: readonly Move[], value: string): string {
  // Our checkout lies inside the user's where the home folder is the repository.
  const all: Move[] = [...moves, [checkout, checkout], [userRoot, checkout]];
  return withMoves(value, all, (from, rest) => from === userRoot && isUsersOwn(userRoot, checkout, rest));
}

/** A shell line that names a venv of the user's by its full path, or from the home folder, is given our copy. */
export function withOurVenvs(line: string, checkout: string, home = ""): string {
  const isPlain = (path: string): boolean => shellWord(path) === path;
  // A path that needs no quotes may stand without them.
  const moves = readCopies(checkout).moves.filter(([from, to]) => isPlain(to) || !isPlain(from));
  const fromHome = moves
    .filter(([from]) => home !== "" && isWithin(from, home))
    .flatMap(([from, to]) => ["~", "$HOME", `\${HOME}`].map((name): Move => [name + from.slice(home.length), to]));
  return withMoves(line, [...moves, ...fromHome]);
}

/** Does a path, with its links followed, lie in the folder? */
export function leadsInto(path: string, folder: string): boolean {
  return isAbsolute(path) && isWithin(realPath(path), folder);
}
