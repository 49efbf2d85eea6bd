const round = (usd: number): number => Number(usd.toFixed(9));

/**
 * One sum of money for calls that run at the same time. Most agents cannot cap their own spending, so a call starts
 * only if what is neither spent nor set aside would cover the dearest call so far. Until a price is known, calls run
 * one at a time.
 */
export class Budget {
  spentUsd = 0;
  isCostUnknown = false;
  /** For the calls that reported no cost. Each counts as the dearest so far. */
  private assumedUsd = 0;
  private hasAnyCall = false;
  private hasAnyCost = false;
  private setAsideUsd = 0;
  private running = 0;
  private guessUsd = 0;
  private dearestUsd: number | undefined;

  constructor(
    private readonly limitUsd: number,
    private readonly jobs: number,
    private readonly wasAskedFor = false,
  ) {}

  private get freeUsd(): number {
    return round(this.limitUsd - this.spentUsd - this.assumedUsd - this.setAsideUsd);
  }

  /** Another judge has other prices. A second opinion is taken to cost no less than the first. */
  forgetPrices(): void {
    this.guessUsd = this.dearestUsd ?? 0;
    this.dearestUsd = undefined;
    this.hasAnyCall = false;
    this.hasAnyCost = false;
  }

  /** The user has named a limit, and the judge's calls have given nothing to hold against it. */
  get cannotBeKept(): boolean {
    return this.wasAskedFor && this.hasAnyCall && !this.hasAnyCost;
  }

  mayStart(): boolean {
    return !this.cannotBeKept && this.freeUsd > 0 && this.freeUsd >= (this.dearestUsd ?? this.guessUsd);
  }

  /** Sets money aside for one call, and returns the most that it may spend. */
  reserve(): number {
    const { freeUsd, dearestUsd } = this;
    const share =
      dearestUsd === undefined ? freeUsd : Math.max(dearestUsd, round(freeUsd / (this.jobs - this.running)));
    this.setAsideUsd += share;
    this.running += 1;
    return share;
  }

  /** A call that broke off early says nothing of the price of a whole one, unless it was dearer. */
  settle(share: number, costUsd: number | null, isWhole: boolean): void {
    this.setAsideUsd -= share;
    this.running -= 1;
    this.spentUsd = round(this.spentUsd + (costUsd ?? 0));
    this.isCostUnknown ||= costUsd === null;
    this.hasAnyCall = true;
    this.hasAnyCost ||= costUsd !== null;
    if (costUsd === null) this.assumedUsd += this.dearestUsd ?? 0;
    if (isWhole || costUsd) this.dearestUsd = Math.max(this.dearestUsd ?? 0, costUsd ?? 0);
  }
}
