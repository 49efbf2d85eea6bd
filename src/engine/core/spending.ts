/** What one call of an agent, or several, cost. */
export interface Cost {
  /** Null when any part of it is unknown. */
  costUsd: number | null;
  /** The part that is known, of a cost that is not. */
  knownCostUsd?: number;
  /** A model in it has no listed price, and was given its maker's highest. */
  costIsEstimate?: boolean;
}

/** The sum of many calls. */
export interface Spending {
  /** The sum of the costs that are known, and whether any is not. */
  spentUsd: number;
  costUnknown: boolean;
  costIsEstimate: boolean;
  /** The highest cost of one call. Undefined until a call has reported one. */
  dearestUsd: number | undefined;
  /** What a budget is charged beyond that, so that a call of unknown cost counts as the dearest before it. */
  assumedUsd: number;
}

export const NOTHING_SPENT: Spending = {
  spentUsd: 0,
  costUnknown: false,
  costIsEstimate: false,
  dearestUsd: undefined,
  assumedUsd: 0,
};

/** So that ten times 0.1 reaches a budget of 1. */
const rounded = (usd: number): number => Number(usd.toFixed(9));

/** Adds a cost that says nothing of the price of a whole call, such as that of a draft or of a refused request. */
export function addCost<Sum extends Spending>(sum: Sum, { costUsd, knownCostUsd = 0, costIsEstimate }: Cost): Sum {
  return {
    ...sum,
    spentUsd: rounded(sum.spentUsd + (costUsd ?? knownCostUsd)),
    costUnknown: sum.costUnknown || costUsd === null,
    costIsEstimate: sum.costIsEstimate || costIsEstimate === true,
  };
}

/** A call that was cut short may have been billed for more than it could report. */
export function addCall<Sum extends Spending>(sum: Sum, cost: Cost, wasCutShort = false): Sum {
  const { dearestUsd = 0, assumedUsd } = sum;
  const { costUsd } = cost;
  const shortfall = costUsd === null || wasCutShort ? Math.max(0, dearestUsd - (costUsd ?? 0)) : 0;
  return {
    ...addCost(sum, cost),
    assumedUsd: rounded(assumedUsd + shortfall),
    ...(costUsd !== null && { dearestUsd: Math.max(dearestUsd, costUsd) }),
  };
}

export function leftOf(budgetUsd: number, { spentUsd, assumedUsd }: Spending): number {
  return rounded(budgetUsd - spentUsd - assumedUsd);
}

/** What a proof states. It holds facts, and has no way to mark an estimate. */
export function statedCostOf({ spentUsd, costUnknown, costIsEstimate }: Spending): number | null {
  return costUnknown || costIsEstimate ? null : spentUsd;
}

export function totalOf({ spentUsd, costUnknown, costIsEstimate }: Spending): Required<Cost> {
  return { costUsd: costUnknown ? null : spentUsd, knownCostUsd: spentUsd, costIsEstimate };
}
