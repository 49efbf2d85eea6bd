import type { Acceptance } from "../../proof/proof-file.ts";
import type { Repository } from "../../system/git/repository.ts";
import type { Event } from "../core/events.ts";
import { fold } from "../core/fold.ts";
import { leavesProof, type RunState } from "../core/state.ts";
import type { RunPlaces } from "../store/places.ts";
import { writeProof } from "./conclude.ts";
import type { PlanFormat } from "./plan-format.ts";
import { withTicks } from "./statuses.ts";

/** Writes the proofs of a plan's earlier tasks that a sign-off changes, and returns the event that records it. */
export async function acceptTasks(
  repository: Repository,
  places: RunPlaces,
  format: PlanFormat,
  state: RunState,
  acceptance: Acceptance,
): Promise<Event> {
  const accepted = { type: "accepted", acceptance } as const;
  // A held task at hand is committed again when the plan goes on, and that commit brings the ticks.
  const isAtHand = state.halt?.outcome === "needs-review";
  const event = isAtHand
    ? accepted
    : { ...accepted, revision: await withTicks(repository, format, fold(state, accepted)) };
  for (const [place, task] of Object.entries(fold(state, event).past)) {
    const { outcome, contract, assessment, revision } = task;
    const isChanged = task.acceptance === acceptance || revision.commit !== state.past[Number(place)]?.revision.commit;
    if (!isChanged || !assessment || !leavesProof(outcome)) continue;
    const ofTask = { ...state, current: Number(place), contract, acceptance: task.acceptance };
    await writeProof(repository, places, ofTask, { ...assessment, ...revision });
  }
  return event;
}
