// How a run goes from one task of a plan to the next.
import type { Revision } from "../../system/git/repository.ts";
import type { Spending } from "./budget.ts";
import type { EventOf, Outcome } from "./events.ts";
import { type Ending, findingsOf, type RunState } from "./state.ts";

type Start = EventOf<"started">;
type OfTheRun = keyof Spending | "start" | "past" | "limits" | "turns" | "published" | "hint" | "ending";

/** The task itself has failed. The other outcomes are the run's: its limits, its agent, or a person's turn. */
const FAILURES: readonly Outcome[] = ["refused", "vacuous", "broken-gate", "stalled", "blocked"];

/** The state of a contract before anything is done for it. */
export function untouched(start: Start, current: number, base: Revision): Omit<RunState, OfTheRun> {
  const { contract } = start.contracts[current] ?? start.contracts[0];
  return {
    contract: { ...contract, base: base.commit },
    current,
    base,
    head: base,
    halt: undefined,
    phase: { kind: "frozen" },
    baselineDigest: undefined,
    baseFindings: [],
    assessment: undefined,
    attempts: [],
    lastTurn: undefined,
    lastMessage: undefined,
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

/** Does the plan go past the task at hand, when it ends like this? */
export function goesPast(state: RunState, outcome: Outcome): boolean {
  return outcome === "proven" || (FAILURES.includes(outcome) && taskOf(state)?.onFailure !== "stop-plan");
}

/** Proven, or failed under a policy that only logs it. */
export function closes(state: RunState, outcome: Outcome, place = state.current): boolean {
  return outcome === "proven" || (FAILURES.includes(outcome) && taskOf(state, place)?.onFailure === "log-continue");
}

export function isClosed(state: RunState, place: number): boolean {
  const outcome = state.past[place]?.outcome;
  return outcome !== undefined && closes(state, outcome, place);
}

/** Takes up the first task that nothing blocks. With none left, the state stays on the last. */
function advance(state: RunState): RunState {
  const next = state.start.contracts.findIndex(
    ({ task }, place) => !state.past[place] && task?.blockedBy.every((blocker) => isClosed(state, blocker)),
  );
  return next < 0 ? state : { ...state, ...untouched(state.start, next, state.head) };
}

export function taskEnded(state: RunState, { outcome, reason, revision, setAsideOn }: EventOf<"task-ended">): RunState {
  if (!goesPast(state, outcome)) return { ...state, head: revision, halt: { outcome, reason } };
  const { contract, assessment, acceptance, lastMessage, current } = state;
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
  };
  return advance({ ...state, head: revision, past: { ...state.past, [current]: ended } });
}

/** A person has asked for more tries: reopened tasks are due again, and so is a gate that no work can turn green. */
export function resumeTasks(state: RunState): RunState {
  const { start, current, base, phase, contract } = state;
  const past = Object.fromEntries(Object.entries(state.past).filter(([place]) => isClosed(state, Number(place))));
  if (state.past[current]) return advance({ ...state, past });
  const startsOver = phase.kind === "unsound" || (phase.kind === "red" && contract.mode === "gate-only");
  return { ...state, past, ...(startsOver && untouched(start, current, base)) };
}

/** How the plan ends, once it can go no further. The first task that is not proven decides. */
export function planEnding({ past, halt, current }: RunState): Ending | undefined {
  if (!halt && !past[current]) return undefined;
  const unproven = Object.values({ ...past, ...(halt && { [current]: halt }) }).find(
    ({ outcome }) => outcome !== "proven",
  );
  return { outcome: unproven?.outcome ?? "proven", reason: unproven?.reason ?? null };
}
