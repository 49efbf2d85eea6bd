import { existsSync } from "node:fs";
import { git } from "../system/git/git.ts";
import type { Repository } from "../system/git/repository.ts";
import type { RunPlaces } from "./places.ts";
import { checkoutIn, excludesIn } from "./work-tree.ts";

/** Has somebody changed the work tree since its last snapshot? */
export async function hasUnkeptWork(repository: Repository, places: RunPlaces): Promise<boolean> {
  const checkout = checkoutIn(repository, places);
  if (!existsSync(excludesIn(places)) || !existsSync(checkout.path)) return false;
  const asked = ["-c", `core.excludesFile=${excludesIn(places)}`, "ls-files", "--others", "--exclude-standard"];
  return (await git(checkout.place, asked)) !== "" || (await checkout.modified()).length > 0;
}
