// Which runs land, and in what order.
import { shortId } from "../../commands/display/next.ts";
import { digestOf } from "../../core/contract/digest.ts";
import type { Advice } from "../../core/locale.ts";
import type { RunState } from "../../engine/core/state.ts";
import type { MergeStates } from "../../engine/landing/merge-state.ts";
import { counterpartsOn } from "../../engine/landing/rebase.ts";
import type { StoredRun } from "../../engine/store/runs.ts";
import { usersBranchesWith } from "../../system/git/branches.ts";
import { isAncestor, type Repository } from "../../system/git/repository.ts";
import { landMessages } from "./words.ts";

export const isProven = ({ ending }: RunState): boolean => ending?.outcome === "proven";

/** The same for two runs of one issue, even if its text was changed in between. */
function workKey({ start }: RunState): string {
  const { issue, title, goal, gates, folder } = start.contracts[0].contract;
  return digestOf([title, folder, issue ? (issue.number ?? issue.name) : [goal, gates]]);
}

/**
 * The branch that a run, or one that it builds on, was started on, if that is not the one at hand. A base that was only
 * amended is on none.
 */
async function otherHomeOf(run: StoredRun, merges: MergeStates, repository: Repository): Promise<string | undefined> {
  const [first = run] = await merges.awaitedBy(run);
  const { base, after } = first.state.start;
  if (after?.length || (await isAncestor(repository, base.commit, merges.tip.commit))) return undefined;
  return (await usersBranchesWith(repository, base.commit))[0];
}

/** Says so, if the run's branch no longer holds what was proven. */
export async function changeOfBranch(
  run: StoredRun,
  merges: MergeStates,
  repository: Repository,
): Promise<Advice | undefined> {
  const [own, { commit }] = [merges.branchOf(run), run.state.head];
  if (!own || own.commit === commit || (await counterpartsOn(repository, run.state, own.commit))) return undefined;
  return landMessages[repository.lang].branchChanged(own.name, commit.slice(0, 12));
}

/** What `--all` takes, oldest first. The work of a conversation is in the user's checkout already. */
export async function allLandable(
  merges: MergeStates,
  repository: Repository,
): Promise<{ runs: StoredRun[]; passedOver: Map<string, Advice> }> {
  const words = landMessages[repository.lang];
  const proven = merges.runs.filter(
    ({ state }) => isProven(state) && !state.start.subject && !state.start.conversation,
  );
  const [runs, passedOver]: [StoredRun[], Map<string, Advice>] = [[], new Map()];
  for (const run of proven.filter((one) => merges.branchOf(one)).reverse()) {
    const newest = proven.find(({ state }) => workKey(state) === workKey(run.state)) ?? run;
    const isOpen = !(await merges.isMerged(run));
    const home = isOpen ? await otherHomeOf(run, merges, repository) : undefined;
    if (isOpen && newest !== run) passedOver.set(run.id, words.superseded(run.id, newest.id));
    else if (home !== undefined) passedOver.set(run.id, words.ofOtherBranch(run.id, home));
    else runs.push(run);
  }
  return { runs, passedOver };
}

/** Each once and in the order given, except that a run follows those that it builds on. */
export function inLandingOrder(runs: readonly StoredRun[]): StoredRun[] {
  const ordered = new Map<string, StoredRun>();
  const add = (run: StoredRun): void => {
    if (ordered.has(run.id)) return;
    for (const one of runs.filter(({ id }) => run.state.builtOn.includes(id))) add(one);
    ordered.set(run.id, run);
  };
  runs.forEach(add);
  return [...ordered.values()];
}

export async function unmergedAmong(runs: readonly StoredRun[], merges: MergeStates): Promise<StoredRun[]> {
  const unmerged: StoredRun[] = [];
  for (const run of runs) if (!(await merges.isMerged(run))) unmerged.push(run);
  return unmerged;
}

/** The first of this run and those that it awaits which builds on discarded work. It has to be moved before it can land. */
export async function orphanAmong(run: StoredRun, merges: MergeStates): Promise<StoredRun | undefined> {
  for (const one of [...(await merges.awaitedBy(run)), run])
    if ((await merges.discardedUnder(one)).length > 0) return one;
  return undefined;
}

/** The command that lands these runs, those that they build on, and no other. Null if they are all merged. */
export async function commandToLand(
  runIds: readonly string[],
  merges: MergeStates,
  repository: Repository,
): Promise<string | null> {
  const due = new Set<StoredRun>();
  for (const run of merges.runs.filter(({ id, state }) => runIds.includes(id) && state.published).reverse()) {
    if (!(await merges.isStillToMerge(run)) || (await orphanAmong(run, merges))) continue;
    for (const one of [...(await merges.awaitedBy(run)), run]) due.add(one);
  }
  const wanted = [...due];
  if (wanted.length === 0) return null;
  const all = await unmergedAmong((await allLandable(merges, repository)).runs, merges);
  const isAll = all.length === wanted.length && all.every((run) => wanted.includes(run));
  return `donewhen land ${isAll ? "--all" : wanted.map(({ id }) => shortId(id)).join(" ")}`;
}
