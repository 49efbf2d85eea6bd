// A makefile measures as a whole, and yet the work has to list its new source files there.
import { folderOf, joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import { isTestSource } from "./paths.ts";

const MAKEFILE = /^(?:GNUmakefile|[Mm]akefile)$|\.mk$/;
const FILE = /^[^\s=%*]{1,300}\.(?:c|cc|cpp|cxx|o|h|hh|hpp)$/;

const linesOf = (text: string): string[] => text.split(/(?<!\\\r?)\n/);
const wordsOf = (line: string): string[] => line.match(/[^\s\\]+/g) ?? [];

/** Lines are the same in two versions if only their files differ. Those that look alike are numbered. */
function keysOf(lines: string[]): string[] {
  const counts = new Map<string, number>();
  return lines.map((line) => {
    const key = wordsOf(line)
      .filter((word) => !FILE.test(word))
      .join(" ");
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${key}\0${counts.get(key)}`;
  });
}

export const withSourcesOf: NonNullable<Language["withSourcesOf"]> = (path, old, now, side) => {
  if (!MAKEFILE.test(nameOf(path))) return undefined;
  const known = new Set(wordsOf(old));
  const isNew = (word: string): boolean =>
    FILE.test(word) && !known.has(word) && !isTestSource(joinPath(folderOf(path), word.replace(/\.o$/, ".c")));
  if (!wordsOf(now).some(isNew)) return undefined;
  if (side === "old") return now.replace(/[^\s\\]+/g, (word) => (isNew(word) ? "" : word));
  const [before, after] = [linesOf(old), linesOf(now)];
  const twins = new Map(keysOf(after).map((key, at) => [key, after[at] ?? ""]));
  const keys = keysOf(before);
  return before
    .map((line, at) => {
      const added = wordsOf(twins.get(keys[at] ?? "") ?? "").filter(isNew);
      // They go after the last file, since a linker wants its libraries after them.
      const last = [...line.matchAll(/[^\s\\]+/g)].findLast(([word]) => FILE.test(word));
      const end = last ? last.index + last[0].length : line.trimEnd().length;
      return [line.slice(0, end), ...added].join(" ") + line.slice(end);
    })
    .join("\n");
};
