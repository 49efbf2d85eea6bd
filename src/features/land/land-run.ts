// Takes one run to the user's branch. Every step can be repeated, so a command that was killed is only given again.
import { withSandboxFlags } from "../../commands/sandbox.ts";
import { displayMessages } from "../../commands/words/display.ts";
import { type Finding, isNote } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { Advice } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { withoutLanding } from "../../engine/core/rebase.ts";
import { leavesProof } from "../../engine/core/state.ts";
import { adoptLanding } from "../../engine/landing/adopt.ts";
import { CONFLICT } from "../../engine/landing/conflicts.ts";
import type { MergeStates } from "../../engine/landing/merge-state.ts";
import { clearWorkTree, rebase } from "../../engine/landing/rebase.ts";
import type { Failure } from "../../engine/results/failure.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import type { Journal } from "../../engine/store/journal.ts";
import { discard, type RunPlaces } from "../../engine/store/places.ts";
import { findRun, resultOfStored, type StoredRun } from "../../engine/store/runs.ts";
import { unlessDiscarded } from "../../engine/store/stop-request.ts";
import { keptSetAside } from "../../engine/work-tree/unkept-work.ts";
import { storeProof } from "../../proof/proof-store.ts";
import { editsInTheWay, fastForward } from "../../system/git/fast-forward.ts";
import { applyOnto } from "../../system/git/merge.ts";
import { findRevision, isAncestor, type Repository } from "../../system/git/repository.ts";
import { planFormat } from "../plans/index.ts";
import { auditRun } from "../report/index.ts";
import { driveToEnd, warnOfKept } from "../run/index.ts";
import { waitOf } from "./awaited.ts";
import { changeOfBranch, isProven } from "./choose.ts";
import { nextAfterLanding, nextOf } from "./next.ts";
import type { LandOptions } from "./options.ts";
import { mergeStatesOn } from "./users-branch.ts";
import { landMessages } from "./words.ts";

export interface Landing {
  outcome: "landed" | "merged" | "conflict" | RunResult["outcome"];
  /** The run's commit on the branch. Null where it is not there, or only its changes are. */
  commit: string | null;
  /** Why it did not land, and the commands to go on with. */
  reason?: Advice | null;
  violations?: Finding[];
  next?: string[];
  error?: Failure;
}

/** What all runs of one `land` share. */
export interface MergeQueue {
  branch: string;
  options: LandOptions;
  /** Whether the yes named the run at hand. */
  isApproved?: boolean;
  /** The runs that were tried and did not land, for a reason of their own. */
  failed: Set<string>;
  repository: Repository;
  context: Context;
}

/** A branch that never rests must not keep the queue for ever. */
const MOST_TRIES = 10;

const stays = (outcome: Landing["outcome"], reason: Advice): Landing => ({ outcome, commit: null, reason });

/** Why the run cannot land, whatever its gates would say. */
async function obstacleOf(run: StoredRun, merges: MergeStates, queue: MergeQueue): Promise<Landing | undefined> {
  const { repository } = queue;
  const words = landMessages[repository.lang];
  const { id, state } = run;
  if (!isProven(state)) {
    const result = resultOfStored({ ...run, holder: undefined }, repository);
    return { ...stays(result.outcome, words.notProven), next: nextOf(result, repository.lang) };
  }
  if (!queue.isApproved) return stays("interrupted", words.stopped);
  if (!(await findRevision(repository, state.head.commit))) return stays("refused", words.commitGone(id));
  const changed = await changeOfBranch(run, merges, repository);
  if (changed) return stays("refused", changed);
  const wait = await waitOf(run, merges, (one) => queue.failed.has(one.id), repository.lang);
  return wait && { ...stays("blocked", wait.reason), next: wait.next };
}

function uncommitted(paths: readonly string[], { repository }: MergeQueue): Landing {
  return stays("conflict", landMessages[repository.lang].wouldOverwrite(oneLine(firstOf(paths), 300)));
}

