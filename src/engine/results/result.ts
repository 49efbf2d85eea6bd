import type { Mechanism } from "../../core/contract/sandbox.ts";
import { type Finding, isNote, isViolation, SANDBOX_DENIED } from "../../core/findings/finding.ts";
import { totalOf } from "../core/budget.ts";
import type { Judged, Outcome, Reason } from "../core/events.ts";
import { leavesProof, type RunState } from "../core/state.ts";
import { isClosed } from "../core/tasks.ts";
import { logFolder, proofPath, type RunPlaces } from "../store/places.ts";
import type { ExplainedFinding } from "./agent-reasons.ts";
import { type ChangedCodeResult, changedCodeOf } from "./changed-code.ts";
import { type Assessed, type CriteriaResult, criteriaOf, type GreenTest, turnedGreenOf } from "./criteria.ts";
import { type Grounds, groundsOf } from "./grounds.ts";
import { type ContractStanding, standingsOf, stillTrue } from "./standings.ts";

interface TaskResult {
  id: string;
  title: string;
  outcome: Outcome | "running" | "not-reached";
  commit: string | null;
  proof: string | null;
  /** The branch that keeps a failed task's work, where the plan went on without it. */
  setAsideOn: string | null;
  /** The task is proven, is held with later ones built on it, or has failed under a policy that only logs it. No `resume` tries it again. */
  isClosed: boolean;
}

/** What `run`, `resume`, `check`, `accept` and `verify` answer with. */
export interface RunResult extends Grounds {
  /** `running` and `waiting` are seen only by `status` and `--notify`. While `armed`, it is a conversation's turn. */
  outcome: Outcome | "not-ready" | "running" | "waiting" | "armed";
  runId: string | null;
  turns: number;
  /** Null when any part of it is unknown. `knownCostUsd` is the part that is known. */
  costUsd: number | null;
  knownCostUsd: number;
  /** A model has no listed price, and was costed at its maker's highest. */
  costIsEstimate: boolean;
  branch: string | null;
  commit: string | null;
  proof: string | null;
  /** What confined the agent and the gates. `none` if any step was not confined, or nothing ran. */
  sandbox: Mechanism;
  /** What a check looked at. Null for any other command. */
  judged: (Judged & { base: string }) | null;
  violations: ExplainedFinding[];
  criteria: CriteriaResult;
  /** While a criterion is open and no test was claimed: the tests that fail on the old code. */
  turnedGreen: GreenTest[];
  changedCode: ChangedCodeResult | null;
  title: string;
  /** Findings that hold nothing back. */
  notes: Finding[];
  /** The ids of the guards that could not apply; in a plan, to any of its tasks. */
  notChecked: string[];
  /** Why the run stopped, where the outcome does not say it all. */
  reason: Reason | null;
  /** The end of what the agent last said, where its work is not proven. */
  lastMessage: string | null;
  logs: string | null;
  /** The person who signed off what was held for review. */
  acceptedBy: string | null;
  /** `discard` has stopped the run, and removes it. */
  isDiscarded?: boolean;
  /** Only a run of a task plan has these: its open tasks, in the order in which they are taken. */
  tasks?: TaskResult[];
}

/** The result of something that ended before anything was spent or kept. */
export function emptyResult(
  outcome: RunResult["outcome"],
  title: string,
  contracts: readonly Assessed["contract"][],
  findings: Finding[],
): RunResult {
  return {
    outcome,
    runId: null,
    turns: 0,
    costUsd: 0,
    knownCostUsd: 0,
    costIsEstimate: false,
    branch: null,
    commit: null,
    proof: null,
    sandbox: "none",
    judged: null,
    violations: findings.filter((finding) => !isNote(finding)),
    ...coverageOf(contracts.map((contract) => ({ contract }))),
    title,
    notes: findings.filter(isNote),
    reason: null,
    lastMessage: null,
    logs: null,
    acceptedBy: null,
  };
}

/** What holds the work, and what does not. */
export function coverageOf(
  parts: readonly Assessed[],
): Pick<RunResult, "criteria" | "turnedGreen" | "changedCode" | "notChecked" | keyof Grounds> {
  const green = parts.flatMap(({ assessment }) => assessment ?? []).filter((one) => !one.findings.some(isViolation));
  const guards = green.flatMap((assessment) => assessment.guards);
  const applied = new Set(guards.flatMap(({ id, status }) => (status === "not-checked" ? [] : id)));
  return {
    ...groundsOf(parts),
    criteria: criteriaOf(parts),
    turnedGreen: turnedGreenOf(parts),
    changedCode: changedCodeOf(green),
    notChecked: [...new Set(guards.map(({ id }) => id))].filter((id) => !applied.has(id)),
  };
}

function taskResult(
  { contract, outcome, commit, hasProof, setAsideOn }: ContractStanding,
  proof: string,
  isClosed: boolean,
): TaskResult {
  return {
    id: contract.task?.id ?? "",
    title: contract.title,
    outcome: outcome ?? (commit === null ? "not-reached" : "running"),
    commit,
    proof: hasProof ? proof : null,
    setAsideOn,
    isClosed,
  };
}

export function resultOf(state: RunState, places: RunPlaces, isLive: boolean): RunResult {
  const { start, ending, turnedAway, contract, phase, published, past } = state;
  const outcome =
    ending?.outcome ?? (start.conversation ? "armed" : isLive ? (turnedAway ? "waiting" : "running") : "interrupted");
  const standings = standingsOf(outcome === "interrupted" ? { ...state, ending: { outcome, reason: null } } : state);
  const contracts = standings.map((one) => one.contract);
  const tasks = start.plan && {
    tasks: standings.map((one, place) => taskResult(one, proofPath(places, state, place), isClosed(state, place))),
  };
  const findings = [
    ...(ending?.notes ?? []),
    ...standings.flatMap((one) => (one.acceptance ? stillTrue(one.findings) : one.findings)),
  ];
  if (state.denied) findings.push({ rule: SANDBOX_DENIED, severity: "note", ...state.denied });
  const judged = start.judged ? { ...start.judged, base: start.base.commit } : null;
  const empty = {
    ...emptyResult(outcome, start.plan?.title ?? contract.title, contracts, findings),
    ...tasks,
    judged,
    sandbox: state.sandbox ?? "none",
  };
  if (phase.kind === "unsound" && !published && Object.keys(past).length === 0) return empty;
  const hasProof = leavesProof(outcome);
  // What was found out about an earlier commit says nothing of the work as it stands.
  const assessed = standings.map((one) => (one.assessment?.commit === one.commit ? one : { contract: one.contract }));
  return {
    ...empty,
    runId: start.runId,
    turns: state.turns,
    ...totalOf(state),
    // A turn that was killed has cost something, though only a resume records it.
    ...(outcome === "interrupted" && phase.kind === "working" && { costUsd: null }),
    branch: published?.branch ?? null,
    commit: state.head.commit,
    proof: hasProof ? proofPath(places, state) : null,
    reason: ending ? ending.reason : (turnedAway?.reason ?? null),
    lastMessage: standings.findLast((one) => one.outcome !== "proven" && one.lastMessage)?.lastMessage ?? null,
    logs: logFolder(places),
    ...coverageOf(assessed),
    acceptedBy: (outcome === "proven" && standings.findLast(({ acceptance }) => acceptance)?.acceptance?.by) || null,
  };
}
