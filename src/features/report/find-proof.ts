import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { objectOf, parseJson } from "../../core/contract/json.ts";
import { InputError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { proofPath } from "../../engine/store/places.ts";
import { listRuns } from "../../engine/store/runs.ts";
import { proofsOfSameChange } from "../../proof/placement.ts";
import { type Proof, parseProof } from "../../proof/proof-file.ts";
import { proofRefspec, type StoredProof, storedProofs } from "../../proof/proof-store.ts";
import { verifyMessages } from "../../proof/words/verify.ts";
import { tryGit } from "../../system/git/git.ts";
import { findRevision, type Repository, remoteUrls } from "../../system/git/repository.ts";
import { decodeText, readTextFile } from "../../system/text-file.ts";

export interface LoadedProof {
  proof: Proof;
  /** The file or the git ref that the proof was read from. */
  place: string;
  /** It is set when the proof was looked up by a commit or a branch. */
  commit?: string;
}

/** A proof holds its issue, and each criterion three times. */
const LARGEST_PROOF_MIB = 32;
const FETCH_TIMEOUT_MS = 60_000;

/** A clone does not bring proofs with it, and one that was held for review may have been signed off since. */
async function findStored(
  repository: Repository,
  refspec: string,
  look: () => Promise<StoredProof[]>,
): Promise<StoredProof | undefined> {
  let [stored] = await look();
  const fetch = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--"];
  for (const remote of (await remoteUrls(repository)).keys()) {
    if (stored && objectOf(parseJson(stored.text)).outcome !== "needs-review") break;
    await tryGit(repository, [...fetch, remote, refspec], { timeoutMs: FETCH_TIMEOUT_MS });
    [stored] = await look();
  }
  return stored;
}

export async function proofOfCommit(commit: string, repository: Repository): Promise<LoadedProof | undefined> {
  const stored =
    (await findStored(repository, proofRefspec(commit), () => storedProofs(repository, commit))) ??
    (await findStored(repository, proofRefspec(), () => proofsOfSameChange(repository, commit)));
  if (!stored) return undefined;
  const [{ ref, text }, { lang }] = [stored, repository];
  const proof = parseProof(decodeText(Buffer.from(text), ref, lang, LARGEST_PROOF_MIB), ref, lang);
  return { proof, place: ref, commit };
}

export function readProofFile(path: string, name: string, lang: Locale): Proof {
  return parseProof(readTextFile(path, name, lang, LARGEST_PROOF_MIB), name, lang);
}

/** Such a proof has no ref, and is only with its run. */
function ofUncommittedWork(commit: string, repository: Repository): LoadedProof | undefined {
  const place = listRuns(repository)
    .runs.filter(({ state }) => state.start.judged?.uncommitted && state.head.commit === commit)
    .map(({ places, state }) => proofPath(places, state))
    .find(existsSync);
  return place === undefined ? undefined : { proof: readProofFile(place, place, repository.lang), place, commit };
}

/** A proof file, or a commit or branch that has a proof. */
export async function loadProof(given: string, repository: Repository, { cwd, lang }: Context): Promise<LoadedProof> {
  const words = verifyMessages[lang];
  const path = resolve(cwd, given);
  const revision = (await findRevision(repository, given)) ?? (await findRevision(repository, `origin/${given}`));
  if (existsSync(path) && (!revision || given.endsWith(".json"))) {
    return { proof: readProofFile(path, given, lang), place: path };
  }
  if (!revision) throw new InputError("no-proof", words.neitherFileNorCommit(given));
  const loaded = ofUncommittedWork(revision.commit, repository) ?? (await proofOfCommit(revision.commit, repository));
  if (!loaded) throw new InputError("no-proof", words.noProof(given, proofRefspec()));
  return loaded;
}
