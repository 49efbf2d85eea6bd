// The commit from which an issue starts: the user's, with the proven work of all that the issue depends on.
import type { Finding } from "../../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import type { Dependency } from "../../../engine/core/events.ts";
import { MergeStates } from "../../../engine/landing/merge-state.ts";
import { withMarksMerged } from "../../../engine/steps/statuses.ts";
import { listRuns, type StoredRun } from "../../../engine/store/runs.ts";
import { applyOnto } from "../../../system/git/merge.ts";
import { findRevision, headOf, identityOf, type Repository, type Revision } from "../../../system/git/repository.ts";
import { commitTree } from "../../../system/git/trees.ts";
import { planFormat } from "../../plans/index.ts";
import type { QueuedIssue } from "../queue.ts";
import { backlogMessages } from "../words.ts";
import { inDependencyOrder } from "./graph.ts";
import { BLOCKED } from "./link.ts";

const runIdOf = ({ result, run }: QueuedIssue): string | undefined => result?.runId ?? run?.start.runId;
const outcomeOf = ({ result, run }: QueuedIssue): string | undefined => result?.outcome ?? run?.ending?.outcome;
const runIdsOf = ({ after, afterRuns }: QueuedIssue): (string | undefined)[] => [...after.map(runIdOf), ...afterRuns];
const workOf = ({ id, state }: StoredRun): Dependency => ({
  runId: id,
  base: state.start.base.commit,
  commit: state.head.commit,
});
const holdOn = ({ ref }: QueuedIssue, advice: Advice): Finding => ({
  rule: BLOCKED,
  severity: "blocker",
  file: ref,
  ...advice,
});

/** One hold for each dependency that has ended without a proof. */
export function failedDependencies(queued: QueuedIssue, lang: Locale): Finding[] {
  return queued.after
    .filter((one) => one.state === "ended" && outcomeOf(one) !== "proven")
    .map((one) => holdOn(queued, backlogMessages[lang].waitsFor(oneLine(one.ref), outcomeOf(one) ?? "")));
}

/**
 * False for an earlier run that builds on work which no longer stands for the issue's dependencies, and for an
 * unfinished one that began without them.
 */
export async function standsOnDependencies(
  { state: { start, ending } }: StoredRun,
  queued: QueuedIssue,
  runs: readonly StoredRun[],
  repository: Repository,
): Promise<boolean> {
  const [then, now] = [start.after ?? [], runIdsOf(queued)];
  const replaced = then.filter(({ runId }) => !now.includes(runId));
  const lackedAt = async (tip: Revision, work: Dependency[]): Promise<number> =>
    (await (await MergeStates.at(repository, runs, tip)).lacking(work)).length;
  if (replaced.length > 0 && (await lackedAt(await headOf(repository), replaced)) > 0) return false;
  const added = now.filter((runId) => !then.some((one) => one.runId === runId));
  if (ending?.outcome === "proven" || added.length === 0) return true;
  const proven = runs.filter(({ id, state }) => added.includes(id) && state.ending?.outcome === "proven");
  return proven.length === new Set(added).size && (await lackedAt(start.base, proven.map(workOf))) === 0;
}

async function stillToMerge(runIds: readonly (string | undefined)[], merges: MergeStates): Promise<StoredRun[]> {
  const found: StoredRun[] = [];
  for (const run of runIds.flatMap((runId) => merges.runs.find(({ id }) => id === runId) ?? []))
    if (await merges.isStillToMerge(run)) found.push(run);
  return found;
}

export async function startingPoint(
  queued: QueuedIssue,
  head: Revision,
  repository: Repository,
): Promise<{ base: Revision; after?: Dependency[] } | { holds: Finding[] }> {
  if (runIdsOf(queued).length === 0) return { base: head };
  const merges = await MergeStates.at(repository, listRuns(repository).runs, head);
  const direct = await stillToMerge(runIdsOf(queued), merges);
  const under = ({ state }: StoredRun): StoredRun[] => merges.runs.filter(({ id }) => state.builtOn.includes(id));
  const all = inDependencyOrder(direct, under).ordered.map(({ id }) => id);
  let base = head;
  for (const run of await stillToMerge(all, merges)) {
    const work = workOf(run);
    const own = work.base === base.commit ? await findRevision(repository, work.commit) : undefined;
    const merged = own ? { ...own, conflicts: [] } : await applyOnto(repository, work, base.commit);
    const { tree, conflicts } = await withMarksMerged(repository, planFormat, run.state, merged, base);
    if (conflicts.length > 0) {
      const advice = backlogMessages[repository.lang].dependenciesConflict(oneLine(firstOf(conflicts)), all.join(" "));
      return { holds: [holdOn(queued, advice)] };
    }
    const [parent, message] = [[base.commit, work.commit], `Merge branch '${run.state.published?.branch}'\n`];
    base = own ?? (await commitTree(repository, { tree, parent, message, identity: await identityOf(repository) }));
  }
  return { base, ...(direct.length > 0 && { after: direct.map(workOf) }) };
}
