import type { Uncommitted } from "../../proof/evidence.ts";
import { budgetOf } from "./budget.ts";
import type { Outcome, Reason } from "./events.ts";
import { type Assessing, findingsOf, hasWorker, keyOf, mendableReviews, type RunState } from "./state.ts";
import { planEnding, taskOf } from "./tasks.ts";

const SAME_FAILURE_LIMIT = 5;
const CRASH_LIMIT = 3;
const REFUSAL_LIMIT = 16;

export type Step =
  | { kind: "run-baseline" }
  /** Put work from an earlier base on this one. */
  | { kind: "carry" }
  | { kind: "publish" }
  | { kind: "take-turn" }
  /** The run died during a turn: keep what the agent had written. */
  | { kind: "recover-turn" }
  | { kind: "wait"; until: number }
  | { kind: "check"; uncommitted: Uncommitted }
  | { kind: "brief" }
  | { kind: "judge" }
  | { kind: "set-exam" }
  | { kind: "sit-exam" }
  | { kind: "conclude"; outcome: "proven" | "needs-review" }
  /** In a plan, commit the task's status. */
  | { kind: "end-task"; outcome: Outcome; reason: Reason | null }
  | { kind: "stop"; outcome: Outcome; reason: Reason | null }
  | { kind: "rest" };

const stop = (outcome: Outcome, reason: Reason | null = null): Step => ({ kind: "stop", outcome, reason });

function isStalled({ attempts, limits }: RunState): boolean {
  const counted = attempts.filter(({ countsAsStall }) => countsAsStall);
  const repeats = counted.filter(({ signature }) => signature === counted.at(-1)?.signature).length;
  return repeats >= (limits.sameFailure ?? SAME_FAILURE_LIMIT);
}

/** Why no further turn may be taken, if none may. */
function limitReached(state: RunState): Step | undefined {
  const { lastTurn, crashes, turns, limits } = state;
  if (lastTurn?.blocked) return stop("blocked", { message: lastTurn.blocked });
  if (crashes >= CRASH_LIMIT) return stop("agent-error", { message: lastTurn?.detail ?? "" });
  if (isStalled(state)) return stop("stalled");
  if (!budgetOf(state).mayStart) return stop("budget");
  return turns >= limits.maxTurns ? stop("max-turns") : undefined;
}

function afterRefusal(state: RunState, { until, reason }: NonNullable<RunState["turnedAway"]>): Step {
  if (!budgetOf(state).mayStart) return stop("budget");
  return until === null || state.refusals > REFUSAL_LIMIT ? stop("agent-error", reason) : { kind: "wait", until };
}

/** Nothing is held but what only a person can give. In a check, nobody has been asked to claim the criteria. */
function isOtherwiseProven(state: RunState): boolean {
  return mendableReviews(state).every(({ rule }) => state.start.subject !== null && rule === "criterion-open");
}

function whenGreen(state: RunState, after: Assessing): Step {
  const { start, reviewed, hint, acceptance, contract } = state;
  const isHeld = !acceptance && findingsOf(state).some(({ severity }) => severity === "review");
  // A review is fed back once. If the agent keeps the change, it is for a person.
  const isNews = isHeld && mendableReviews(state).some((finding) => !reviewed.includes(keyOf(finding)));
  if (hasWorker(state) && (isNews || (isHeld && hint !== undefined)) && !limitReached(state))
    return { kind: "take-turn" };
  const paid = (step: Step): Step => (budgetOf(state).mayStart ? step : stop("budget"));
  if (after === "checked" && taskOf(state)?.briefs.length) return paid({ kind: "brief" });
  const isJudged = after === "judged" || after === "examined";
  if (!isJudged && start.judge && contract.verifier !== null) return paid({ kind: "judge" });
  if (after !== "examined" && state.exams[state.current]) return { kind: "sit-exam" };
  if (after !== "examined" && contract.examiner && isOtherwiseProven(state)) return paid({ kind: "set-exam" });
  return { kind: "conclude", outcome: isHeld ? "needs-review" : "proven" };
}

function stepOfContract(state: RunState): Step {
  const { phase, turnedAway } = state;
  if (turnedAway) return afterRefusal(state, turnedAway);
  switch (phase.kind) {
    case "frozen":
      return { kind: "run-baseline" };
    case "unsound":
      return stop(phase.outcome);
    case "moved":
      return { kind: "carry" };
    case "red": {
      if (hasWorker(state)) return limitReached(state) ?? { kind: "take-turn" };
      const violations = findingsOf(state).filter(({ severity }) => severity === "violation");
      return stop(violations.every(({ rule }) => rule === "no-biting-test") ? "vacuous" : "refused");
    }
    case "working":
      return { kind: "recover-turn" };
    case "worked":
      return { kind: "check", uncommitted: phase.uncommitted };
    case "green":
      return whenGreen(state, phase.after);
  }
}

/** The next step. It reads no clock, disk or process, so every driver and every resume agrees on it. */
export function decide(state: RunState): Step {
  const { phase, start, ending, head, published, past } = state;
  if (ending) return { kind: "rest" };
  const hasBegun = Object.keys(past).length > 0 || (phase.kind !== "frozen" && phase.kind !== "unsound");
  // The branch may hold the only copy of work that has not been carried over yet.
  const mayMove = !start.subject && !state.beforeLanding && state.carried.length === 0;
  if (mayMove && hasBegun && published?.commit !== head.commit) return { kind: "publish" };
  if (!start.plan) return stepOfContract(state);
  const end = planEnding(state);
  if (end) return stop(end.outcome, end.reason);
  const step = stepOfContract(state);
  return step.kind === "stop" || step.kind === "conclude" ? { reason: null, ...step, kind: "end-task" } : step;
}
