import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin } from "../../system/files.ts";
import { alternatesOf } from "../../system/git/checkout.ts";
import { askGit, type GitPlace } from "../../system/git/git.ts";
import { mainFolderOf, type Repository } from "../../system/git/repository.ts";
import { SUBMODULE_MODE } from "../../system/git/trees.ts";
import { writeAtomic } from "../../system/temporary.ts";
import type { RunPlaces } from "../store/places.ts";
import { writeExcludes } from "./not-work.ts";
import { checkoutIn, excludesIn } from "./work-tree.ts";

const lenderOf = (path: string): string | undefined =>
  existsSync(alternatesOf(path)) ? readFileSync(alternatesOf(path), "utf8").split("\n")[0] : undefined;

/**
 * Points the work tree at the objects of the moved repository. Submodules go first, so that if we die half-way, the
 * outermost link still shows that work is left.
 */
async function relend(repository: Repository, place: GitPlace, from: string, to: string): Promise<void> {
  const rows = (await askGit(place, ["ls-files", "-z", "--stage"]))?.split("\0") ?? [];
  for (const row of rows.filter((one) => one.startsWith(SUBMODULE_MODE))) {
    const root = join(place.root, row.slice(row.indexOf("\t") + 1));
    if (lenderOf(root)) await relend(repository, { ...repository, root }, from, to);
  }
  const lender = lenderOf(place.root);
  if (lender && isWithin(lender, from)) writeAtomic(alternatesOf(place.root), `${to}${lender.slice(from.length)}\n`);
}

/** Makes a stored work tree usable as it stands, so that it is never made anew over what it holds. */
export async function repairWorkTree(repository: Repository, places: RunPlaces): Promise<void> {
  const checkout = checkoutIn(repository, places);
  const lender = lenderOf(checkout.path);
  // The repository that it borrows its objects from has moved.
  if (lender && dirname(lender) !== repository.commonDir)
    await relend(repository, checkout.place, mainFolderOf(dirname(lender)), mainFolderOf(repository.commonDir));
  // The agent's git has a copy of our exclude patterns, which is written only once the work tree is complete.
  const copy = join(checkout.path, ".git", "info", "exclude");
  if (!existsSync(excludesIn(places)) && existsSync(copy))
    await writeExcludes(repository, excludesIn(places), readFileSync(copy, "utf8"));
}
