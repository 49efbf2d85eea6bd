import { slugOf } from "../../core/contract/slug.ts";
import { remove } from "../../system/files.ts";
import { createBranch } from "../../system/git/branches.ts";
import type { Revision } from "../../system/git/repository.ts";
import { commitTree } from "../../system/git/trees.ts";
import type { Event } from "../core/events.ts";
import { type Ending, leavesProof } from "../core/state.ts";
import { goesPast } from "../core/tasks.ts";
import type { Session } from "../session.ts";
import { messagesOfHead } from "../work-tree/written-messages.ts";
import { commitMessage, statusMessage } from "./commit-message.ts";
import { writeProof } from "./conclude.ts";
import { withStatus } from "./statuses.ts";

/** Commits the task's status with its work, or alone where the plan goes on without that work. */
export async function endTask(session: Session, ending: Ending): Promise<Event> {
  const { state, places, identity, gateContext } = session;
  const { base, head, contract, assessment, phase, start } = state;
  const { repository } = gateContext;
  const { outcome, reason } = ending;
  const ended = (revision: Revision, setAsideOn: string | null = null): Event => ({
    type: "task-ended",
    outcome,
    reason,
    revision,
    setAsideOn,
  });
  const isPast = goesPast(state, outcome);
  if (phase.kind === "unsound" && !isPast) return ended(head);

  const hasProof = leavesProof(outcome);
  const isSetAside = isPast && !hasProof;
  const tree = await withStatus(session, (isSetAside ? base : head).tree, ending);
  const written = await messagesOfHead(repository, state);
  const message = isSetAside ? statusMessage(contract, outcome) : commitMessage(contract, written);
  // A proof is kept under its commit, so even a gate that changes nothing gets one.
  const revision =
    tree === base.tree && !hasProof
      ? base
      : await commitTree(repository, { tree, parent: base.commit, message, identity });
  if (hasProof && assessment) await writeProof(repository, places, state, { ...assessment, ...revision });
  const hasWork = isSetAside && head.tree !== base.tree;
  const side = hasWork ? await createBranch(repository, slugOf(contract.title), head.commit, start.runId) : null;
  // The next task makes its own work tree. This one is removed now, so that it is not taken for that one after a crash.
  if (isPast) remove(places.work);
  return ended(revision, side);
}
