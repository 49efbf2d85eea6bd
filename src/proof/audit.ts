import { digestOf } from "../core/contract/digest.ts";
import type { Finding } from "../core/findings/finding.ts";
import type { Advice } from "../core/locale.ts";
import { findRevision, isAncestor, messageOf, type Repository } from "../system/git/repository.ts";
import { digestOfProof, isOfCheck, type Proof } from "./proof-file.ts";
import { verifyMessages } from "./words/verify.ts";

export const CONTRACT_TRAILER = "Donewhen-Contract";

export function contractsNamedIn(message: string): string[] {
  return [...message.matchAll(new RegExp(`^${CONTRACT_TRAILER}: (\\S+)`, "gm"))].map(([, digest = ""]) => digest);
}

export const fault = (rule: string, advice: Advice): Finding => ({ rule, severity: "violation", ...advice });

/** What can be found wrong with a proof before anything is run. `at` is undefined for a commit that it is not of. */
export async function faultsOfRecord(
  repository: Repository,
  proof: Proof,
  at: { commit: string; base: string } | undefined,
): Promise<Finding[]> {
  const words = verifyMessages[repository.lang];
  const { contract } = proof;
  if (digestOf(contract) !== proof.contractDigest || contract.base !== proof.base)
    return [fault("contract-changed", words.contractChanged)];
  if (digestOfProof(proof) !== proof.digest) return [fault("proof-edited", words.proofEdited)];
  if (!at) return [fault("commit-changed", words.otherCommit(proof.commit))];
  const { commit, base } = at;
  const revision = await findRevision(repository, commit);
  if (!revision || !(await findRevision(repository, base)))
    return [fault("commit-missing", words.commitMissing(revision ? base : commit))];
  if (revision.tree !== proof.tree || !(await isAncestor(repository, base, commit)))
    return [fault("commit-changed", words.commitChanged)];
  // A run writes its contract's digest into the commit, where it cannot be changed without changing the commit.
  if (isOfCheck(proof) || commit !== proof.commit) return [];
  const isBound = contractsNamedIn(await messageOf(repository, commit)).at(-1) === proof.contractDigest;
  return isBound ? [] : [fault("contract-changed", words.notThisContract)];
}
