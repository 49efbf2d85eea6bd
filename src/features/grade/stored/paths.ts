import picomatch from "picomatch";
import { isUnder, joinPath } from "../../../core/contract/paths.ts";

/** An entry is a file, a folder or a glob. `docs/[id].md` is a file even though it reads as a glob. */
function matcher(entries: readonly string[]): (path: string) => boolean {
  const plain = entries.map((entry) => joinPath(entry.normalize().replace(/^\//, "")));
  const globs = plain.filter((entry) => picomatch.scan(entry).isGlob);
  const matchesGlob = picomatch(globs, { dot: true, nonegate: true });
  return (path) => plain.some((entry) => isUnder(path, entry)) || matchesGlob(path);
}

/** Entries are from the root. One that starts with `!` leaves out; with only those, all else is in. */
export function matching(paths: readonly string[], entries: readonly string[]): string[] {
  const wanted = entries.filter((entry) => !entry.startsWith("!"));
  const isIn = matcher(wanted.length > 0 || entries.length === 0 ? wanted : [""]);
  const isOut = matcher(entries.filter((entry) => entry.startsWith("!")).map((entry) => entry.slice(1)));
  return paths.filter((path) => isIn(path.normalize()) && !isOut(path.normalize()));
}
