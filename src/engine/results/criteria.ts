import { criterionId } from "../../core/contract/claims.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { isOpenCriterion, isViolation } from "../../core/findings/finding.ts";
import { LOCALES } from "../../core/locale.ts";
import type { Assessment } from "../../proof/assessment.ts";
import { describeTest } from "../../proof/criteria/record.ts";
import { criteriaWords } from "../../proof/guards/words/criteria.ts";

/** One contract, and what was found out about its work, if anything was. */
export interface Assessed {
  contract: Pick<Contract, "criteria" | "task"> & Partial<Pick<Contract, "hiddenGates" | "examiner">>;
  assessment?: Assessment | undefined;
}

export interface CriterionResult {
  id: string;
  /** In a plan, each task numbers its own criteria. */
  task?: string;
  text: string;
  evidence: string | null;
  /** `unchecked`: the work did not get that far, or its proof is of version 1, whose evidence met weaker rules. */
  status: "proven" | "open" | "unchecked";
  /** Why it is open. */
  why?: string;
}

export interface CriteriaResult {
  /** How many have evidence. */
  checked: number;
  total: number;
  items: CriterionResult[];
}

export type GreenTest = NonNullable<Assessment["turnedGreen"]>[number] & Pick<CriterionResult, "task">;

const MOST_GREEN_TESTS = 50;

/** The finding of an open criterion quotes it, in the language of its run, and then says why. */
function whyOpen(id: string, text: string, { findings }: Assessment): string | undefined {
  const openings = LOCALES.map((lang) => criteriaWords[lang].open(id, text, ""));
  return findings
    .filter(isOpenCriterion)
    .flatMap(({ message }) =>
      openings.flatMap((start) => (message.startsWith(start) ? message.slice(start.length) : [])),
    )[0];
}

function itemsOf({ contract: { criteria, task }, assessment }: Assessed): CriterionResult[] {
  // A judge's veto comes after the criteria were weighed, and nothing is evidence for work that is refused.
  const green = assessment?.findings.some(isViolation) ? undefined : assessment;
  const wasChecked = green?.guards.some(({ id }) => id === "criteria");
  return criteria.map((text, at) => {
    const own = green?.criteria[at]?.evidence ?? null;
    const further = green?.exam?.tests.filter(
      (test) => test.status === "passed" && test.criteria.includes(criterionId(at)),
    );
    const evidence = own && [own, ...(further ?? []).map(({ name }) => `exam test "${name}"`)].join("; ");
    const status = wasChecked ? (evidence === null ? "open" : "proven") : "unchecked";
    const why = green && status === "open" && whyOpen(criterionId(at), text, green);
    return { id: criterionId(at), ...(task && { task: task.id }), text, evidence, status, ...(why && { why }) };
  });
}

export function criteriaOf(parts: readonly Assessed[]): CriteriaResult {
  const items = parts.flatMap(itemsOf);
  return { checked: items.filter(({ evidence }) => evidence !== null).length, total: items.length, items };
}

/** The tests that a person could pair with the open criteria. Where tests were claimed, the pairing has been done. */
export function turnedGreenOf(parts: readonly Assessed[]): GreenTest[] {
  return parts.flatMap((part) => {
    const { claims = {}, turnedGreen = [] } = part.assessment ?? {};
    const items = itemsOf(part);
    const open = items.find(({ status }) => status === "open");
    if (!open || Object.values(claims).some(({ tests }) => tests?.length)) return [];
    const unpaired = turnedGreen.filter(
      (test) => !items.some(({ evidence }) => evidence?.includes(describeTest(test))),
    );
    return unpaired.slice(0, MOST_GREEN_TESTS).map((test) => ({ ...test, ...(open.task && { task: open.task }) }));
  });
}
