import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../findings/errors.ts";
import { verifyMessages } from "../../messages/verify.ts";
import { type Proof, parseProof } from "../../proof/proof-file.ts";
import { proofRef, storedProofText } from "../../proof/proof-store.ts";
import { tryGit } from "../../system/git/git.ts";
import { findRevision, type Repository, remoteUrls } from "../../system/git/repository.ts";
import { decodeText, readTextFile } from "../../system/text-file.ts";
import type { Context } from "../context.ts";

export interface LoadedProof {
  proof: Proof;
  /** Its file, or its ref. */
  place: string;
  /** The commit that it was asked for by. */
  commit?: string;
}

/** A proof holds its issue, and each criterion three times. */
const LARGEST_PROOF_MIB = 32;
const FETCH_TIMEOUT_MS = 60_000;

/** A clone does not bring proofs with it, so the one that is wanted is fetched. */
async function fetchProofText(repository: Repository, commit: string): Promise<string | undefined> {
  const ref = proofRef(commit);
  for (const remote of (await remoteUrls(repository)).keys()) {
    const asked = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--", remote, `${ref}:${ref}`];
    if ((await tryGit(repository, asked, { timeoutMs: FETCH_TIMEOUT_MS })).ok)
      return storedProofText(repository, commit);
  }
  return undefined;
}

export async function proofOfCommit(commit: string, repository: Repository): Promise<Proof | undefined> {
  const text = (await storedProofText(repository, commit)) ?? (await fetchProofText(repository, commit));
  const [ref, { lang }] = [proofRef(commit), repository];
  return text === undefined
    ? undefined
    : parseProof(decodeText(Buffer.from(text), ref, lang, LARGEST_PROOF_MIB), ref, lang);
}

/** A proof file, or a commit or branch that has a proof. */
export async function loadProof(given: string, repository: Repository, { cwd, lang }: Context): Promise<LoadedProof> {
  const words = verifyMessages[lang];
  const path = resolve(cwd, given);
  const revision = (await findRevision(repository, given)) ?? (await findRevision(repository, `origin/${given}`));
  if (existsSync(path) && (!revision || given.endsWith(".json"))) {
    return { proof: parseProof(readTextFile(path, given, lang, LARGEST_PROOF_MIB), given, lang), place: path };
  }
  if (!revision) throw new InputError("no-proof", words.neitherFileNorCommit(given));
  const { commit } = revision;
  const proof = await proofOfCommit(commit, repository);
  if (!proof) throw new InputError("no-proof", words.noProof(given, proofRef(commit)));
  return { proof, place: proofRef(commit), commit };
}
