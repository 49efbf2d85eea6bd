import type { Limits } from "../engine/core/events.ts";
import type { Settings } from "./settings/schema.ts";

export type LimitOptions = Pick<Settings, "maxTurns" | "maxBudget" | "turnTimeout" | "gateTimeout">;

const DEFAULTS: Limits = { maxTurns: 30, maxBudgetUsd: 5, turnTimeoutS: 1800, gateTimeoutS: 1800 };

/** The limits that the settings give, or that we choose ourselves. */
export function limitsFrom(given: LimitOptions, earlier: Limits = DEFAULTS): Limits {
  return {
    ...earlier,
    maxTurns: given.maxTurns ?? earlier.maxTurns,
    maxBudgetUsd: given.maxBudget ?? earlier.maxBudgetUsd,
    turnTimeoutS: given.turnTimeout ?? earlier.turnTimeoutS,
    gateTimeoutS: given.gateTimeout ?? earlier.gateTimeoutS,
  };
}

/** Whoever types a budget means it, so an agent that reports no cost is then stopped. */
export function withFlags(flags: LimitOptions, earlier: Limits): Limits {
  return { ...limitsFrom(flags, earlier), ...(flags.maxBudget !== undefined && { needsCosts: true }) };
}
