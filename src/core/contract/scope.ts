import picomatch from "picomatch";
import type { Contract } from "./contract.ts";
import { isUnder, joinPath } from "./paths.ts";

/** People write a scope from the repository's root, or from the folder that they stand in. */
function entriesOf({ scope, folder }: Contract): string[] {
  return scope.flatMap((entry) => [joinPath(entry), joinPath(folder, entry)]);
}

/** An entry is a file, a folder or a glob. `app/[id]/page.tsx` is a file even though it reads as a glob. */
export function scopeMatcher(contract: Contract): (path: string) => boolean {
  const entries = entriesOf(contract).map((entry) => entry.normalize());
  if (entries.length === 0) return () => true;
  const matchesGlob = picomatch(entries.filter(Boolean), { dot: true, nonegate: true });
  return (path) => entries.some((entry) => isUnder(path.normalize(), entry)) || matchesGlob(path.normalize());
}

/** Does the scope name this very file, as opposed to a folder or glob that holds it? */
export function scopeNames(contract: Contract, path: string): boolean {
  return entriesOf(contract).includes(path);
}
