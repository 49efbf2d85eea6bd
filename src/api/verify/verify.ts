import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Contract, contractDigest } from "../../contract/contract.ts";
import { digestOf } from "../../contract/digest.ts";
import type { Limits } from "../../engine/core/events.ts";
import { discard, newRunId, placesOf } from "../../engine/places.ts";
import { coverageOf, emptyResult, type RunResult } from "../../engine/result.ts";
import { openWorkshop } from "../../engine/session.ts";
import { signedOff } from "../../engine/standings.ts";
import { InputError } from "../../findings/errors.ts";
import { type Finding, isViolation } from "../../findings/finding.ts";
import { verifyMessages } from "../../messages/verify.ts";
import type { Assessment } from "../../proof/assessment.ts";
import { differences } from "../../proof/audit.ts";
import { measureBaseline } from "../../proof/baseline.ts";
import { Bench } from "../../proof/bench/bench.ts";
import { type Proof, withAcceptance } from "../../proof/proof-file.ts";
import { Prover } from "../../proof/prover.ts";
import { survey } from "../../proof/survey.ts";
import { staysWithin } from "../../system/files.ts";
import { git } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { type ConsentOptions, obtainApproval } from "../consent.ts";
import { type Context, inRepository } from "../context.ts";
import { limitsFrom } from "../limits.ts";
import type { ContractOptions } from "../run/contract-input.ts";
import { settingsAt } from "../settings/settings.ts";
import { chainOf } from "./chain.ts";
import { departuresFrom } from "./expectation.ts";
import { loadProof } from "./source.ts";

export interface VerifyOptions extends Omit<ContractOptions, "carry">, Pick<ConsentOptions, "yes"> {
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
    secrets: undefined,
  };
}

async function repeat(
  proof: Proof,
  contract: Contract,
  limits: Limits,
  repository: Repository,
  context: Context,
): Promise<Assessment | Finding[]> {
  const id = newRunId();
  const places = placesOf(repository, id);
  const logs = join(places.bench, "logs");
  mkdirSync(logs, { recursive: true, mode: 0o700 });
  try {
    const bench = new Bench(
      await openWorkshop(repository, contract, { runId: id, logs, limits }, context),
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
    ...(contract.secrets ?? []).map(({ name }) => words.secretNotRead(name)),
    ...(acceptance ? [words.acceptanceAsRecorded(acceptance.by)] : []),
  ].map((advice) => ({ rule: "not-checked", severity: "note", ...advice }));
}

/** What doing one proof again shows. `assessment` is there when it holds. */
async function recheck(
  proof: Proof,
  contract: Contract,
  limits: Limits,
  repository: Repository,
  context: Context,
): Promise<{ findings: Finding[]; assessment?: Assessment }> {
  const found = await repeat(proof, contract, limits, repository, context);
  const notes = takenOnTrust(proof, contract, context);
  if (Array.isArray(found)) return { findings: [...found, ...notes] };
  if (found.findings.some(isViolation)) return { findings: [...found.findings, ...notes] };
  const changed = differences(
    proof,
    found,
    contract.hiddenGates.length < proof.contract.hiddenGates.length,
    context.lang,
  );
  if (changed.length > 0) return { findings: [...changed, ...notes] };
  const findings = [...found.findings, ...proof.findings.filter(({ rule }) => rule === "judge" || rule === "subagent")];
  return {
    findings: [...(proof.acceptance ? signedOff(findings) : findings), ...notes],
    assessment: withAcceptance(found, contract, proof.acceptance),
  };
}

/** Does the whole proof again from git, with no model. For a plan's commit, that of every task up to it. */
export function verify(options: VerifyOptions, context: Context): Promise<VerifyResult> {
  return inRepository(context, async (repository) => {
    const loaded = await loadProof(options.proof, repository, context);
    const { proof, place } = loaded;
    const chain = await chainOf(loaded, repository);
    const { proofs } = chain;
    const [first, ...rest] = proofs;
    const work = { title: proof.contract.title, criteria: proofs.flatMap(({ contract }) => contract.criteria) };
    const answer = (outcome: RunResult["outcome"], findings: Finding[]): VerifyResult => ({
      ...emptyResult(outcome, work, findings),
      commit: proof.commit,
      proof: place,
      contract: proof.contract,
    });
    const faults = chain.findings.filter(isViolation);
    if (faults.length === 0 && options.expect !== undefined) {
      const contracts = [first.contract, ...rest.map(({ contract }) => contract)] as const;
      faults.push(...(await departuresFrom(options.expect, contracts, options, repository, context)));
    }
    if (faults.length > 0) return answer("refused", faults);

    const supplied = (one: Proof): { proof: Proof; contract: Contract } => ({
      proof: one,
      contract: suppliedContract(one, options, repository),
    });
    const parts = [supplied(first), ...rest.map(supplied)] as const;
    const setup = [];
    for (const { contract } of parts) setup.push(...(await survey(repository, contract)).setup);
    const plan = rest.length > 0 ? { title: proof.contract.issue?.name ?? "", parts } : undefined;
    await obtainApproval(
      { contract: parts[0].contract, plan, setup, commit: proof.commit },
      options,
      repository,
      context,
    );
    const limits = limitsFrom(options, limitsFrom(await settingsAt(repository, first.contract.base)));
    const [findings, assessments]: [Finding[], Assessment[]] = [chain.findings, []];
    for (const part of parts) {
      const found = await recheck(part.proof, part.contract, limits, repository, context).catch((error) => {
        if (!context.signal?.aborted) throw error;
      });
      if (!found) return answer("interrupted", []);
      if (!found.assessment) return answer("refused", found.findings);
      findings.push(...found.findings);
      assessments.push(found.assessment);
    }
    return {
      ...answer(proofs.every(({ outcome }) => outcome === "proven") ? "proven" : "needs-review", findings),
      acceptedBy: proofs.findLast(({ acceptance }) => acceptance)?.acceptance?.by ?? null,
      ...coverageOf(assessments, work.criteria.length),
    };
  });
}
