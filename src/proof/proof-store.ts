import { askGit, type GitPlace, git } from "../system/git/git.ts";
import { writeBlob } from "../system/git/trees.ts";
import { type Proof, proofText } from "./proof-file.ts";

export const proofRef = (commit: string): string => `refs/donewhen/proofs/${commit}`;

/** The ref points at the file's blob, so `git show` prints it and `git log --all` stays as it was. */
export async function storeProof(place: GitPlace, proof: Proof): Promise<void> {
  await git(place, ["update-ref", proofRef(proof.commit), await writeBlob(place, proofText(proof))]);
}

export function storedProofText(place: GitPlace, commit: string): Promise<string | undefined> {
  return askGit(place, ["cat-file", "blob", proofRef(commit)]);
}
