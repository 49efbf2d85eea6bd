// Each proof has a ref of its own that never moves, so no push of one needs force, whichever clone wrote it.
// The ref names a commit, as git's own refs/notes/ do, which hosts take. The first release stored bare blobs.
import { digestOf } from "../core/contract/digest.ts";
import { objectOf, parseJson } from "../core/contract/json.ts";
import { askGit, type GitPlace, git, tryGit } from "../system/git/git.ts";
import { identityNamed } from "../system/git/repository.ts";
import { readBlob, readObjects, writeBlob } from "../system/git/trees.ts";
import { isOfCheck, type Proof, proofText } from "./proof-file.ts";

export interface StoredProof {
  ref: string;
  text: string;
}

const FOLDER = "refs/donewhen/proofs/";
const FILE = "proof.json";
/** The same proof makes the same commit on every machine, and `git log --all` lists it after all real history. */
const LONG_AGO = "@0 +0000";

/** It matches every proof of the commit, in either form. With no commit, it matches every proof. */
export function proofRefspec(commit = ""): string {
  return `${FOLDER}${commit}*:${FOLDER}${commit}*`;
}

async function listRefs(place: GitPlace, commit = ""): Promise<{ ref: string; oid: string; isBlob: boolean }[]> {
  const format = "--format=%(refname) %(objectname) %(objecttype)";
  const rows = (await askGit(place, ["for-each-ref", format, `${FOLDER}${commit}*`]))?.split("\n") ?? [];
  return rows.filter(Boolean).map((row) => {
    const [ref = "", oid = "", type] = row.split(" ");
    return { ref, oid, isBlob: type === "blob" };
  });
}

/** The commit has no parent, so pushing a proof publishes none of the work. */
async function storeBlob(place: GitPlace, commit: string, blob: string): Promise<string> {
  const tree = await git(place, ["mktree"], { input: `100644 blob ${blob}\t${FILE}\n` });
  const env = { ...identityNamed(), GIT_AUTHOR_DATE: LONG_AGO, GIT_COMMITTER_DATE: LONG_AGO };
  const holder = await git(place, ["commit-tree", "--no-gpg-sign", tree], { input: `Proof of ${commit}\n`, env });
  const ref = `${FOLDER}${commit}-${holder.slice(0, 12)}`;
  await git(place, ["update-ref", ref, holder]);
  return ref;
}

/** A blob that a remote refuses, or holds another of, would make every push of all proofs fail. */
async function convertBlobs(place: GitPlace): Promise<void> {
  for (const { ref, oid } of (await listRefs(place)).filter(({ isBlob }) => isBlob)) {
    await storeBlob(place, ref.slice(FOLDER.length), oid);
    // Another job may have just removed it.
    await tryGit(place, ["update-ref", "-d", ref, oid]);
  }
}

export function isCopyOf(proof: Proof, { text }: StoredProof): boolean {
  return digestOf(objectOf(parseJson(text))) === digestOf(proof);
}

/** Returns its ref. Doing it twice does no harm. */
export async function storeProof(place: GitPlace, proof: Proof): Promise<string> {
  await convertBlobs(place);
  const copy = (await storedProofs(place, proof.commit)).find((stored) => isCopyOf(proof, stored));
  return copy?.ref ?? storeBlob(place, proof.commit, await writeBlob(place, proofText(proof)));
}

/** A run's proof holds the issue, so it outranks a check's. Its sign-off comes after it, whatever the clocks say. */
function rankOf(text: string): string {
  const proof = objectOf(parseJson(text));
  const kind = isOfCheck(proof) ? 1 : proof.acceptance ? 3 : 2;
  return typeof proof.createdAt === "string" ? `${kind} ${proof.createdAt}` : "0";
}

const blobOf = ({ oid, isBlob }: { oid: string; isBlob: boolean }): string => (isBlob ? oid : `${oid}:${FILE}`);

export async function* allProofTexts(place: GitPlace): AsyncGenerator<string> {
  for await (const [, bytes] of readObjects(place, (await listRefs(place)).map(blobOf))) yield bytes.toString();
}

export async function deleteProofs(place: GitPlace, commit: string): Promise<void> {
  for (const { ref, oid } of await listRefs(place, commit)) await git(place, ["update-ref", "-d", ref, oid]);
}

/** Every proof of the commits that this repository has. The first is the one that counts. */
export async function storedProofs(place: GitPlace, ...commits: string[]): Promise<StoredProof[]> {
  const found: (StoredProof & { rank: string })[] = [];
  for (const { ref, ...object } of (await Promise.all(commits.map((commit) => listRefs(place, commit)))).flat()) {
    const text = await readBlob(place, blobOf(object));
    if (text !== undefined) found.push({ ref, text, rank: rankOf(text) });
  }
  return found.sort((a, b) => (a.rank < b.rank ? 1 : -1));
}
