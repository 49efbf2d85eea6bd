import { tipOf } from "../../system/git/branches.ts";
import type { Repository } from "../../system/git/repository.ts";
import { withoutLanding } from "../core/rebase.ts";
import { publish } from "../driver.ts";
import type { Journal } from "../store/journal.ts";
import { counterpartsOn } from "./rebase.ts";

/** Makes what a landing has come to the run's own: from now on, its branch and its proof are those of the new base. */
export async function adoptLanding(repository: Repository, journal: Journal): Promise<void> {
  const { state } = journal;
  const { published, carried, beforeLanding } = state;
  if (!beforeLanding || !published) return;
  // The branch of a plan stays until the rest of its tasks have been carried over.
  if (carried.length > 0) return journal.record({ type: "published", ...published });
  const tip = await tipOf(repository, published.branch);
  const isOurs = tip !== undefined && (await counterpartsOn(repository, withoutLanding(state), tip));
  journal.record(await publish(repository, isOurs ? { ...state, published: { ...published, commit: tip } } : state));
}
