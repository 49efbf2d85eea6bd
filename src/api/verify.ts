import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Contract, contractDigest } from "../contract/contract.ts";
import { digestOf } from "../contract/digest.ts";
import { discard, newRunId, placesOf } from "../engine/places.ts";
import { coverageOf, emptyResult, type RunResult, signedOff } from "../engine/result.ts";
import { openWorkshop } from "../engine/session.ts";
import { InputError } from "../findings/errors.ts";
import type { Finding } from "../findings/finding.ts";
import { verifyMessages } from "../messages/verify.ts";
import type { Assessment } from "../proof/assessment.ts";
import { differences, faultsOfRecord } from "../proof/audit.ts";
import { measureBaseline } from "../proof/baseline.ts";
import { Bench } from "../proof/bench/bench.ts";
import { type Proof, withAcceptance } from "../proof/proof-file.ts";
import { Prover } from "../proof/prover.ts";
import { survey } from "../proof/survey.ts";
import { staysWithin } from "../system/files.ts";
import { git } from "../system/git/git.ts";
import type { Repository } from "../system/git/repository.ts";
import { type ConsentOptions, obtainApproval } from "./consent.ts";
import { type Context, inRepository } from "./context.ts";
import type { ContractOptions } from "./contract-input.ts";
import { departuresFromIssue } from "./expectation.ts";
import { limitsFrom } from "./limits.ts";
import { loadProof } from "./proof-source.ts";
import { settingsAt } from "./settings.ts";

export interface VerifyOptions extends ContractOptions, Pick<ConsentOptions, "yes"> {
  /** A proof file, or a commit. */
  proof: string;
  expect?: string;
  gateTimeout?: number;
  passEnv?: string[];
}

export type VerifyResult = RunResult & { contract: Contract };

/** The proof's contract with what this machine has of its hidden gates and carried files. */
function suppliedContract({ contract }: Proof, options: VerifyOptions, { root, lang }: Repository): Contract {
  const supplied = options.hiddenGate ?? [];
  const stranger = supplied.findIndex((command) => !contract.hiddenGates.includes(digestOf(command)));
  if (stranger >= 0) throw new InputError("not-in-proof", verifyMessages[lang].hiddenNotInProof(stranger + 1));
  return {
    ...contract,
    hiddenGates: contract.hiddenGates.flatMap(
      (digest) => supplied.find((command) => digestOf(command) === digest) ?? [],
    ),
    carry: contract.carry.filter((path) => existsSync(join(root, path)) && staysWithin(root, path)),
    // Anyone can write a proof, so it cannot name the credentials that it gets.
    passEnv: options.passEnv ?? [],
  };
}

async function repeat(
  proof: Proof,
  contract: Contract,
  timeoutS: number,
  repository: Repository,
  context: Context,
): Promise<Assessment | Finding[]> {
  const id = newRunId();
  const places = placesOf(repository, id);
  const logs = join(places.bench, "logs");
  mkdirSync(logs, { recursive: true, mode: 0o700 });
  try {
    const bench = new Bench(
      await openWorkshop(repository, contract, { runId: id, logs, timeoutS }, context),
      places.bench,
    );
    const base = { commit: contract.base, tree: await git(repository, ["rev-parse", `${contract.base}^{tree}`]) };
    const withheld = proof.contract.hiddenGates.length - contract.hiddenGates.length;
    const prover = new Prover(bench, {
      base,
      baseline: await measureBaseline(bench),
      frozenDigest: contractDigest(contract),
      withheld,
    });
    const { verdict, findings } = prover.footing();
    return verdict === "sound" ? await prover.prove({ commit: proof.commit, tree: proof.tree }) : findings;
  } finally {
    discard(repository, [places.bench]);
  }
}

/** What the proof states and no machine can repeat. */
function takenOnTrust({ contract, acceptance }: Proof, supplied: Contract, { lang }: Context): Finding[] {
  const words = verifyMessages[lang];
  const absent = contract.carry.filter((path) => !supplied.carry.includes(path));
  return [
    ...absent.map((path) => words.carryAbsent(path)),
    ...(contract.verifier ? [words.judgeNotRepeated(contract.verifier)] : []),
    ...(acceptance ? [words.acceptanceAsRecorded(acceptance.by)] : []),
  ].map((advice) => ({ rule: "not-checked", severity: "note", ...advice }));
}

/** Does the whole proof again from git, with no model. */
export function verify(options: VerifyOptions, context: Context): Promise<VerifyResult> {
  return inRepository(context, async (repository) => {
    const { proof, place, commit } = await loadProof(options.proof, repository, context);
    const answer = (outcome: RunResult["outcome"], findings: Finding[]): VerifyResult => ({
      ...emptyResult(outcome, proof.contract, findings),
      commit: proof.commit,
      proof: place,
      contract: proof.contract,
    });
    const faults = await faultsOfRecord(repository, proof, commit);
    if (faults.length === 0 && options.expect !== undefined) {
      faults.push(...(await departuresFromIssue(proof.contract, options.expect, options, repository, context)));
    }
    if (faults.length > 0) return answer("refused", faults);

    const contract = suppliedContract(proof, options, repository);
    const { setup } = await survey(repository, contract);
    await obtainApproval({ contract, setup, commit: proof.commit }, options, repository, context);
    const { gateTimeoutS } = limitsFrom(options, limitsFrom(await settingsAt(repository, contract.base)));
    const found = await repeat(proof, contract, gateTimeoutS, repository, context).catch((error) => {
      if (!context.signal?.aborted) throw error;
    });
    if (!found) return answer("interrupted", []);
    const notes = takenOnTrust(proof, contract, context);
    if (Array.isArray(found)) return answer("refused", [...found, ...notes]);
    if (found.findings.some(({ severity }) => severity === "violation"))
      return answer("refused", [...found.findings, ...notes]);
    const changed = differences(
      proof,
      found,
      contract.hiddenGates.length < proof.contract.hiddenGates.length,
      context.lang,
    );
    if (changed.length > 0) return answer("refused", [...changed, ...notes]);

    const findings = [...found.findings, ...proof.findings.filter(({ rule }) => rule === "judge")];
    return {
      ...answer(proof.outcome, [...(proof.acceptance ? signedOff(findings) : findings), ...notes]),
      acceptedBy: proof.acceptance?.by ?? null,
      ...coverageOf(withAcceptance(found, contract, proof.acceptance)),
    };
  });
}