/** Proves the work on the tip. Returns why it cannot land, if it cannot. */
async function proveOnTip(
  journal: Journal,
  places: RunPlaces,
  { tip }: MergeStates,
  queue: MergeQueue,
): Promise<Landing | undefined> {
  const { branch, options, repository, context } = queue;
  const { start, head, limits } = withoutLanding(journal.state);
  const isThere = journal.state.start.base.commit === tip.commit && leavesProof(journal.state.ending?.outcome);
  if (!isThere) {
    // This is asked again at the end. Asking now spares a proof that could not be used.
    const { tree } = await applyOnto(repository, { base: start.base.commit, commit: head.commit }, tip.commit);
    const edited = await editsInTheWay(repository, { branch, from: tip.commit, to: tree });
    if (edited.length > 0) return uncommitted(edited, queue);
    const terms = { ...limits, sandbox: withSandboxFlags(options, limits.sandbox, context) };
    const move = { onto: tip, isLanding: true, limits: terms, hint: null };
    await rebase(journal, places, move, { ...context, planFormat }, repository);
    await driveToEnd(journal, places, { verbose: options.verbose, notify: "" }, repository, context);
    await clearWorkTree(repository, places, journal.state);
    discard(repository, [places.work]);
    for (const kept of keptSetAside(repository, places)) warnOfKept(kept, context);
  }
  const result = unlessDiscarded(resultOf(journal.state, places, false), places);
  if (result.outcome === "proven") return undefined;
  if (result.isDiscarded) return stays(result.outcome, { message: displayMessages[repository.lang].discarded });
  // A red tip is in the way of any work, so what else the work lacks is not the news.
  if (result.outcome === "broken-gate" && result.reason) return stays(result.outcome, result.reason);
  const violations = result.violations.filter((finding) => !isNote(finding));
  const isInConflict = result.outcome !== "interrupted" && violations.some(({ rule }) => rule === CONFLICT);
  const words = landMessages[repository.lang];
  return {
    ...stays(isInConflict ? "conflict" : result.outcome, result.reason ?? words.notProvenThere(branch, result.outcome)),
    violations,
    next: nextAfterLanding(journal.state, places, repository.lang),
  };
}

async function alreadyMerged(journal: Journal, merges: MergeStates, { repository }: MergeQueue): Promise<Landing> {
  const isOnTip = (commit: string): Promise<boolean> => isAncestor(repository, commit, merges.tip.commit);
  if (isProven(journal.state) && (await isOnTip(journal.state.head.commit))) await adoptLanding(repository, journal);
  const { commit } = withoutLanding(journal.state).head;
  return { outcome: "merged", commit: (await isOnTip(commit)) ? commit : null };
}

/** The caller holds the run. */
export async function landRun(journal: Journal, places: RunPlaces, queue: MergeQueue): Promise<Landing> {
  const { branch, repository, context } = queue;
  const { runId } = journal.state.start;
  for (let tries = 0; tries < MOST_TRIES; tries += 1) {
    const merges = await mergeStatesOn(branch, repository);
    const run = findRun(repository, runId);
    if (await merges.isMerged(run)) return alreadyMerged(journal, merges, queue);
    const isOnTip = run.state.start.base.commit === merges.tip.commit;
    const obstacle =
      (await obstacleOf(run, merges, queue)) ??
      (isOnTip ? undefined : await proveOnTip(journal, places, merges, queue));
    if (obstacle) return obstacle;
    const state = isOnTip ? run.state : journal.state;
    const { parts, findings } = await auditRun({ ...run, state }, repository);
    if (findings.length > 0) return { outcome: "refused", commit: null, violations: findings };
    for (const { proof } of parts) if (proof) await storeProof(repository, proof);
    if (context.signal?.aborted) break;
    // The user may have reworded or signed the commit, and then it is theirs that lands.
    const commit = (isOnTip && merges.branchOf(run)?.commit) || state.head.commit;
    const move = { branch, from: merges.tip.commit, to: commit };
    const moved = await fastForward(repository, move, `donewhen land ${runId}`);
    if (moved === "overtaken") continue;
    if (moved !== "moved") return uncommitted(moved.inTheWay, queue);
    if (!isOnTip) await adoptLanding(repository, journal);
    return { outcome: "landed", commit };
  }
  const words = landMessages[repository.lang];
  return stays("interrupted", context.signal?.aborted ? words.stopped : words.keptMoving(branch));
}
