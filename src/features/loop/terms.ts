import type { Contract, MetricGate } from "../../core/contract/contract.ts";

export const FORMAT = 1;

/** A value that is still to be decided. */
export const OPEN = "[?]";

export type Mode = Exclude<Contract["mode"], "auto">;

export interface SecretReference {
  name: string;
  /** `op://vault/item/field` */
  reference: string;
}

/** What a spec's goal and value lines say. A value that is absent, or cannot be read, is undefined. */
export interface Terms {
  /** From the title, or else the goal's slug. */
  name: string;
  goal: string;
  mode: Mode;
  gates: string[];
  metrics: MetricGate[];
  /** Paths and globs from the repository's root. Empty means all. */
  scope: string[];
  /** As `--verifier` takes it, so it may be `none`. */
  verifier: string | undefined;
  rubric: string[];
  env: SecretReference[];
  humanGate: boolean;
  sameError: number | undefined;
  feedbackLines: number | undefined;
  maxBudgetUsd: number | undefined;
  maxTurns: number | undefined;
}

/** What `run` takes for a limit that is not given, and so what a new spec starts from. */
export const DEFAULT_LIMITS = { sameError: 5, feedbackLines: 50, maxBudgetUsd: 5, maxTurns: 30 } as const;
export type Limit = keyof typeof DEFAULT_LIMITS;
export type SpecLimits = Record<Limit, number>;

export const LABELS = {
  format: "Format",
  sameError: "Same error",
  verifier: "Verifier",
  rubric: "Rubric",
  mode: "Mode",
  gates: "Gate",
  metrics: "Metric",
  scope: "Scope",
  env: "Env",
  feedbackLines: "Feedback lines",
  maxBudgetUsd: "Max budget",
  maxTurns: "Max turns",
  humanGate: "Human gate",
} as const;
export type Label = keyof typeof LABELS;

export const HEADINGS = {
  goal: "End Goal",
  termination: "Termination Condition",
  gates: "Verification Gates",
  feedback: "Feedback Loop",
  state: "State Across Turns",
  context: "Context Management",
  errors: "Error Handling",
  cost: "Cost Guard",
  adversary: "Adversarial Verifier",
  human: "Human Gate",
  howToRun: "How to Run",
} as const;
export type SectionName = keyof typeof HEADINGS;

/** The goal, and the seven elements. */
export const REQUIRED_SECTIONS = [
  "goal",
  "termination",
  "gates",
  "feedback",
  "state",
  "context",
  "errors",
  "cost",
] as const;
