import type { Finding } from "../findings/finding.ts";
import type { Assessment } from "../proof/assessment.ts";
import { withAcceptance } from "../proof/proof-file.ts";
import type { Outcome, Reason } from "./core/events.ts";
import { costOf, findingsOf, type RunState } from "./core/state.ts";
import { logFolder, proofPath, type RunPlaces } from "./places.ts";

/** What `run`, `resume`, `check`, `accept` and `verify` answer with. */
export interface RunResult {
  /** `running` and `waiting` are seen only by `status` and `--notify`. */
  outcome: Outcome | "not-ready" | "running" | "waiting";
  runId: string | null;
  turns: number;
  /** Null when any part of it is unknown. `knownCostUsd` is the part that is known. */
  costUsd: number | null;
  knownCostUsd: number;
  branch: string | null;
  commit: string | null;
  proof: string | null;
  violations: Finding[];
  criteria: { checked: number; total: number };
  title: string;
  /** Findings that hold nothing back. */
  notes: Finding[];
  /** The ids of the guards that could not apply. */
  notChecked: string[];
  /** Why the run stopped, where the outcome does not say it all. */
  reason: Reason | null;
  logs: string | null;
  /** The person who signed off what was held for review. */
  acceptedBy: string | null;
}

const isNote = ({ severity }: Finding): boolean => severity === "note" || severity === "advice";

/** The result of something that ended before anything was spent or kept. */
export function emptyResult(
  outcome: RunResult["outcome"],
  work: { title: string; criteria: string[] },
  findings: Finding[],
): RunResult {
  return {
    outcome,
    runId: null,
    turns: 0,
    costUsd: 0,
    knownCostUsd: 0,
    branch: null,
    commit: null,
    proof: null,
    violations: findings.filter((finding) => !isNote(finding)),
    criteria: { checked: 0, total: work.criteria.length },
    title: work.title,
    notes: findings.filter(isNote),
    notChecked: [],
    reason: null,
    logs: null,
    acceptedBy: null,
  };
}

export function signedOff(findings: Finding[]): Finding[] {
  return findings.map(({ fix: _, ...finding }) => ({ ...finding, severity: "note" }));
}

export function coverageOf({ criteria, guards }: Assessment): Pick<RunResult, "criteria" | "notChecked"> {
  return {
    criteria: { checked: criteria.filter(({ evidence }) => evidence !== null).length, total: criteria.length },
    notChecked: guards.filter(({ status }) => status === "not-checked").map(({ id }) => id),
  };
}

export function resultOf(state: RunState, places: RunPlaces, isLive: boolean): RunResult {
  const { ending, turnedAway, assessment, acceptance, contract, phase } = state;
  const outcome = ending?.outcome ?? (isLive ? (turnedAway ? "waiting" : "running") : "interrupted");
  const empty = emptyResult(outcome, contract, findingsOf(state));
  if (phase.kind === "unsound") return empty;
  const hasProof = outcome === "proven" || outcome === "needs-review";
  return {
    ...empty,
    runId: state.start.runId,
    turns: state.turns,
    costUsd: costOf(state),
    knownCostUsd: state.spentUsd,
    branch: state.published?.branch ?? null,
    commit: state.head.commit,
    proof: hasProof ? proofPath(places) : null,
    reason: ending ? ending.reason : (turnedAway?.reason ?? null),
    logs: logFolder(places),
    ...(hasProof && assessment && coverageOf(withAcceptance(assessment, contract, acceptance ?? null))),
    ...(acceptance && { violations: [], notes: signedOff(findingsOf(state)), acceptedBy: acceptance.by }),
  };
}
