import { objectOf, parseJson } from "../../contract/json.ts";
import type { Assessment } from "../../proof/assessment.ts";
import { buildProof, isOfCheck, proofText } from "../../proof/proof-file.ts";
import { storedProofText, storeProof } from "../../proof/proof-store.ts";
import type { Repository } from "../../system/git/repository.ts";
import { writeAtomic } from "../../system/temporary.ts";
import type { RunState } from "../core/state.ts";
import { proofPath, type RunPlaces } from "../places.ts";

/** Writes the proof to its file and its ref. Doing it twice does no harm. */
export async function writeProof(
  repository: Repository,
  places: RunPlaces,
  state: RunState,
  assessment: Assessment,
): Promise<void> {
  const { worker, approval, subject, conversation } = state.start;
  const proof = buildProof(state.contract, assessment, {
    createdAt: new Date().toISOString(),
    approval,
    acceptance: state.acceptance ?? null,
    // A command may name things on the user's machine, and a proof is made to be shared.
    agent: conversation ? "conversation" : worker && (worker.kind === "cli" ? worker.name : "command"),
    turns: state.turns,
    // A proof states facts, and has no way to mark an estimate.
    costUsd: state.costUnknown || state.costIsEstimate ? null : state.spentUsd,
  });
  writeAtomic(proofPath(places, state.start.plan && state.current), proofText(proof));
  // A check of a commit that a run made must not replace the run's proof, which holds the issue.
  const earlier = subject && (await storedProofText(repository, proof.commit));
  if (!earlier || isOfCheck(objectOf(parseJson(earlier)))) await storeProof(repository, proof);
}
