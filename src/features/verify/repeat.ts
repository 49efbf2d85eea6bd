import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { criterionId } from "../../core/contract/claims.ts";
import { type Contract, isLeftToPerson } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { type Finding, isViolation, OPEN_CRITERION } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { Context } from "../../engine/context.ts";
import type { Limits } from "../../engine/core/events.ts";
import { oneForEachCause } from "../../engine/results/causes.ts";
import { signedOff, stillTrue } from "../../engine/results/standings.ts";
import { openGateContext } from "../../engine/session.ts";
import { discard, newRunId, placesOf } from "../../engine/store/places.ts";
import type { Assessment } from "../../proof/assessment.ts";
import { measureBaseline } from "../../proof/baseline.ts";
import { compareClaims } from "../../proof/comparison.ts";
import { GateRunner } from "../../proof/gates/gate-runner.ts";
import { withExam } from "../../proof/guards/exam.ts";
import { isOfCheck, type Proof, withAcceptance } from "../../proof/proof-file.ts";
import { Prover } from "../../proof/prover.ts";
import { verifyMessages } from "../../proof/words/verify.ts";
import { remove } from "../../system/files.ts";
import { git } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { note } from "../../system/ledger.ts";

/** A proof, and its contract as this machine can run it. */
export interface Supplied {
  proof: Proof;
  /** The proof's own, or one that makes the same change. */
  commit: string;
  contract: Contract;
  /** The proofs before it on its plan's branch. Undefined where there are some, and they were not given. */
  earlier: Proof[] | undefined;
}

/** Judges the commit anew. If its base is vacuous or broken, there are only findings and no assessment. */
async function proveAgain(
  { proof, commit, contract, earlier }: Supplied,
  gateRunner: GateRunner,
): Promise<Assessment | Finding[]> {
  const tree = await git(gateRunner.gateContext.repository, ["rev-parse", `${contract.base}^{tree}`]);
  const prover = new Prover(gateRunner, {
    base: { commit: contract.base, tree },
    baseline: await measureBaseline(gateRunner),
    digests: { frozen: proof.contractDigest, now: digestOf(proof.contract) },
    withheld: proof.contract.hiddenGates.length - contract.hiddenGates.length,
    earlier,
    isOfCheck: isOfCheck(proof),
    owesClaims: proof.version > 1,
  });
  const { verdict, findings } = prover.baseVerdict();
  if (verdict !== "sound") return findings;
  const revision = { commit, tree: proof.tree };
  const found = await prover.prove(revision, { claims: proof.claims });
  if (!proof.exam || found.findings.some(isViolation)) return found;
  return withExam(found, proof.exam, await prover.evidenceOf(revision));
}

/** What the proof states and this machine cannot repeat. */
function takenOnTrust(
  { proof, contract: supplied }: Supplied,
  unknownGuards: string[],
  { lang }: Repository,
): Finding[] {
  const words = verifyMessages[lang];
  const { contract, acceptance, tool } = proof;
  const absent = contract.carry.filter((path) => !supplied.carry.includes(path));
  return [
    ...absent.map((path) => words.carryAbsent(path)),
    ...(contract.verifier ? [words.judgeNotRepeated(contract.verifier)] : []),
    ...(contract.secrets ?? []).map(({ name }) => words.secretNotRead(name)),
    ...(acceptance ? [words.acceptanceAsRecorded(acceptance.by)] : []),
    ...(unknownGuards.length > 0 ? [words.unknownGuards(oneLine(firstOf(unknownGuards)), oneLine(tool, 40))] : []),
  ].map((advice) => ({ rule: "not-checked", severity: "note", ...advice }));
}

/** A proof of version 1 owes no claims, so its open criteria are only listed. */
function openUnderVersion1({ version, contract }: Proof, { criteria }: Assessment, { lang }: Repository): Finding[] {
  return criteria.flatMap(({ text, evidence }, index): Finding[] => {
    if (version > 1 || evidence !== null || isLeftToPerson(contract, text)) return [];
    const advice = verifyMessages[lang].openInOldProof(criterionId(index), oneLine(text));
    return [{ rule: OPEN_CRITERION, severity: "note", ...advice }];
  });
}

/** What doing one proof again shows. `assessment` is there when it holds. */
async function repeat(
  part: Supplied,
  gateRunner: GateRunner,
): Promise<{ findings: Finding[]; assessment?: Assessment }> {
  const { proof, contract } = part;
  const { repository } = gateRunner.gateContext;
  const refused = (findings: Finding[]): { findings: Finding[] } => ({
    findings: [...oneForEachCause(findings), ...takenOnTrust(part, [], repository)],
  });
  const found = await proveAgain(part, gateRunner);
  if (Array.isArray(found)) return refused(found);
  if (found.findings.some(isViolation)) return refused(found.findings);
  const withheld = contract.hiddenGates.length < proof.contract.hiddenGates.length;
  const { faults, unseen, unknown } = compareClaims(proof, found, withheld, repository.lang);
  if (faults.length > 0) return refused(faults);
  const isUnrepeated = (rule: string): boolean =>
    rule === "judge" || rule === "subagent" || (rule === "earlier-gate-red" && !part.earlier);
  const seen = oneForEachCause([
    ...found.findings.filter((finding) => !unseen.includes(finding)),
    ...proof.findings.filter(({ rule }) => isUnrepeated(rule)),
  ]);
  return {
    findings: [
      ...oneForEachCause(unseen),
      ...(proof.acceptance ? stillTrue(signedOff(seen)) : seen),
      ...openUnderVersion1(proof, found, repository),
      ...takenOnTrust(part, unknown, repository),
    ],
    assessment: withAcceptance(found, contract, proof.acceptance),
  };
}

/** Repeats each proof, oldest first, up to one that does not hold. `assessments` is there when all do. */
export async function repeatAll(
  parts: readonly Supplied[],
  limits: Limits,
  repository: Repository,
  context: Context,
): Promise<{ findings: Finding[]; assessments?: Assessment[] }> {
  const runId = newRunId();
  const folder = placesOf(repository, runId).cleanCheckout;
  note("path", folder);
  const logs = join(folder, "logs");
  const openGateRunner = async (contract: Contract): Promise<GateRunner> => {
    remove(folder);
    mkdirSync(logs, { recursive: true, mode: 0o700 });
    return new GateRunner(await openGateContext(repository, contract, { runId, logs, limits }, context), folder);
  };
  const [findings, assessments]: [Finding[], Assessment[]] = [[], []];
  try {
    for (const part of parts) {
      const found = await repeat(part, await openGateRunner(part.contract));
      if (!found.assessment) return found;
      findings.push(...found.findings);
      assessments.push(found.assessment);
    }
    return { findings, assessments };
  } finally {
    discard(repository, [folder]);
  }
}
