import { createHash } from "node:crypto";
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { namesIn, remove } from "../files.ts";
import { type GitPlace, git, gitList } from "./git.ts";
import type { Repository } from "./repository.ts";
import type { Entry } from "./trees.ts";

/** The file that names whose objects a repository borrows. https://git-scm.com/docs/gitrepository-layout */
export const alternatesOf = (path: string): string => join(path, ".git", "objects", "info", "alternates");

/**
 * Makes `path` a repository of its own that borrows `lender`'s objects. Unlike a linked work tree it shares no
 * stash, branch, hook or setting, so nothing that runs in it can reach the user's.
 */
export async function initBorrower(
  place: GitPlace,
  path: string,
  objectFormat: string,
  lender?: string,
): Promise<void> {
  const gitDir = join(path, ".git");
  mkdirSync(path, { recursive: true });
  const env = { GIT_DEFAULT_REF_FORMAT: "files" };
  await git(place, ["init", "--quiet", "--template=", `--object-format=${objectFormat}`, path], { env });
  appendFileSync(join(gitDir, "config"), "[commit]\n\tgpgSign = false\n[gc]\n\tauto = 0\n");
  if (lender === undefined) return;
  if (existsSync(join(lender, "shallow"))) copyFileSync(join(lender, "shallow"), join(gitDir, "shallow"));
  writeFileSync(alternatesOf(path), `${join(lender, "objects")}\n`);
}

/** A line of a gitignore file that matches this one path. */
export function ignorePattern(path: string): string {
  return `/${path.replace(/[\\*?[\] !#]/g, "\\$&")}`;
}

/** A folder that holds one commit of the user's repository. */
export class Checkout {
  /** Git as the user has set it up (filters, line ends, partial clones), pointed at our folder and our index. */
  readonly place: GitPlace;

  constructor(
    private readonly repository: Repository,
    readonly path: string,
    readonly index: string = join(path, ".git", "index"),
  ) {
    const pointers = { GIT_DIR: repository.commonDir, GIT_WORK_TREE: path, GIT_INDEX_FILE: index };
    this.place = { root: path, lang: repository.lang, env: { ...repository.env, ...pointers } };
  }

  /** Makes the tracked files those of the commit. */
  async switchTo(commit: string): Promise<void> {
    const gitDir = join(this.path, ".git");
    if (!existsSync(join(gitDir, "objects"))) await this.create();
    this.unlock();
    await git(this.place, ["read-tree", "-u", "--reset", commit]);
    writeFileSync(join(gitDir, "HEAD"), `${commit}\n`);
  }

  /** Drops the refs, settings and hooks that its own repository has gathered. The next `switchTo` makes it anew. */
  forgetRepository(spared: string): void {
    const paths = namesIn(join(this.path, ".git")).map((name) => join(this.path, ".git", name));
    for (const path of paths) if (path !== this.index && path !== spared) remove(path);
  }

  /** The index is ours alone, so a lock on it was left by a process that died. */
  unlock(): void {
    rmSync(`${this.index}.lock`, { force: true });
  }

  async removeUntracked(spared: readonly string[]): Promise<void> {
    await git(this.place, ["clean", "-ffdxq", ...spared.map((path) => `--exclude=${ignorePattern(path)}`)]);
  }

  /**
   * Lists the untracked files, the ignored ones too. With `collapse`, a wholly untracked folder is one entry that ends
   * in a slash.
   */
  untracked(spared: readonly string[], collapse: boolean): Promise<string[]> {
    const exclusions = spared.map((path) => `--exclude=${ignorePattern(path)}`);
    return gitList(this.place, ["ls-files", "-z", "--others", ...(collapse ? ["--directory"] : []), ...exclusions]);
  }

  /** Tracked files that were changed or deleted. */
  async modified(): Promise<string[]> {
    return (await gitList(this.place, ["ls-files", "-z", "--modified", "--stage"])).flatMap((row) => {
      const [mode = "", oid = ""] = row.split(" ");
      const path = row.slice(row.indexOf("\t") + 1);
      return this.holds(path, { mode, oid }) ? [] : path;
    });
  }

  /**
   * Is this file the entry, byte for byte? Git may still call it modified: one that was committed before the
   * `text` or `filter` attribute that it now has would be stored otherwise today.
   */
  holds(path: string, { mode, oid }: Entry): boolean {
    try {
      const file = join(this.path, path);
      const stats = lstatSync(file);
      if (!stats.isFile() || mode !== (stats.mode & 0o100 ? "100755" : "100644")) return false;
      const hash = createHash(this.repository.objectFormat).update(`blob ${stats.size}\0`);
      return hash.update(readFileSync(file)).digest("hex") === oid;
    } catch {
      return false;
    }
  }

  private async create(): Promise<void> {
    const { repository } = this;
    await initBorrower(repository, this.path, repository.objectFormat, repository.commonDir);
    // Builds ask for tags (`git describe`), and linters compare with a branch.
    const kinds = ["refs/heads", "refs/remotes", "refs/tags"];
    const refs = await git(repository, ["for-each-ref", "--format=%(objectname) %(refname)", ...kinds]);
    if (refs) writeFileSync(join(this.path, ".git", "packed-refs"), `${refs}\n`);
  }
}
