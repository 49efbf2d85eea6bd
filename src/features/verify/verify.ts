import { existsSync } from "node:fs";
import { join } from "node:path";
import { obtainApproval } from "../../commands/consent.ts";
import { limitsFrom } from "../../commands/limits.ts";
import { sandboxFrom, warnWithoutSandbox } from "../../commands/sandbox.ts";
import { settingsAt } from "../../commands/settings/settings.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { InputError } from "../../core/findings/errors.ts";
import { type Finding, isForReview, isViolation } from "../../core/findings/finding.ts";
import { type Context, inRepository } from "../../engine/context.ts";
import { withSource } from "../../engine/results/changed-code.ts";
import { coverageOf, emptyResult, type RunResult } from "../../engine/results/result.ts";
import { mechanismFor } from "../../engine/sandbox.ts";
import { analyseBase } from "../../proof/base-analysis.ts";
import { verifyMessages } from "../../proof/words/verify.ts";
import { staysWithin } from "../../system/files.ts";
import type { Repository } from "../../system/git/repository.ts";
import { chainOf, loadProof, type PlacedProof } from "../report/index.ts";
import { mergedPartOf } from "../run/index.ts";
import { departuresFrom } from "./expectation.ts";
import type { VerifyOptions } from "./options.ts";
import { repeatAll, type Supplied } from "./repeat.ts";

export type VerifyResult = RunResult & { contract: Contract };

/** The proof's contract, on the commits that are there. */
function placedContract({ proof: { contract }, at: { base, since } }: PlacedProof): Contract {
  return { ...contract, base, ...(contract.task && { task: { ...contract.task, since } }) };
}

/** The contract with what this machine has of its hidden gates and carried files. */
function suppliedContract(contract: Contract, options: VerifyOptions, { root, lang }: Repository): Contract {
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

/** Does the whole proof again from git, with no model. For a plan's commit, that of every task up to it. */
export function verify(options: VerifyOptions, context: Context): Promise<VerifyResult> {
  return inRepository(context, async (repository) => {
    const loaded = await loadProof(options.proof, repository, context);
    const { proof, place } = loaded;
    const chain = await chainOf(loaded, repository);
    const proofs = chain.links.map((link) => link.proof);
    const [first, ...rest] = chain.links;
    const commit = loaded.commit ?? proof.commit;
    const proven = proofs.map(({ contract }) => contract);
    const answer = (outcome: RunResult["outcome"], findings: Finding[]): VerifyResult => ({
      ...emptyResult(outcome, proof.contract.title, proven, findings),
      commit,
      proof: place,
      contract: proof.contract,
    });
    const known = [...chain.findings];
    if (!known.some(isViolation) && options.expect !== undefined) {
      const contracts = [placedContract(first), ...rest.map(placedContract)] as const;
      known.push(...(await departuresFrom(options.expect, contracts, options, repository, context)));
    }
    if (known.some(isViolation)) return answer("refused", known.filter(isViolation));

    const isAlone = loaded.commit === undefined && (proof.contract.task?.since ?? proof.base) !== proof.base;
    const supplied = (link: PlacedProof): Supplied => ({
      proof: link.proof,
      commit: link.at.commit,
      contract: suppliedContract(placedContract(link), options, repository),
      earlier: isAlone ? undefined : proofs.slice(0, proofs.indexOf(link.proof)),
    });
    const parts = [supplied(first), ...rest.map(supplied)] as const;
    const setup = [];
    for (const { contract } of parts) setup.push(...(await analyseBase(repository, contract)).setup);
    const plan = rest.length > 0 ? { title: proof.contract.issue?.name ?? "", parts } : undefined;
    // A proof chooses its own base, so only settings that have been merged may open the sandbox.
    const merged = await mergedPartOf(first.at.base, repository);
    const sandbox = sandboxFrom(options, merged ? await settingsAt(repository, merged) : {}, repository, context);
    await warnWithoutSandbox(sandbox, context);
    await obtainApproval({ contract: parts[0].contract, plan, setup, sandbox, commit }, options, repository, context);
    const limits = { ...limitsFrom(options, limitsFrom(await settingsAt(repository, first.at.base))), sandbox };
    const found = await repeatAll(parts, limits, repository, context).catch((error) => {
      if (!context.signal?.aborted) throw error;
    });
    if (!found) return answer("interrupted", []);
    const { findings, assessments } = found;
    const confined = { sandbox: await mechanismFor(sandbox, context.env) };
    if (!assessments) return { ...answer("refused", findings), ...confined };
    const isHeld = [...known, ...findings].some(isForReview) || proofs.some(({ outcome }) => outcome !== "proven");
    const result = {
      ...answer(isHeld ? "needs-review" : "proven", [...known, ...findings]),
      ...confined,
      acceptedBy: (!isHeld && proofs.findLast(({ acceptance }) => acceptance)?.acceptance?.by) || null,
      ...coverageOf(proven.map((contract, at) => ({ contract, assessment: assessments[at] }))),
    };
    return withSource(result, parts[0].contract, repository);
  });
}
