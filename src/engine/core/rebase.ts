// How a run moves to another base. Each contract is taken up again there, with its work so far in place of a first turn.
import { budgetOf, spendingOf } from "./budget.ts";
import type { CarriedWork, EventOf } from "./events.ts";
import { leavesProof, type RunState } from "./state.ts";
import { untouched } from "./tasks.ts";

/** The run as the user has it. A landing that has not succeeded adds only what it has cost. */
export function withoutLanding(state: RunState): RunState {
  const { beforeLanding, turns } = state;
  return beforeLanding ? { ...beforeLanding, ...spendingOf(state), turns } : state;
}

/** The flags without which a resumed run could take no turn. */
export function flagsForATurn(state: RunState, limits = state.limits): string[] {
  const { turns, spentUsd, assumedUsd } = state;
  return [
    ...(turns >= limits.maxTurns ? [`--max-turns ${turns + 10}`] : []),
    ...(budgetOf({ ...state, limits }).leftUsd > 0 ? [] : [`--max-budget ${Math.ceil((spentUsd + assumedUsd) * 2)}`]),
  ];
}

export function carriedAtHand({ carried, current }: RunState): CarriedWork | undefined {
  return carried.find(({ place }) => place === current);
}

/** The work of each contract that has any. That of a task which the plan went on without is left behind. */
export function workToCarry(state: RunState): CarriedWork[] {
  const { past, current, base, head, claims, reviewed, conflicts = [], carried } = state;
  const ofPast = Object.entries(past).flatMap(([place, task]): CarriedWork[] => {
    if (!leavesProof(task.outcome) || task.contract.mode === "gate-only") return [];
    const commits = { base: task.contract.base, commit: task.revision.commit };
    return [{ place: Number(place), ...commits, claims: task.claims, reviewed: task.reviewed, conflicts: [] }];
  });
  const hasWork = !past[current] && head.tree !== base.tree && state.contract.mode !== "gate-only";
  const atHand = {
    place: current,
    base: base.commit,
    commit: head.commit,
    claims,
    reviewed,
    conflicts: [...conflicts],
  };
  return [...ofPast, ...(hasWork ? [atHand] : []), ...carried];
}

export function rebased(state: RunState, event: EventOf<"rebased">): RunState {
  const { base, isLanding, limits, hint, carried, neighbours, statuses } = event;
  const plan = state.start.plan && { plan: { ...state.start.plan, ...(statuses && { statuses }) } };
  const start = { ...state.start, ...plan, base, after: undefined };
  return {
    ...state,
    ...untouched(start, 0, base),
    ...{ start, limits, carried, neighbours, past: {}, ending: undefined, denied: undefined },
    rebases: state.rebases + 1,
    beforeLanding: isLanding ? (state.beforeLanding ?? state) : undefined,
    hint: isLanding ? undefined : withHint(state, hint),
    // As on any `resume`, an agent that reports no cost gets one more turn.
    isUnmetered: isLanding && state.isUnmetered,
  };
}

/** A hint that no turn has read yet stays, before the new one. */
export function withHint({ hint: unread }: RunState, hint: string | null): string | undefined {
  return unread && hint && hint !== unread ? `${unread}\n\n${hint}` : (hint ?? unread);
}

/** Work with new conflicts goes straight to the agent, since no gate could pass it. */
export function carriedOver(state: RunState, { revision, conflicts, findings }: EventOf<"carried">): RunState {
  const work = carriedAtHand(state);
  const { claims, reviewed = [] } = work ?? {};
  const isRed = findings.some(({ severity }) => severity === "violation");
  return {
    ...state,
    ...{ head: revision, claims, reviewed, conflicts },
    carried: state.carried.filter((one) => one !== work),
    baseFindings: isRed ? findings : state.baseFindings,
    phase: isRed ? { kind: "red" } : { kind: "worked", uncommitted: { claims } },
  };
}
