import picomatch from "picomatch";
import { isUnder, joinPath } from "../../core/contract/paths.ts";

/** A file, a folder or a glob that a plan lists. */
export interface Claim {
  path: string;
  /** Of a glob: the folder that it starts in, and what it matches. */
  glob?: { base: string; matches(path: string): boolean };
}

/** A plan's path starts at the root or at the user's folder. Case is set aside, as some file systems do. */
export function claimsOf(written: readonly string[], folder: string): Claim[] {
  const paths = written
    .map((path) => path.replaceAll("\\", "/"))
    .flatMap((path) => [joinPath(path), joinPath(folder, path)]);
  return [...new Set(paths.map((path) => path.normalize().toLowerCase()))].map((path) => {
    const wild = path.search(/[*?{]/);
    if (wild < 0) return { path };
    const base = path.slice(0, Math.max(0, path.lastIndexOf("/", wild)));
    return { path, glob: { base, matches: picomatch(path, { dot: true, nonegate: true }) } };
  });
}

function covers(one: Claim, other: Claim): boolean {
  if (!one.glob) return isUnder(other.path, one.path);
  // Two globs may meet wherever their folders do.
  return other.glob ? isUnder(other.glob.base, one.glob.base) : one.glob.matches(other.path);
}

export function overlap(these: readonly Claim[], those: readonly Claim[]): boolean {
  return these.some((one) => those.some((other) => covers(one, other) || covers(other, one)));
}
