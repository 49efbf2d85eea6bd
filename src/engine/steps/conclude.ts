import type { Assessment } from "../../proof/assessment.ts";
import { buildProof, proofText } from "../../proof/proof-file.ts";
import { storeProof } from "../../proof/proof-store.ts";
import type { Repository } from "../../system/git/repository.ts";
import { writeAtomic } from "../../system/temporary.ts";
import { statedCostOf } from "../core/budget.ts";
import type { RunState } from "../core/state.ts";
import { proofPath, type RunPlaces } from "../store/places.ts";

/** Writes the proof to its file and its ref. Doing it twice does no harm. */
export async function writeProof(
  repository: Repository,
  places: RunPlaces,
  state: RunState,
  assessment: Assessment,
): Promise<void> {
  const { worker, approval, conversation } = state.start;
  const proof = buildProof(state.contract, assessment, {
    createdAt: new Date().toISOString(),
    approval,
    acceptance: state.acceptance ?? null,
    // A command may name things on the user's machine, and a proof is made to be shared.
    agent: conversation ? "conversation" : worker && (worker.kind === "cli" ? worker.name : "command"),
    turns: state.turns,
    costUsd: statedCostOf(state),
  });
  writeAtomic(proofPath(places, state), proofText(proof));
  // The refs of proofs get pushed, and this one would quote work that was never committed.
  if (!state.start.judged?.uncommitted) await storeProof(repository, proof);
}
