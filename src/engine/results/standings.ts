import type { Contract } from "../../core/contract/contract.ts";
import { type Finding, isOpenCriterion } from "../../core/findings/finding.ts";
import type { Assessment } from "../../proof/assessment.ts";
import { type Acceptance, withAcceptance } from "../../proof/proof-file.ts";
import type { Outcome } from "../core/events.ts";
import { findingsOf, leavesProof, type RunState } from "../core/state.ts";
import { type ExplainedFinding, endOfMessage, withAgentReasons } from "./agent-reasons.ts";
import { oneForEachCause } from "./causes.ts";

/** Where one contract of a run stands. */
export interface ContractStanding {
  contract: Contract;
  /** Undefined while it is under way, or when it was never reached. */
  outcome: Outcome | undefined;
  /** Null for a task that was never reached. */
  commit: string | null;
  hasProof: boolean;
  assessment: Assessment | undefined;
  acceptance: Acceptance | undefined;
  findings: ExplainedFinding[];
  lastMessage?: string;
  setAsideOn: string | null;
}

export function signedOff(findings: Finding[]): Finding[] {
  return findings.map(({ fix: _, ...finding }) => ({ ...finding, severity: "note" }));
}

/** Of findings that were signed off. A criterion that was open has the review as its evidence now. */
export function stillTrue(findings: Finding[]): Finding[] {
  return findings.filter((finding) => !isOpenCriterion(finding));
}

/** One for each of the run's contracts, in their order. */
export function standingsOf(state: RunState): ContractStanding[] {
  const { start, past, current, halt, ending, head } = state;
  const atHand = {
    ...state,
    outcome: (halt ?? ending)?.outcome,
    revision: head,
    findings: findingsOf(state),
    setAsideOn: null,
  };
  return start.contracts.map((frozen, place): ContractStanding => {
    const reached = past[place] ?? (place === current ? atHand : undefined);
    const { contract = frozen.contract, outcome, assessment, acceptance, lastMessage } = reached ?? {};
    const findings = oneForEachCause(withAgentReasons(reached?.findings ?? [], lastMessage));
    const hasProof = leavesProof(outcome);
    return {
      contract,
      outcome,
      commit: reached?.revision.commit ?? null,
      hasProof,
      assessment:
        assessment &&
        withAcceptance({ ...assessment, ...(hasProof && reached?.revision) }, contract, acceptance ?? null),
      acceptance,
      findings: acceptance ? signedOff(findings) : findings,
      lastMessage: lastMessage && endOfMessage(lastMessage),
      setAsideOn: reached?.setAsideOn ?? null,
    };
  });
}
