import { addCall, addCost, NOTHING_SPENT } from "./budget.ts";
import type { Event, EventOf } from "./events.ts";
import { carriedAtHand, carriedOver, rebased, withHint } from "./rebase.ts";
import { type Assessing, findingsOf, hasWorker, keyOf, mendableReviews, type RunState, sandboxAfter } from "./state.ts";
import { resumeTasks, taskEnded, tasksAccepted, untouched } from "./tasks.ts";

export function initialState(start: EventOf<"started">): RunState {
  const { draftCostUsd: costUsd = 0, draftKnownCostUsd: knownCostUsd, draftCostIsEstimate: costIsEstimate } = start;
  return {
    ...untouched(start, 0, start.base),
    start,
    past: {},
    limits: start.limits,
    turns: 0,
    ...addCost(NOTHING_SPENT, { costUsd, knownCostUsd, costIsEstimate }),
    head: start.subject ?? start.base,
    claims: start.claims,
    published: undefined,
    exams: {},
    hint: undefined,
    ending: undefined,
    builtOn: start.after?.map(({ runId }) => runId) ?? [],
    rebases: 0,
    carried: [],
    neighbours: [],
    beforeLanding: undefined,
  };
}

/** An earlier sign-off stands for this work only while it covers all that is held. */
function earlierSignOff(state: RunState): RunState["acceptance"] {
  const isHeld = findingsOf(state).some(({ severity }) => severity === "review" || severity === "violation");
  return isHeld ? undefined : state.acceptedBefore?.acceptance;
}

function assessed(state: RunState, { type, assessment, signature }: EventOf<Assessing>): RunState {
  const violations = assessment.findings.filter(({ severity }) => severity === "violation");
  const attempt = {
    turn: state.turns,
    tree: assessment.tree,
    signature,
    headline: violations[0]?.message ?? "",
    countsAsStall: violations.length > 0 && state.lastTurn?.stop !== "interrupted" && !state.onlyClaimsChanged,
  };
  return {
    ...state,
    assessment,
    acceptance: earlierSignOff({ ...state, assessment }),
    sandbox: sandboxAfter(state, assessment.sandbox),
    attempts: [...state.attempts.filter(({ turn }) => turn !== attempt.turn), attempt],
    phase: violations.length > 0 ? { kind: "red" } : { kind: "green", after: type },
  };
}

function turnEnded(state: RunState, event: EventOf<"turn-ended">): RunState {
  const { strandedEdits, unreadable, claims, claimsFault } = event;
  const isSameTree = event.revision.tree === state.head.tree;
  const onlyClaimsChanged =
    isSameTree && claims !== undefined && JSON.stringify(claims) !== JSON.stringify(state.claims);
  const crashed = event.stop === "failed" && isSameTree && !onlyClaimsChanged;
  const wasTold = event.stop !== "interrupted";
  const spent = addCall(state, event, event.stop === "timeout" || event.stop === "interrupted");
  return {
    ...spent,
    // A turn that a person or a crash ended had no chance to report its cost.
    isUnmetered: spent.isUnmetered && wasTold && !crashed && state.start.conversation === undefined,
    phase: { kind: "worked", uncommitted: { strandedEdits, unreadable, claims, claimsFault } },
    claims: claimsFault === undefined ? claims : state.claims,
    onlyClaimsChanged,
    lastMessage: event.said || event.detail || state.lastMessage,
    head: event.revision,
    lastTurn: event,
    denied: event.denied ?? state.denied,
    crashes: crashed ? state.crashes + 1 : 0,
    refusals: 0,
    reviewed: wasTold ? [...new Set([...state.reviewed, ...mendableReviews(state).map(keyOf)])] : state.reviewed,
    hint: wasTold && !crashed ? undefined : state.hint,
  };
}

function turnedAway(state: RunState, event: EventOf<"turned-away">): RunState {
  const next = {
    ...addCost(state, event),
    turnedAway: event,
    refusals: state.refusals + 1,
    head: event.revision,
    claims: event.claims ?? state.claims,
  };
  return state.phase.kind === "working" ? { ...next, turns: state.turns - 1, phase: { kind: "red" } } : next;
}

