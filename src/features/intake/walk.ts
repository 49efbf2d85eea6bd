import type { Overview, Procedure, ProcedureStep } from "./format.ts";
import type { InterviewEntry } from "./state.ts";
import { type OverviewId, type ProcedureId, STEP_FIELDS } from "./words/ids.ts";

export const MOST_STEPS = 50;
const MOST_STRIKES = 2;

const OVERVIEW_FIELDS: Readonly<Record<OverviewId, keyof Overview>> = {
  "overview.steps": "step_count_estimate",
  "overview.participants": "participants",
  "overview.frequency": "frequency",
};
const OVERVIEW_IDS = Object.keys(OVERVIEW_FIELDS) as OverviewId[];

/** A walk through today's procedure that is under way. */
export interface Walk {
  phase: "step" | "more" | "overview";
  steps: ProcedureStep[];
  /** The answers so far of this step, or of the overview. */
  draft: string[];
  strikes: number;
  /** What a review goes over again. */
  before?: Procedure;
}

export function startWalk(before?: Procedure): Walk {
  const isOverviewOnly = before?.mode === "overview_fallback" && !before.steps?.length;
  return { phase: isOverviewOnly ? "overview" : "step", steps: [], draft: [], strikes: 0, before };
}

/** The question that the walk is at, and what was said to it before the review. */
export function questionIn({ phase, steps, draft, before }: Walk): { id: ProcedureId; old?: string } {
  if (phase === "overview") {
    const id = OVERVIEW_IDS[draft.length] ?? "overview.frequency";
    return { id, old: before?.overview?.[OVERVIEW_FIELDS[id]] };
  }
  const oldSteps = before?.steps ?? [];
  if (phase === "more") {
    const old = steps.length < oldSteps.length ? "yes" : "no";
    return { id: "step.more", old: steps.length <= oldSteps.length ? old : undefined };
  }
  const field = STEP_FIELDS[draft.length] ?? "frequency";
  return { id: `step.${field}`, old: oldSteps[steps.length]?.[field] };
}

function afterField(walk: Walk, text: string): Walk | Procedure {
  const draft = [...walk.draft, text];
  const { steps, before } = walk;
  if (walk.phase === "overview") {
    const [step_count_estimate = "", participants = "", frequency] = draft;
    if (frequency === undefined) return { ...walk, draft };
    const overview = { step_count_estimate, participants, frequency };
    return { mode: "overview_fallback", difficulty_flag: true, overview, ...(steps.length > 0 && { steps }) };
  }
  const [action = "", input = "", output = "", tool = "", frequency] = draft;
  if (frequency === undefined) return { ...walk, draft, strikes: 0 };
  const next = { ...walk, steps: [...steps, { action, input, output, tool, frequency }], draft: [], strikes: 0 };
  if (before?.mode === "overview_fallback")
    return { ...next, phase: next.steps.length < (before.steps?.length ?? 0) ? "step" : "overview" };
  const isFull = next.steps.length >= Math.max(MOST_STEPS, before?.steps.length ?? 0);
  return isFull ? { mode: "detailed", steps: next.steps } : { ...next, phase: "more" };
}

/** The walk one answer on, or the procedure if that answer ended it. */
export function advance(
  walk: Walk,
  entry: Extract<InterviewEntry, { kind: "step" | "more" | "strike" }>,
): Walk | Procedure {
  switch (entry.kind) {
    case "step":
      return afterField(walk, entry.text);
    case "more":
      return entry.isMore ? { ...walk, phase: "step", strikes: 0 } : { mode: "detailed", steps: walk.steps };
    case "strike": {
      const strikes = walk.strikes + 1;
      return strikes < MOST_STRIKES ? { ...walk, strikes } : { ...walk, phase: "overview", draft: [], strikes };
    }
  }
}
