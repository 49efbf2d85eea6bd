// A commit that was reworded, signed or signed off has a new id, and so has every commit after it. Its proof is known by
// the trees, and `verify` then repeats it on the commits that are there.
import { objectOf, parseJson, textOf } from "../core/contract/json.ts";
import { findRevision, isAncestor, lineOf, messageOf, type Repository } from "../system/git/repository.ts";
import { contractsNamedIn } from "./audit.ts";
import { isOfCheck, type Proof, proofSchema } from "./proof-file.ts";
import { allProofTexts, type StoredProof, storedProofs } from "./proof-store.ts";

/** The commits that stand for those which a proof names. */
export interface Placement {
  commit: string;
  base: string;
  /** Where the branch starts: the base, or for a task of a plan, its first task's. */
  since: string;
}

const MOST_COMMITS_BACK = 1000;

export function placementNamedIn({ commit, base, contract }: Proof): Placement {
  return { commit, base, since: contract.task?.since ?? base };
}

/** `named` itself if `from` comes after it, or else the nearest commit at or before `from` that has its tree. */
async function counterpartOf(repository: Repository, named: string, from: string): Promise<string | undefined> {
  if (await isAncestor(repository, named, from)) return named;
  const tree = (await findRevision(repository, named))?.tree;
  return (await lineOf(repository, from, MOST_COMMITS_BACK)).find((one) => one.tree === tree)?.commit;
}

/** Undefined unless the commit makes the change that the proof is of. */
export async function placementAt(
  repository: Repository,
  proof: Proof,
  commit: string,
): Promise<Placement | undefined> {
  const named = placementNamedIn(proof);
  if (commit === named.commit) return named;
  const [own, parent] = await lineOf(repository, commit, 2);
  if (!parent || own?.tree !== proof.tree) return undefined;
  const isCheck = isOfCheck(proof);
  const digests = isCheck ? [] : contractsNamedIn(await messageOf(repository, commit));
  if (digests.length > 0 && !digests.includes(proof.contractDigest)) return undefined;
  // A clone never gets the commit that a reworded parent has replaced. A run's commit is the only one on its base.
  const isBaseHere = (await findRevision(repository, named.base)) !== undefined;
  const base = isBaseHere || isCheck ? await counterpartOf(repository, named.base, parent.commit) : parent.commit;
  if (!base || (!isCheck && base !== parent.commit)) return undefined;
  const since = named.since === named.base ? base : await counterpartOf(repository, named.since, base);
  return { commit, base, since: since ?? named.since };
}

/** The proofs of other commits that make the same change as this one. The first is the one that counts. */
export async function proofsOfSameChange(repository: Repository, commit: string): Promise<StoredProof[]> {
  const tree = (await findRevision(repository, commit))?.tree;
  const twins = new Set<string>();
  for await (const text of allProofTexts(repository)) {
    const proof = tree && text.includes(tree) ? objectOf(parseJson(text)) : undefined;
    if (proof && proof.tree === tree && /^[0-9a-f]{40,}$/.test(textOf(proof.commit))) twins.add(textOf(proof.commit));
  }
  const found: StoredProof[] = [];
  for (const stored of await storedProofs(repository, ...twins)) {
    const proof = proofSchema.safeParse(parseJson(stored.text)).data;
    if (proof && (await placementAt(repository, proof, commit))) found.push(stored);
  }
  return found;
}