/** An examiner whose answer could not be read is asked again. */
function withoutUnreadExam({ exams, current, phase }: RunState): Partial<RunState> {
  const { [current]: exam, ...others } = exams;
  if (exam?.unread === undefined) return {};
  return { exams: others, ...(phase.kind === "green" && { phase: { kind: "green", after: "judged" } }) };
}

function resumed(state: RunState, { limits, hint, staleClaims }: EventOf<"resumed">): RunState {
  const { ending, lastTurn, attempts, turnedAway, halt } = state;
  // A person who resumes a run that gave up has asked for more tries. One that was only cut short goes on as it was.
  const gaveUp = ending !== undefined && ending.outcome !== "interrupted";
  const next: RunState = {
    ...state,
    limits,
    denied: gaveUp ? undefined : state.denied,
    hint: withHint(state, hint),
    staleClaims: staleClaims ?? state.staleClaims,
    ending: undefined,
    halt: gaveUp ? undefined : halt,
    turnedAway: turnedAway?.until === null || gaveUp ? undefined : turnedAway,
    ...(gaveUp && {
      crashes: 0,
      refusals: 0,
      // An agent that reports no cost gets one more turn.
      isUnmetered: false,
      lastTurn: lastTurn && { ...lastTurn, blocked: null },
    }),
    ...(gaveUp && withoutUnreadExam(state)),
    ...(gaveUp &&
      (halt ?? ending).outcome === "stalled" && {
        attempts: attempts.map((attempt) => ({ ...attempt, countsAsStall: false })),
      }),
  };
  return gaveUp && state.start.plan ? resumeTasks(next) : next;
}

export function fold(state: RunState, event: Event): RunState {
  switch (event.type) {
    case "started":
      return initialState(event);
    case "baseline": {
      const sandbox = sandboxAfter(state, event.sandbox);
      const next = { ...state, baseFindings: event.findings, baselineDigest: event.digest, sandbox };
      if (event.verdict !== "sound") return { ...next, phase: { kind: "unsound", outcome: event.verdict } };
      if (carriedAtHand(state)) return { ...next, phase: { kind: "moved" } };
      const uncommitted = { claims: state.claims, strandedEdits: state.start.strandedEdits };
      return { ...next, phase: hasWorker(state) ? { kind: "red" } : { kind: "worked", uncommitted } };
    }
    case "published":
      return { ...state, published: { branch: event.branch, commit: event.commit }, beforeLanding: undefined };
    case "turn-started":
      return {
        ...state,
        phase: { kind: "working" },
        turns: event.turn,
        sandbox: sandboxAfter(state, event.sandbox),
        staleClaims: event.staleClaims ?? state.staleClaims,
      };
    case "turn-ended":
      return turnEnded(state, event);
    case "turned-away":
      return turnedAway(state, event);
    case "waited":
      return { ...state, turnedAway: undefined };
    case "checked":
      return assessed({ ...state, acceptedBefore: event.acceptedBefore }, event);
    case "examined": {
      const { exam } = event.assessment;
      const exams = exam ? { ...state.exams, [state.current]: exam } : state.exams;
      return assessed({ ...state, exams, acceptedBefore: event.acceptedBefore }, event);
    }
    case "exam-set":
      return { ...addCost(state, event), exams: { ...state.exams, [state.current]: event.exam }, refusals: 0 };
    case "exam-added": {
      const phase = { kind: "worked", uncommitted: { claims: state.claims } } as const;
      return { ...state, phase, head: event.revision, ending: undefined, acceptance: undefined };
    }
    case "judged": {
      const objections = event.assessment.findings.filter(({ severity }) => severity === "violation");
      const vetoes = objections.length > 0 ? { ...state.vetoes, [event.assessment.tree]: objections } : state.vetoes;
      return { ...assessed(addCost(state, event), event), vetoes, refusals: 0 };
    }
    case "briefed":
      return { ...assessed(addCost(state, event), event), refusals: 0 };
    case "task-ended":
      return taskEnded(state, event);
    case "stopped":
      return { ...state, ending: { outcome: event.outcome, reason: event.reason, notes: event.notes } };
    case "resumed":
      return resumed(state, event);
    case "rebased":
      return rebased(state, event);
    case "carried":
      return carriedOver(state, event);
    case "accepted":
      if (state.start.plan) return tasksAccepted(state, event);
      return { ...state, acceptance: event.acceptance, ending: { outcome: "proven", reason: null } };
  }
}
