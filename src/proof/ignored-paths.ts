import { type GitPlace, tryGit } from "../system/git/git.ts";

export interface IgnoredPath {
  path: string;
  /** The line that ignores it, as `.gitignore:3: build/`. */
  rule: string;
}

/** Those of the paths that git would not add in this checkout. They need not exist, and a tracked one is never ignored. */
export async function ignoredAmong(place: GitPlace, paths: readonly string[]): Promise<IgnoredPath[]> {
  const ignored: IgnoredPath[] = [];
  // One path that git objects to, as in a submodule, would end the answer for all that follow it.
  for (const path of paths) {
    const { stdout } = await tryGit(place, ["check-ignore", "--verbose", "-z", "--stdin"], { input: `./${path}\0` });
    const [source = "", line, pattern] = stdout.toString().split("\0");
    if (pattern && !pattern.startsWith("!"))
      ignored.push({ path, rule: `${source.replace(/^\/.*\//, "")}:${line}: ${pattern}` });
  }
  return ignored;
}
