import type { MetricGate } from "../../../core/contract/contract.ts";
import { isTestFile } from "../../../core/contract/paths.ts";
import { slugOf } from "../../../core/contract/slug.ts";
import type { Locale } from "../../../core/locale.ts";
import type { DeclaredGate } from "../../found-gates/index.ts";
import type { Mode, SpecLimits, Terms } from "../terms.ts";
import { loopSpecMessages } from "../words/spec.ts";
import { type Count, countIn } from "./count.ts";
import { type Inference, infer, type TaskType } from "./infer.ts";
import { type GoalPath, namedPaths } from "./named-paths.ts";
import type { Project } from "./project.ts";

export const ELEMENTS = ["context", "feedback", "gate", "termination", "errors", "state", "cost"] as const;
export type Element = (typeof ELEMENTS)[number];

/** What the person has decided, by flag or by answer. */
export interface Choices {
  goal: string;
  type?: TaskType | undefined;
  verifier?: string | undefined;
  mode?: Mode;
  gates: string[];
  metrics: MetricGate[];
  /** The person said that no command can tell whether the goal is met. */
  isLeftToPerson?: boolean;
  limits: SpecLimits;
  /** Answers that set no value, which go into the spec as prose. */
  notes: { about: Element; text: string }[];
  failHooks: boolean;
}

type GateOrigin =
  { kind: "given" } | { kind: "none" } | ({ kind: "count" } & Count) | ({ kind: "found" } & DeclaredGate);

export interface LoopDraft {
  terms: Terms & SpecLimits & { verifier: string };
  inference: Inference;
  origin: GateOrigin;
  /** A command could tell whether the goal is met, but we know of none. */
  isGateOpen: boolean;
  notes: Choices["notes"];
  failHooks: boolean;
}

/** A test that the goal names is what must pass, not what may change. */
function scopeOf(named: readonly GoalPath[]): string[] {
  const work = named.filter(
    ({ kind, path, written }) => !isTestFile(`${path ?? written}${kind === "folder" ? "/" : ""}`),
  );
  // A fence round only some of the work would forbid the rest.
  if (work.some(({ path }) => path === undefined)) return [];
  return work.map(({ kind, path }) => (kind === "folder" ? `${path}/**` : `${path}`));
}

function originOf(choices: Choices, { topic }: Inference, named: readonly GoalPath[], project: Project): GateOrigin {
  if (choices.gates.length + choices.metrics.length > 0) return { kind: "given" };
  const count = countIn(choices.goal, named, project);
  if (count) return { kind: "count", ...count };
  const found = (topic === "compile" && project.gates.compile) || project.gates.test;
  return found ? { kind: "found", ...found } : { kind: "none" };
}

/** The traits once it is known that no command decides: the person said so, or none was found for work of taste. */
function withPerson(inference: Inference, by: "answer" | "no-command"): Inference {
  if (inference.humanGate) return inference;
  return { ...inference, humanGate: true, reasons: { ...inference.reasons, humanGate: { by, words: [] } } };
}

/** Fills in all that the person has left undecided. */
export function draftOf(choices: Choices, project: Project, lang: Locale): LoopDraft {
  const { goal, limits, notes, failHooks, isLeftToPerson } = choices;
  const named = namedPaths(goal, project);
  const files = named.filter(({ kind }) => kind === "file").map(({ written }) => written);
  const inferred = infer(goal, files, choices);
  const origin = originOf(choices, inferred, named, project);
  const isDeterministic = inferred.type === "deterministic";
  const needsPerson = isLeftToPerson || (origin.kind === "none" && !isDeterministic);
  const inference = needsPerson ? withPerson(inferred, isLeftToPerson ? "answer" : "no-command") : inferred;

  const { rubrics } = loopSpecMessages[lang];
  const { topic, verifier, humanGate, size } = inference;
  const rubric =
    topic === "ui" || topic === "docs" || topic === "review" || topic === "conformance"
      ? rubrics[topic]
      : rubrics.other;
  const terms: LoopDraft["terms"] = {
    name: slugOf(goal),
    goal,
    // A count is short of its target at the base, whatever the kind of work.
    mode:
      choices.mode ?? (isDeterministic || origin.kind === "count" || choices.metrics.length > 0 ? "fix" : "refactor"),
    gates: origin.kind === "found" ? origin.commands : choices.gates,
    metrics: origin.kind === "count" ? origin.metrics : choices.metrics,
    scope: size === "repo" ? [] : scopeOf(named),
    verifier,
    rubric: verifier === "none" && isDeterministic ? [] : rubric,
    env: [],
    humanGate,
    ...limits,
  };
  return { terms, inference, origin, isGateOpen: origin.kind === "none" && isDeterministic, notes, failHooks };
}
