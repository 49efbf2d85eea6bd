import { digestOf } from "../core/contract/digest.ts";
import type { Finding } from "../core/findings/finding.ts";
import type { Advice } from "../core/locale.ts";
import { git } from "../system/git/git.ts";
import { findRevision, isAncestor, type Repository } from "../system/git/repository.ts";
import { digestOfProof, isOfCheck, type Proof } from "./proof-file.ts";
import { verifyMessages } from "./words/verify.ts";

export const CONTRACT_TRAILER = "Donewhen-Contract";

export const fault = (rule: string, advice: Advice): Finding => ({ rule, severity: "violation", ...advice });

/** What can be found wrong with a proof before anything is run. */
export async function faultsOfRecord(
  repository: Repository,
  proof: Proof,
  askedCommit: string | undefined,
): Promise<Finding[]> {
  const words = verifyMessages[repository.lang];
  const { commit, contract } = proof;
  if (digestOf(contract) !== proof.contractDigest || contract.base !== proof.base)
    return [fault("contract-changed", words.contractChanged)];
  if (digestOfProof(proof) !== proof.digest) return [fault("proof-edited", words.proofEdited)];
  if (askedCommit !== undefined && askedCommit !== commit) return [fault("commit-changed", words.otherCommit(commit))];
  const revision = await findRevision(repository, commit);
  if (!revision || !(await findRevision(repository, contract.base)))
    return [fault("commit-missing", words.commitMissing(revision ? contract.base : commit))];
  if (revision.tree !== proof.tree || !(await isAncestor(repository, contract.base, commit)))
    return [fault("commit-changed", words.commitChanged)];
  // A run writes its contract's digest into the commit, where it cannot be changed without changing the commit.
  const message = isOfCheck(proof) ? undefined : await git(repository, ["cat-file", "commit", commit]);
  const isBound = message?.trimEnd().endsWith(`${CONTRACT_TRAILER}: ${proof.contractDigest}`) ?? true;
  return isBound ? [] : [fault("contract-changed", words.notThisContract)];
}
