// How a run goes from one task of a plan to the next.
import type { Revision } from "../../system/git/repository.ts";
import type { Spending } from "./budget.ts";
import type { EventOf, Outcome } from "./events.ts";
import { type Ending, findingsOf, leavesProof, type RunState } from "./state.ts";

type Start = EventOf<"started">;
type OfMoves = "builtOn" | "rebases" | "carried" | "neighbours" | "beforeLanding";
type OfTheRun =
  keyof Spending | OfMoves | "start" | "past" | "limits" | "turns" | "published" | "exams" | "hint" | "ending";

/** The task itself has failed. The other outcomes are the run's: its limits, its agent, or a person's turn. */
const FAILURES: readonly Outcome[] = ["refused", "vacuous", "broken-gate", "stalled", "blocked"];

/** The state of a contract before anything is done for it. */
export function untouched(start: Start, current: number, base: Revision): Omit<RunState, OfTheRun> {
  const { contract } = start.contracts[current] ?? start.contracts[0];
  const task = contract.task && { task: { ...contract.task, since: start.base.commit } };
  return {
    contract: { ...contract, ...task, base: base.commit },
    current,
    base,
    head: base,
    halt: undefined,
    phase: { kind: "frozen" },
    baselineDigest: undefined,
    baseFindings: [],
    assessment: undefined,
    acceptedBefore: undefined,
    conflicts: undefined,
    attempts: [],
    lastTurn: undefined,
    lastMessage: undefined,
    claims: undefined,
    onlyClaimsChanged: false,
    staleClaims: [],
    crashes: 0,
    refusals: 0,
    turnedAway: undefined,
    reviewed: [],
    vetoes: {},
    acceptance: undefined,
  };
}

export function taskOf({ start, current }: RunState, place = current): Start["contracts"][0]["task"] {
  return start.contracts[place]?.task;
}

/** The first task still to do that nothing blocks, or -1. `passed` counts as done. */
function nextTask(state: RunState, passed?: number): number {
  const isDone = (place: number): boolean => place === passed || isClosed(state, place);
  return state.start.contracts.findIndex(
    ({ task }, place) => place !== passed && !state.past[place] && task?.blockedBy.every(isDone),
  );
}

/** Does the plan go past the task at hand, when it ends like this? */
export function goesPast(state: RunState, outcome: Outcome): boolean {
  if (outcome === "needs-review") {
    // Open criteria hold no other task back. With none to start, the task stays at hand, where a hint can reach it.
    const reviews = findingsOf(state).filter(({ severity }) => severity === "review");
    return reviews.every(({ rule }) => rule === "criterion-open") && nextTask(state, state.current) >= 0;
  }
  // A plan lands whole or not at all.
  const mayFail = taskOf(state)?.onFailure !== "stop-plan" && !state.beforeLanding;
  return outcome === "proven" || (FAILURES.includes(outcome) && mayFail);
}

/** Proven, or failed under a policy that only logs it. */
export function closes(state: RunState, outcome: Outcome, place = state.current): boolean {
  return outcome === "proven" || (FAILURES.includes(outcome) && taskOf(state, place)?.onFailure === "log-continue");
}

/** The plan has gone past it for good. A task that waits for review is not ticked, but later ones are built on its work. */
export function isClosed(state: RunState, place: number): boolean {
  const outcome = state.past[place]?.outcome;
  return outcome !== undefined && (outcome === "needs-review" || closes(state, outcome, place));
}

/** Takes up the first task that nothing blocks. With none left, the state stays on the last. */
function advance(state: RunState): RunState {
  const next = nextTask(state);
  return next < 0 ? state : { ...state, ...untouched(state.start, next, state.head) };
}

export function taskEnded(state: RunState, { outcome, reason, revision, setAsideOn }: EventOf<"task-ended">): RunState {
  if (!goesPast(state, outcome)) return { ...state, head: revision, halt: { outcome, reason } };
  const { contract, assessment, acceptance, lastMessage, claims, reviewed, current } = state;
  const ended = {
    outcome,
    reason,
    revision,
    setAsideOn,
    findings: findingsOf(state),
    contract,
    assessment,
    acceptance,
    lastMessage,
    claims,
    reviewed,
  };
  const carried = state.carried.filter(({ place }) => place !== current);
  return advance({ ...state, head: revision, carried, past: { ...state.past, [current]: ended } });
}

/** Has the plan gone past a task that still waits for a person? */
export function holdsPastTask({ past }: RunState): boolean {
  return Object.values(past).some(({ outcome }) => outcome === "needs-review");
}

/** A person has signed off every task that was held. */
export function tasksAccepted(state: RunState, { acceptance, revision: ticked }: EventOf<"accepted">): RunState {
  const moved = (revision: Revision): Revision => (ticked && revision.commit === state.head.commit ? ticked : revision);
  const past = Object.entries(state.past).map(([place, task]) => [
    place,
    {
      ...task,
      revision: moved(task.revision),
      ...(task.outcome === "needs-review" && { outcome: "proven", acceptance }),
    },
  ]);
  const next = { ...state, past: Object.fromEntries(past), ending: undefined };
  if (!ticked) return { ...next, acceptance, halt: undefined };
  const base = moved(state.base);
  return { ...next, head: ticked, base, contract: { ...state.contract, base: base.commit } };
}

/** A person has asked for more tries: reopened tasks are due again, and so is a gate that no work can turn green. */
export function resumeTasks(state: RunState): RunState {
  const { start, current, base, phase, contract } = state;
  const past = Object.fromEntries(Object.entries(state.past).filter(([place]) => isClosed(state, Number(place))));
  if (state.past[current]) return advance({ ...state, past });
  const startsOver = phase.kind === "unsound" || (phase.kind === "red" && contract.mode === "gate-only");
  return { ...state, past, ...(startsOver && untouched(start, current, base)) };
}

/** How the plan ends, once it can go no further. The first task that is not proven decides, a held one last. */
export function planEnding({ past, halt, current }: RunState): Ending | undefined {
  if (!halt && !past[current]) return undefined;
  const endings = Object.values({ ...past, ...(halt && { [current]: halt }) });
  const unproven =
    endings.find((ending) => ending === halt || !leavesProof(ending.outcome)) ??
    endings.find(({ outcome }) => outcome !== "proven");
  return { outcome: unproven?.outcome ?? "proven", reason: unproven?.reason ?? null };
}
