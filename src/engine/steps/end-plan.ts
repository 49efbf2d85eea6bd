import { join } from "node:path";
import type { Contract } from "../../contract/contract.ts";
import type { Finding } from "../../findings/finding.ts";
import { Bench } from "../../proof/bench/bench.ts";
import { recheckEarlierGates } from "../../proof/earlier-gates.ts";
import { git } from "../../system/git/git.ts";
import { logFolder } from "../places.ts";
import { openWorkshop, type Session } from "../session.ts";

/** For a plan that has gone as far as it can: the earlier tasks' gates that its last commit fails. */
export async function notesOnPlan({ state, workshop, places, watch }: Session): Promise<Finding[]> {
  const { start, past, head, halt, limits } = state;
  const { repository } = workshop;
  // The branch of a plan that was halted ends in work that is not proven.
  if (halt) return [];
  // A reopened task comes later on the branch than in the plan.
  const commits = await git(repository, ["rev-list", "--reverse", `${start.base.commit}..${head.commit}`]);
  const proven = Object.values(past).filter(({ outcome }) => outcome === "proven");
  const contracts = commits
    .split("\n")
    .flatMap((commit) => proven.find(({ revision }) => revision.commit === commit)?.contract ?? []);
  const run = { runId: start.runId, logs: logFolder(places), limits };
  const openBench = async (contract: Contract): Promise<Bench> =>
    new Bench(await openWorkshop(repository, contract, run, watch), join(places.bench, "earlier"));
  return recheckEarlierGates(contracts, head.commit, openBench);
}
