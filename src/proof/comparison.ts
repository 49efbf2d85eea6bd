// Holds a proof to what doing it again shows. It may claim less than that, since a later release sees more, but never more.

import { type Finding, isForReview, isOpenCriterion } from "../core/findings/finding.ts";
import type { Locale } from "../core/locale.ts";
import type { Assessment, CriterionRecord, GateRecord, GuardRecord } from "./assessment.ts";
import { fault } from "./audit.ts";
import { criterionRecord } from "./criteria/record.ts";
import { type Proof, reviewOf, withAcceptance } from "./proof-file.ts";
import { verifyMessages } from "./words/verify.ts";

/** Every proof lists these. A later guard is never added here, since the proofs before it lack it. */
const FIRST_GUARDS = `frozen could-fail green self-contained yardstick untouched-by-gate inline-examples tests-kept
  planned-tests tests-bite examples falsified test-aware whole scope stubs suppressions hidden-gates judge person`.split(
  /\s+/,
);

/** Every proof of version 2 lists these too. */
const SECOND_GUARDS = ["criteria", "swallowed", "fitted", "test-mode", "executed", "pinned"];

/** Their rules were others in version 1, so what such a proof says of them is no claim about today's. */
const REVISED_GUARDS = ["stubs", "test-aware"];

/** They cannot look where an earlier task's proof is missing, or where a probe upsets a test on this machine. */
const MAY_NOT_REPEAT = ["earlier-gates", "executed", "pinned"];

/** Without a hidden gate it is unknown whether the base was red, and so whether new tests were wanted. */
const NEED_HIDDEN_GATES = ["hidden-gates", "could-fail", "tests-bite", "examples", "falsified"];

export interface Comparison {
  /** Where the proof claims something that is not so. */
  faults: Finding[];
  /** Held for review by a guard that had not looked when the proof was written. Nobody has accepted these. */
  unseen: Finding[];
  /** The guards that the proof lists and this release does not have. */
  unknown: string[];
}

const visibleGates = ({ gates }: Assessment): GateRecord[] => gates.filter(({ hidden }) => !hidden);

/** What must come out the same on any machine. Times, logs, and which tests a platform skips, need not. */
function gateClaims(of: Assessment, proof: Proof): string {
  const claimed = visibleGates(proof);
  return visibleGates(of)
    .map(({ command, green, exitCode, status, value, target, tests }, at) => {
      const count = claimed[at]?.tests && tests && tests.passed + tests.failed + tests.skipped;
      return JSON.stringify({ command, green, exitCode, status, value, target, tests: count });
    })
    .join();
}

function baseClaims(of: Assessment): string {
  return visibleGates(of)
    .map(({ onBase }) => onBase?.green)
    .join();
}

function criteriaClaims(criteria: readonly CriterionRecord[]): string {
  return JSON.stringify(criteria.map(({ text, evidence, statement }) => [text, evidence, statement]));
}

/** Undefined for a guard that the proof has to list, and does not. */
function claimedStatus({ guards, version }: Proof, id: string): GuardRecord["status"] | undefined {
  const isOwed = FIRST_GUARDS.includes(id) || (version > 1 && SECOND_GUARDS.includes(id));
  const status = guards.find((guard) => guard.id === id)?.status;
  if (status === undefined) return isOwed ? undefined : "not-checked";
  return version === 1 && REVISED_GUARDS.includes(id) ? "not-checked" : status;
}

/** What was found for each criterion, but for those where the proof claims no check. */
function criteriaFound({ criteria, acceptance }: Proof, found: Assessment): CriterionRecord[] {
  return found.criteria.map((criterion, at) => {
    const claimed = criteria[at]?.evidence;
    const claimsNoCheck = claimed === null || (acceptance && claimed === reviewOf(acceptance));
    return claimsNoCheck ? criterionRecord(criterion.text, claimed ?? undefined) : criterion;
  });
}

/** Releases differ in which file they show for a test whose behaviour was changed. */
function isSame(one: Finding, { rule, file, about }: Finding): boolean {
  const isOfSameTest = rule === "behaviour-changed" && about !== undefined && one.about === about;
  return one.rule === rule && (one.file === file || isOfSameTest);
}

/** `withheld`: a hidden gate of the proof was not run again. */
export function compareClaims(proof: Proof, repeated: Assessment, withheld: boolean, lang: Locale): Comparison {
  const found = withAcceptance(repeated, proof.contract, proof.acceptance);
  const { checkThatSaw } = verifyMessages[lang];
  const differs = (what: string, claimed: unknown, actual: unknown): Finding[] =>
    claimed === actual
      ? []
      : [fault("result-changed", verifyMessages[lang].differs(what, String(claimed), String(actual)))];
  const isRepeated = ({ id, status }: GuardRecord): boolean =>
    id !== "judge" &&
    !(withheld && NEED_HIDDEN_GATES.includes(id)) &&
    !(MAY_NOT_REPEAT.includes(id) && status === "not-checked");
  // A proof that holds something for review claims less than a pass. The cause may be one machine's own ignore rules.
  const claimsLess = ({ id, status }: GuardRecord): boolean =>
    status === "passed" && claimedStatus(proof, id) === "review" && !FIRST_GUARDS.includes(id);
  const repeatable = found.guards.filter((guard) => isRepeated(guard) && !claimsLess(guard));
  const isUnclaimed = ({ id }: GuardRecord): boolean =>
    claimedStatus(proof, id) === "not-checked" && !(id === "criteria" && found.findings.some(isOpenCriterion));
  // Version 1 gave evidence by looser rules, so `verify` shows what it has found itself.
  const criteria = proof.version > 1 ? criteriaFound(proof, found) : proof.criteria;
  const isFlaky = proof.flaky.length + found.flaky.length > 0;
  const listed = proof.findings.filter(isForReview);
  const unlisted = found.findings.filter(isForReview).filter((finding) => !listed.some((one) => isSame(one, finding)));
  const seesMore = found.guards.some((guard) => guard.status === "review" && isUnclaimed(guard));
  return {
    faults: [
      ...differs("gates", gateClaims(proof, proof), gateClaims(found, proof)),
      ...(isFlaky ? [] : differs("onBase", baseClaims(proof), baseClaims(found))),
      ...repeatable.flatMap((guard) =>
        isUnclaimed(guard) ? [] : differs(checkThatSaw(guard.detail), claimedStatus(proof, guard.id), guard.status),
      ),
      ...differs("criteria", criteriaClaims(proof.criteria), criteriaClaims(criteria)),
      // Only a person's review can stand in for the exam that the contract asks for.
      ...(proof.contract.examiner && !proof.exam && listed.length === 0 ? differs("exam", "-", "owed") : []),
      ...differs("outcome", proof.outcome, listed.length > 0 && !proof.acceptance ? "needs-review" : "proven"),
      ...(seesMore ? [] : unlisted.flatMap(({ message }) => differs(checkThatSaw(message), "-", "review"))),
    ],
    unseen: seesMore ? unlisted : [],
    unknown: proof.guards.map(({ id }) => id).filter((id) => !found.guards.some((guard) => guard.id === id)),
  };
}
