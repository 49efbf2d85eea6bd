import { EnvironmentError } from "../../core/findings/errors.ts";
import { systemMessages } from "../words.ts";
import { type GitPlace, git, gitFailure, tryGit } from "./git.ts";
import { identityNamed } from "./repository.ts";
import { commitTree } from "./trees.ts";

/** What a commit or a tree changes of the commit `base`. */
export interface Difference {
  base: string;
  commit: string;
}

export interface Merged {
  /** It holds the conflicts' markers. */
  tree: string;
  conflicts: string[];
  /** What follows `<<<<<<<` in each marker. */
  label: string;
}

const SETTINGS = ["merge.conflictStyle=merge", "merge.directoryRenames=true"].flatMap((one) => ["-c", one]);
/** With no date of their own, the two sides are the same objects however often we ask. */
const NOBODY = { ...identityNamed(), GIT_AUTHOR_DATE: "@0 +0000", GIT_COMMITTER_DATE: "@0 +0000" };

/**
 * Makes the change on top of `onto`, as a cherry-pick would, with no checkout and no index.
 * See https://git-scm.com/docs/git-merge-tree
 */
export async function applyOnto(place: GitPlace, { base, commit }: Difference, onto: string): Promise<Merged> {
  // Git has no `--merge-base` before 2.40, so both sides are made children of the base.
  const side = async (name: string, message: string): Promise<string> =>
    (await commitTree(place, { tree: `${name}^{tree}`, parent: base, message, identity: NOBODY })).commit;
  const sides = await Promise.all([side(onto, "new base"), side(commit, "work")]);
  const flags = ["--write-tree", "-z", "--name-only", "--no-messages"];
  const { stdout, stderr } = await tryGit(place, [...SETTINGS, "merge-tree", ...flags, ...sides]);
  const [tree = "", ...conflicts] = stdout.toString().split("\0").filter(Boolean);
  if (/^[0-9a-f]{40,}$/.test(tree)) return { tree, conflicts, label: sides[0] };
  if (!stderr.startsWith("usage:")) throw gitFailure(place, "merge-tree", stderr);
  throw new EnvironmentError("no-git", systemMessages[place.lang].oldGit(await git(place, ["--version"]), "2.38"));
}
