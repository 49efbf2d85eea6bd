// A report runs nothing, but it must not show as proven what `verify` would refuse before it ran anything.
import { existsSync } from "node:fs";
import { contractDigest } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { type Finding, isForReview, isViolation } from "../../core/findings/finding.ts";
import { statedCostOf } from "../../engine/core/budget.ts";
import { type ContractStanding, standingsOf } from "../../engine/results/standings.ts";
import { proofPath } from "../../engine/store/places.ts";
import { listRuns, type StoredRun } from "../../engine/store/runs.ts";
import { fault, faultsOfRecord } from "../../proof/audit.ts";
import { buildProof, type Proof } from "../../proof/proof-file.ts";
import { isCopyOf, storedProofs } from "../../proof/proof-store.ts";
import { verifyMessages } from "../../proof/words/verify.ts";
import type { Repository } from "../../system/git/repository.ts";
import { chainOf } from "./earlier-proofs.ts";
import { type LoadedProof, readProofFile } from "./find-proof.ts";

export interface AuditedRun {
  run: StoredRun;
  /** One for each contract. `proof` is there only if it is sound. */
  parts: { standing: ContractStanding; proof?: Proof; faults: Finding[] }[];
  findings: Finding[];
}

export interface AuditedProof {
  proof: Proof;
  /** For a plan, these include the proofs of its earlier tasks, oldest first. */
  proofs: Proof[];
  findings: Finding[];
}

const isMissingCommit = ({ rule }: Finding): boolean => rule === "commit-missing";

/** Anyone can work a digest out again, so the journal is asked what the proof should say. */
async function isAsRecorded(
  proof: Proof,
  { contract, assessment, acceptance }: ContractStanding,
  { state }: StoredRun,
  repository: Repository,
): Promise<boolean> {
  if (!assessment) return false;
  const { agent, turns, costUsd, createdAt } = proof;
  const story = { agent, turns, costUsd, createdAt, approval: state.start.approval, acceptance: acceptance ?? null };
  const recorded = buildProof(contract, assessment, story);
  const keys = [...Object.keys(assessment), "contractDigest", "outcome", "approval", "acceptance"] as (keyof Proof)[];
  if (keys.some((key) => digestOf([proof[key]]) !== digestOf([recorded[key]]))) return false;
  // A plan goes on counting after a task's proof is written, so its copy in git speaks for these.
  const copies = await storedProofs(repository, proof.commit);
  if (copies.some((stored) => isCopyOf(proof, stored))) return true;
  return state.start.plan ? copies.length === 0 : turns === state.turns && costUsd === statedCostOf(state);
}

export async function auditRun(run: StoredRun, repository: Repository): Promise<AuditedRun> {
  const words = verifyMessages[repository.lang];
  const audit = async (standing: ContractStanding, place: number): Promise<AuditedRun["parts"][number]> => {
    const { hasProof, commit } = standing;
    if (!hasProof || commit === null) return { standing, faults: [] };
    const file = proofPath(run.places, run.state, place);
    if (!existsSync(file)) return { standing, faults: [fault("proof-missing", words.fileGone(commit))] };
    const proof = readProofFile(file, file, repository.lang);
    const at = commit === proof.commit ? proof : undefined;
    // The commit may have been merged by squashing and then pruned. The journal still speaks for it.
    const faults = (await faultsOfRecord(repository, proof, at)).filter((one) => !isMissingCommit(one));
    if (faults.length === 0 && !(await isAsRecorded(proof, standing, run, repository)))
      faults.push(fault("proof-edited", words.notTheRuns));
    return { standing, faults, ...(faults.length === 0 && { proof }) };
  };
  const parts = [];
  for (const [place, standing] of standingsOf(run.state).entries()) parts.push(await audit(standing, place));
  return { run, parts, findings: parts.flatMap(({ faults }) => faults) };
}

/** A commit that a run made has that run's proof and no other, unless it is the one from before a sign-off. */
async function contradictsOwnRun(proof: Proof, repository: Repository): Promise<boolean> {
  for (const run of listRuns(repository).runs.filter(({ state }) => !state.start.subject)) {
    const standing = standingsOf(run.state).find(({ commit, hasProof }) => hasProof && commit === proof.commit);
    if (!standing || contractDigest(standing.contract) !== proof.contractDigest) continue;
    if (standing.acceptance && proof.outcome !== "proven") return false;
    return !(await isAsRecorded(proof, standing, run, repository));
  }
  return false;
}

function contradictsItself({ outcome, findings, acceptance }: Proof): boolean {
  return findings.some(isViolation) || (outcome === "proven" && !acceptance && findings.some(isForReview));
}

export async function auditProof(loaded: LoadedProof, repository: Repository): Promise<AuditedProof> {
  const chain = await chainOf(loaded, repository);
  // A proof file can be read in a clone that lacks its commits, and the report says so.
  const findings = chain.findings.map((one): Finding => (isMissingCommit(one) ? { ...one, severity: "note" } : one));
  const words = verifyMessages[repository.lang];
  const proofs = chain.links.map(({ proof }) => proof);
  for (const proof of proofs) {
    if (findings.some(isViolation)) break;
    if (contradictsItself(proof)) findings.push(fault("proof-edited", words.proofEdited));
    else if (await contradictsOwnRun(proof, repository)) findings.push(fault("proof-edited", words.notTheRuns));
  }
  return { proof: loaded.proof, proofs, findings };
}
