// Whether a run that is resumed should go on from another base.
import { InputError } from "../../core/findings/errors.ts";
import { type Context, warn } from "../../engine/context.ts";
import type { RunState } from "../../engine/core/state.ts";
import { MergeStates } from "../../engine/landing/merge-state.ts";
import { findRun, listRuns } from "../../engine/store/runs.ts";
import { findRevision, headOf, isAncestor, type Repository, type Revision } from "../../system/git/repository.ts";
import { resumeMessages } from "./words/resume.ts";

/** The work of a check or a conversation is in the user's checkout, and moves with it. */
const hasOwnBase = ({ start, ending }: RunState): boolean =>
  start.subject === null && (start.conversation === undefined || ending?.outcome === "proven");

/** A user who has checked out the run's own branch has not moved its base. */
async function movedHead({ start, head }: RunState, repository: Repository): Promise<Revision | undefined> {
  const now = await findRevision(repository, "HEAD");
  const isOnItsLine = now && (await isAncestor(repository, now.commit, head.commit));
  return isOnItsLine || now?.tree === start.base.tree ? undefined : now;
}

export async function warnIfBaseMoved(state: RunState, repository: Repository, context: Context): Promise<void> {
  const { runId, base } = state.start;
  if (hasOwnBase(state) && (await movedHead(state, repository)))
    warn(context, { rule: "base-moved", ...resumeMessages[context.lang].baseMoved(runId, base.commit.slice(0, 12)) });
}

/** Where `--rebase` takes the run. Undefined if it is there already. */
export async function newBaseOf(state: RunState, repository: Repository): Promise<Revision | undefined> {
  const words = resumeMessages[repository.lang];
  const { runId, base } = state.start;
  if (!hasOwnBase(state)) throw new InputError("usage", words.cannotMove);
  const head = await headOf(repository);
  if (head.commit === base.commit) return undefined;
  const merges = await MergeStates.at(repository, listRuns(repository).runs, head);
  const run = findRun(repository, runId);
  if (await merges.isMerged(run)) throw new InputError("is-merged", words.isMerged(runId));
  // Work that the user has discarded will never land, and does not hold this run back.
  const awaited = await merges.awaitedBy(run);
  if (awaited.length === 0) return head;
  throw new InputError("dependency-unmerged", words.buildsOn(awaited.map(({ id }) => id).join(" ")));
}
