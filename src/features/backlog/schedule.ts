import { type Budget, roundUsd } from "../../engine/core/budget.ts";
import { type Claim, overlap } from "./overlap.ts";

/** One issue's place in the queue. Amounts are dollars. */
export interface QueueSlot {
  state: "waiting" | "running" | "ended";
  claims: readonly Claim[];
  /** It starts only once these have ended. They come before it in the queue. */
  after?: readonly QueueSlot[];
  spent: number;
  /** The most that it may spend in all, and how much of that it has been granted. */
  cap: number;
  granted: number;
}

export interface Capacity {
  jobs: number;
  /** For all issues together. Its limit is Infinity where the user has named none. */
  budget: Budget;
}

/** What is neither spent nor granted to a job that is running. */
function freeOf(running: readonly QueueSlot[], budget: Budget): number {
  return roundUsd(running.reduce((free, { spent, granted }) => free - Math.max(0, granted - spent), budget.leftUsd));
}

/** The waiting slots that could start together now. None overtakes an earlier one with which it shares a file. */
function startable<Item extends QueueSlot>(slots: readonly Item[], running: readonly Item[], most: number): Item[] {
  const ahead = [...running];
  const found: Item[] = [];
  for (const slot of slots) {
    if (found.length >= most) break;
    if (slot.state !== "waiting") continue;
    const isDue = slot.after?.every(({ state }) => state === "ended") ?? true;
    if (isDue && !ahead.some(({ claims }) => overlap(claims, slot.claims))) found.push(slot);
    ahead.push(slot);
  }
  return found;
}

/**
 * The slot to start now, and the sum at which it must stop. `slots` are in order of priority. The free money is split
 * among those that can start, but not into shares that one call would overrun: then fewer run at a time.
 */
function nextStart<Item extends QueueSlot>(
  slots: readonly Item[],
  { jobs, budget }: Capacity,
): { slot: Item; granted: number } | undefined {
  // After one unknown cost, nobody can tell how much of the total is left.
  if (budget.spent.costUsd === null && Number.isFinite(budget.leftUsd)) return undefined;
  const { dearestUsd } = budget;
  const running = slots.filter(({ state }) => state === "running");
  const candidates = startable(slots, running, jobs - running.length);
  const [slot] = candidates;
  if (!slot) return undefined;
  // An issue that has reached its cap can spend no more, but may still have work to check.
  if (slot.spent >= slot.cap) return { slot, granted: slot.cap };
  const free = freeOf(running, budget);
  // Each running job may pass its share by one call. That much is kept back, until nothing else runs.
  const spare = roundUsd(free - dearestUsd * running.length);
  if (free <= 0 || (running.length > 0 && spare < Math.min(dearestUsd, slot.cap - slot.spent))) return undefined;
  const share = Math.min(spare, Math.max(spare / candidates.length, dearestUsd));
  const granted = Math.min(slot.cap, roundUsd(slot.spent + share));
  return granted > slot.spent ? { slot, granted } : undefined;
}

/**
 * Starts slots for as long as any can start, and returns when none runs. `work` never throws; it keeps `spent` and the
 * budget up to date, and says whether its slot is to wait for another share.
 */
export async function workThrough<Item extends QueueSlot>(
  slots: readonly Item[],
  capacity: Capacity,
  signal: AbortSignal | undefined,
  work: (slot: Item) => Promise<"waiting" | "ended">,
): Promise<void> {
  const running = new Set<Promise<void>>();
  for (;;) {
    const next = signal?.aborted ? undefined : nextStart(slots, capacity);
    if (next) {
      const { slot, granted } = next;
      slot.state = "running";
      slot.granted = granted;
      const job: Promise<void> = work(slot).then((state) => {
        slot.state = state;
        running.delete(job);
      });
      running.add(job);
    } else if (running.size > 0) await Promise.race(running);
    else return;
  }
}
