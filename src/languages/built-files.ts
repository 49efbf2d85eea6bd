import { existsSync } from "node:fs";
import { join } from "node:path";

/** This code runs from the bundle, from a probe's bundle one folder down, and in tests from the source. */
const DIST =
  [import.meta.dirname, join(import.meta.dirname, "..")].find((folder) => existsSync(join(folder, "grammars"))) ??
  join(import.meta.dirname, "..", "..", "dist");

/** A built file of a language's `probes` folder: `x.ts` becomes `x.cjs`, and other files keep their names. */
export function probePath(name: string): string {
  return join(DIST, "probes", name);
}

/** A file that the build copied from one of tree-sitter's packages. */
export function grammarPath(name: string): string {
  return join(DIST, "grammars", name);
}
