import type { Claims } from "../../core/contract/claims.ts";
import type { Contract } from "../../core/contract/contract.ts";
import type { Mechanism } from "../../core/contract/sandbox.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Assessment } from "../../proof/assessment.ts";
import type { Uncommitted } from "../../proof/evidence.ts";
import type { Exam } from "../../proof/exam/exam.ts";
import type { Acceptance } from "../../proof/proof-file.ts";
import type { Revision } from "../../system/git/repository.ts";
import type { Spending } from "./budget.ts";
import type { CarriedWork, Conflict, EventOf, Limits, Outcome, Reason } from "./events.ts";

/** The steps that find something out about a commit, in their order. */
export type Assessing = "checked" | "briefed" | "judged" | "examined";

type Phase =
  | { kind: "frozen" }
  /** The base cannot be worked from. */
  | { kind: "unsound"; outcome: "vacuous" | "broken-gate" }
  /** The base is sound, and work from an earlier one waits to be put on it. */
  | { kind: "moved" }
  /** Work is wanted: on the base, or after a check that found fault. */
  | { kind: "red" }
  | { kind: "working" }
  | { kind: "worked"; uncommitted: Uncommitted }
  /** Nothing is violated. */
  | { kind: "green"; after: Assessing };

/** One checked turn. */
export interface CheckedTurn {
  turn: number;
  tree: string;
  /** The same for attempts that failed in the same way. */
  signature: string;
  headline: string;
  /** False for a turn that was cut short or changed only its claims, or that a person has since resumed past. */
  countsAsStall: boolean;
}

export interface Ending {
  outcome: Outcome;
  reason: Reason | null;
}

/** A task that the plan has gone past. */
interface PastTask extends Ending, Pick<EventOf<"task-ended">, "revision" | "setAsideOn"> {
  findings: Finding[];
  /** As it stood when the task ended. */
  contract: Contract;
  assessment: Assessment | undefined;
  acceptance: Acceptance | undefined;
  lastMessage: string | undefined;
  claims: Claims | undefined;
  reviewed: string[];
}

export interface RunState extends Spending {
  start: EventOf<"started">;
  /** The contract at hand, its place among the run's, and the commit that it starts from. */
  contract: Contract;
  current: number;
  base: Revision;
  /** By place. */
  past: Readonly<Record<number, PastTask>>;
  /** Why the plan cannot go past the task at hand. */
  halt: Ending | undefined;
  limits: Limits;
  /** What has confined the run so far. Undefined until something has run. */
  sandbox?: Mechanism;
  /** The last path that the sandbox kept the agent from. */
  denied?: Reason;
  phase: Phase;
  /** Turns that were started and not turned away. */
  turns: number;
  /** The work so far, and the commit that its branch was last moved to. */
  head: Revision;
  published: { branch: string; commit: string } | undefined;
  baselineDigest: string | undefined;
  baseFindings: Finding[];
  assessment: Assessment | undefined;
  acceptedBefore: EventOf<"checked">["acceptedBefore"];
  attempts: CheckedTurn[];
  lastTurn: EventOf<"turn-ended"> | undefined;
  /** The end of what the agent last said about the contract at hand. */
  lastMessage: string | undefined;
  /** The last claims for the contract at hand that could be read. */
  claims: Claims | undefined;
  /** The last turn changed its claims and nothing else, which is progress all the same. */
  onlyClaimsChanged: boolean;
  /** The stamps of the files of claims that are another piece of work's. */
  staleClaims: string[];
  /** Turns in a row in which the agent failed and changed nothing. */
  crashes: number;
  /** Times in a row that the provider turned us away, and the last of them while it is not waited out. */
  refusals: number;
  turnedAway: EventOf<"turned-away"> | undefined;
  /** Review findings that the agent has been told of. */
  reviewed: string[];
  /** The judge's objections, by the tree that it objected to. */
  vetoes: Record<string, Finding[]>;
  /** By the place of its contract. An exam is written once, and stays when the run is moved. */
  exams: Readonly<Record<number, Exam>>;
  hint: string | undefined;
  ending: (Ending & Pick<EventOf<"stopped">, "notes">) | undefined;
  acceptance: Acceptance | undefined;
  /** The ids of the runs that it began on. A move clears `start.after`, but their work may leave the branch again. */
  builtOn: readonly string[];
  /** How often the run has been moved to another base. */
  rebases: number;
  /** What the last move has still to bring over. */
  carried: readonly CarriedWork[];
  neighbours: EventOf<"rebased">["neighbours"];
  /** Undefined unless the work at hand was begun on an earlier base. */
  conflicts: readonly Conflict[] | undefined;
  /** The run as it was before a landing that has not succeeded. */
  beforeLanding: RunState | undefined;
}

export function findingsOf({ assessment, baseFindings, acceptedBefore }: RunState): Finding[] {
  return assessment?.findings.filter((_, place) => !acceptedBefore?.places.includes(place)) ?? baseFindings;
}

/** Review findings that an agent could do something about. */
export function mendableReviews(state: RunState): Finding[] {
  return findingsOf(state).filter(
    ({ severity, rule }) =>
      severity === "review" && !/^(?:human-gate|judge|exam-unread|base-timed-out|subagent)$/.test(rule),
  );
}

/** Lines move, so a finding is known by its rule, file and words. */
export function keyOf({ rule, file, message }: Finding): string {
  return JSON.stringify([rule, file, message]);
}

/** A run of which any step was not confined is not called confined. */
export function sandboxAfter({ sandbox }: RunState, step: Mechanism = "none"): Mechanism {
  return sandbox === "none" ? sandbox : step;
}

/** Does any step start an agent? */
export const hasAgents = ({
  worker,
  judge,
  examiner,
}: Pick<RunState["start"], "worker" | "judge" | "examiner">): boolean => Boolean(worker ?? judge ?? examiner);

export const leavesProof = (outcome: string | undefined): boolean => outcome === "proven" || outcome === "needs-review";

/** Nobody works on the contract in a check, on a task that is only a gate, or once a conversation's work has been moved. */
export function hasWorker({ start, contract, rebases }: RunState): boolean {
  return contract.mode !== "gate-only" && Boolean(start.worker ?? (rebases === 0 && start.conversation));
}
