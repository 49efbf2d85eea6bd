import { existsSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import type { Contract } from "../../core/contract/contract.ts";
import { joinPath } from "../../core/contract/paths.ts";
import { initBorrower } from "./checkout.ts";
import { askGit, type GitPlace, git, tryGit } from "./git.ts";
import { type Repository, remoteUrls } from "./repository.ts";
import { listTree, SUBMODULE_MODE } from "./trees.ts";

const FETCH_TIMEOUT_MS = 600_000;

/**
 * Names the commit that the user approved. For a plan's task that is the plan's start, since the task's own base may
 * hold an earlier task's work.
 */
type Approved = Pick<Contract, "base" | "task">;

interface Submodule {
  path: string;
  commit: string;
  url: string;
}

/** `../lib.git` is relative to the parent's own address. */
function resolveUrl(url: string, parent: string): string {
  if (!/^\.\.?\//.test(url)) return url;
  const [, host = "", path = ""] = /^([a-z+]+:\/\/[^/]*|[^/]*:)?(.*)$/i.exec(parent) ?? [];
  return host + posix.join(path, url);
}

async function listSubmodules(place: GitPlace, commit: string): Promise<Submodule[]> {
  const rows = (await askGit(place, ["config", "-z", "--blob", `${commit}:.gitmodules`, "--list"]))?.split("\0");
  if (!rows) return [];
  const settings = new Map(rows.map((row) => [row.slice(0, row.indexOf("\n")), row.slice(row.indexOf("\n") + 1)]));
  const tree = await listTree(place, commit);
  return [...settings].flatMap(([key, path]) => {
    const entry = tree.get(path);
    if (!key.endsWith(".path") || entry?.mode !== SUBMODULE_MODE) return [];
    return [{ path, commit: entry.oid, url: settings.get(key.replace(/path$/, "url")) ?? "" }];
  });
}

/** Each submodule's address, by its path. Nested ones are known only where the user's copy has their parent's commit. */
async function addressesAt(copy: GitPlace, commit: string, parentUrl: string): Promise<[string, string][]> {
  const found: [string, string][] = [];
  for (const submodule of await listSubmodules(copy, commit)) {
    const url = resolveUrl(submodule.url, parentUrl);
    const inner = { ...copy, root: join(copy.root, submodule.path) };
    const nested = existsSync(join(inner.root, ".git")) ? await addressesAt(inner, submodule.commit, url) : [];
    if (url !== "") found.push([submodule.path, url]);
    for (const [path, address] of nested) found.push([joinPath(submodule.path, path), address]);
  }
  return found;
}

/** The only addresses that are ever fetched from, by path. They are the base's, so the work cannot add one. */
export async function submoduleAddresses(
  repository: Repository,
  { base, task }: Approved,
): Promise<Map<string, string>> {
  const url = (await remoteUrls(repository)).get("origin") ?? repository.root;
  return new Map(await addressesAt(repository, task?.since ?? base, url));
}

/** An address as it may be shown: with no user, password or query, where tokens are put. */
export function withoutCredentials(url: string): string {
  return url.replace(/^([a-z][a-z\d+.:-]*:\/\/)[^/]*@/i, "$1").replace(/^([a-z][^?]*:\/\/[^?]*)\?.*/is, "$1");
}

/** `folder` leads from the checkout's root to `parent`. */
async function fill(
  repository: Repository,
  parent: GitPlace,
  commit: string,
  folder: string,
  addresses: ReadonlyMap<string, string>,
): Promise<string[]> {
  const missing: string[] = [];
  for (const submodule of await listSubmodules(parent, commit)) {
    const path = joinPath(folder, submodule.path);
    const place = { ...repository, root: join(parent.root, submodule.path) };
    const copy = join(repository.root, path);
    const isNew = !existsSync(join(place.root, ".git"));
    if (isNew) {
      const asked = ["rev-parse", "--path-format=absolute", "--git-common-dir"];
      const lender = existsSync(join(copy, ".git")) ? await askGit({ ...repository, root: copy }, asked) : undefined;
      await initBorrower(repository, place.root, repository.objectFormat, lender);
    }
    // One that the work has moved to another path keeps its address.
    const url = addresses.get(path) ?? [...addresses.values()].find((address) => address === submodule.url);
    // Some servers give a commit only by way of a branch.
    for (const wanted of [submodule.commit, "+refs/heads/*:refs/remotes/origin/*"]) {
      if (url === undefined || (await tryGit(place, ["cat-file", "-e", submodule.commit])).ok) break;
      const fetch = ["fetch", "--quiet", "--no-recurse-submodules", "--", url, wanted];
      await tryGit(place, fetch, { timeoutMs: FETCH_TIMEOUT_MS });
    }
    if ((await tryGit(place, ["checkout", "--quiet", "--force", "--detach", submodule.commit])).ok) {
      await git(place, ["clean", "-ffdxq", "--exclude=node_modules"]);
      missing.push(...(await fill(repository, place, submodule.commit, path, addresses)));
    } else {
      missing.push(path);
      // A checkout may be kept, and an empty repository in it would never borrow from a copy that the user gets later.
      if (isNew) rmSync(join(place.root, ".git"), { recursive: true, force: true });
    }
  }
  return missing;
}

/**
 * Fills a checkout's submodules, nested ones too, from the user's copy or from an address that had the yes.
 * Returns the paths of those whose commit is in neither.
 */
export async function fillSubmodules(
  { repository, contract }: { repository: Repository; contract: Approved },
  checkout: GitPlace,
  commit: string,
): Promise<string[]> {
  if (!existsSync(join(checkout.root, ".gitmodules"))) return [];
  return fill(repository, checkout, commit, "", await submoduleAddresses(repository, contract));
}

/** Files that were changed inside submodules. No commit of the parent can hold them. */
export async function editsInSubmodules(repository: Repository, checkout: GitPlace, commit: string): Promise<string[]> {
  if (!existsSync(join(checkout.root, ".gitmodules"))) return [];
  const edits: string[] = [];
  for (const { path } of await listSubmodules(checkout, commit)) {
    const place = { ...repository, root: join(checkout.root, path) };
    if (!existsSync(join(place.root, ".git"))) continue;
    const asked = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"];
    const rows = (await askGit(place, asked))?.split("\0") ?? [];
    const paths = rows.map((row) => row.slice(3)).filter((file) => file && !/node_modules|__pycache__/.test(file));
    edits.push(...paths.map((file) => joinPath(path, file)));
  }
  return edits;
}
