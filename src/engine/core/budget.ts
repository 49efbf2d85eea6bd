// All arithmetic on money. `Spending` is a plain value, so that `fold` can keep it in a run's state, and a `Budget`
// holds one against a limit. Nothing here reads a clock, a disk or a process.
import type { AgentReply } from "../../agents/agent.ts";
import type { Limits } from "./events.ts";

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
  /** Calls have ended, and none of them has reported a cost. */
  isUnmetered: boolean;
}

export const NOTHING_SPENT: Spending = {
  spentUsd: 0,
  costUnknown: false,
  costIsEstimate: false,
  dearestUsd: undefined,
  assumedUsd: 0,
  isUnmetered: false,
};

export function spendingOf(state: Spending): Spending {
  const { spentUsd, costUnknown, costIsEstimate, dearestUsd, assumedUsd, isUnmetered } = state;
  return { spentUsd, costUnknown, costIsEstimate, dearestUsd, assumedUsd, isUnmetered };
}

/** Drops the error of floating-point sums, so that ten times 0.1 reaches a budget of 1. */
export const roundUsd = (usd: number): number => Number(usd.toFixed(9));

/** Adds a cost that says nothing of the price of a whole call, such as that of a draft or of a refused request. */
export function addCost<Sum extends Spending>(sum: Sum, { costUsd, knownCostUsd = 0, costIsEstimate }: Cost): Sum {
  return {
    ...sum,
    spentUsd: roundUsd(sum.spentUsd + (costUsd ?? knownCostUsd)),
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
    assumedUsd: roundUsd(assumedUsd + shortfall),
    isUnmetered: costUsd === null && sum.dearestUsd === undefined,
    ...(costUsd !== null && { dearestUsd: Math.max(dearestUsd, costUsd) }),
  };
}

/** The cost that a proof states. A proof has no way to mark an estimate, so an estimate is stated as unknown. */
export function statedCostOf({ spentUsd, costUnknown, costIsEstimate }: Spending): number | null {
  return costUnknown || costIsEstimate ? null : spentUsd;
}

export function totalOf({ spentUsd, costUnknown, costIsEstimate }: Spending): Required<Cost> {
  return { costUsd: costUnknown ? null : spentUsd, knownCostUsd: spentUsd, costIsEstimate };
}

const NO_MONEY: AgentReply = { text: "", costUsd: 0, stop: { kind: "budget" } };

/** A limit, what has been spent against it, and whether another call may start. */
export class Budget {
  /** The shares of the calls that are running. */
  private reservedUsd = 0;
  private running = 0;
  /** Whether a call has shown what a whole one costs. One that broke off early and cost nothing has not. */
  private isPriceKnown = false;
  private earlierPriceUsd = 0;

  constructor(
    private readonly limits: Pick<Limits, "maxBudgetUsd" | "needsCosts">,
    private spending: Spending = NOTHING_SPENT,
  ) {}

  get spent(): Required<Cost> {
    return totalOf(this.spending);
  }

  get leftUsd(): number {
    const { spentUsd, assumedUsd } = this.spending;
    return roundUsd(this.limits.maxBudgetUsd - spentUsd - assumedUsd - this.reservedUsd);
  }

  get dearestUsd(): number {
    return this.spending.dearestUsd ?? 0;
  }

  /** The user has named the limit, and the agent reports nothing to hold against it. */
  get isUncountable(): boolean {
    return this.limits.needsCosts === true && this.spending.isUnmetered;
  }

  get mayStart(): boolean {
    return this.leftUsd > 0 && !this.isUncountable;
  }

  /** Stricter than `mayStart`, for many short calls: most agents cannot cap their own spending. */
  get coversAnotherCall(): boolean {
    return this.mayStart && this.leftUsd >= (this.isPriceKnown ? this.dearestUsd : this.earlierPriceUsd);
  }

  /** Counts a call that was not made through `spend`. */
  charge(cost: Cost, wasCutShort = false): void {
    this.spending = addCall(this.spending, cost, wasCutShort);
  }

  /** For a change of agent or of work. Until a new price is known, a call is taken to cost what the dearest one did. */
  forgetPrices(): void {
    this.earlierPriceUsd = this.dearestUsd;
    this.isPriceKnown = false;
    this.spending = { ...this.spending, dearestUsd: undefined, isUnmetered: false };
  }

  /**
   * Makes a call if one may start, tells it the most that it may spend, and counts its cost. What is left is shared
   * among `jobs` calls. Until a price is known, a call reserves all of it, so that calls run one at a time.
   */
  async spend<Reply extends AgentReply>(
    call: (mostUsd: number) => Promise<Reply>,
    jobs = 1,
  ): Promise<Reply | AgentReply> {
    if (!this.mayStart) return NO_MONEY;
    const { leftUsd, dearestUsd } = this;
    const evenShare = roundUsd(leftUsd / (jobs - this.running));
    const share = this.isPriceKnown ? Math.min(leftUsd, Math.max(dearestUsd, evenShare)) : leftUsd;
    this.reservedUsd += share;
    this.running += 1;
    try {
      const reply = await call(share);
      this.charge(reply, reply.stop.kind === "timeout");
      this.isPriceKnown ||= reply.stop.kind === "done" || Boolean(reply.costUsd);
      return reply;
    } finally {
      this.reservedUsd -= share;
      this.running -= 1;
    }
  }
}

/** A run's budget as its journal has it. */
export function budgetOf(state: Spending & { limits: Limits }): Budget {
  return new Budget(state.limits, state);
}
