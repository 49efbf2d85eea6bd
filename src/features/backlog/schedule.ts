import { type Claim, overlap } from "./overlap.ts";

/** One issue's place in the queue. Amounts are dollars. */
export interface Slot {
  state: "waiting" | "running" | "ended";
  claims: readonly Claim[];
  spent: number;
  /** The most that it may spend in all, and how much of that it has been granted. */
  cap: number;
  granted: number;
}

export interface Terms {
  jobs: number;
  /** Infinity for none. */
  total: number;
  /** The most that one call of an agent has cost so far. */
  dearestCall: number;
  /** Set once a call has not said what it cost. */
  isCostUnknown?: boolean;
}

const rounded = (usd: number): number => Number(usd.toFixed(9));

/** What is neither spent nor promised to a job that is running. */
function freeOf(slots: readonly Slot[], total: number): number {
  const held = ({ state, spent, granted }: Slot): number => (state === "running" ? Math.max(spent, granted) : spent);
  return rounded(slots.reduce((free, slot) => free - held(slot), total));
}

/** The waiting slots that could start together now. None overtakes an earlier one with which it shares a file. */
function startable<Item extends Slot>(slots: readonly Item[], running: readonly Item[], most: number): Item[] {
  const ahead = [...running];
  const found: Item[] = [];
  for (const slot of slots) {
    if (found.length >= most) break;
    if (slot.state !== "waiting") continue;
    if (!ahead.some(({ claims }) => overlap(claims, slot.claims))) found.push(slot);
    ahead.push(slot);
  }
  return found;
}

/**
 * The slot to start now, and the sum at which it must stop. `slots` are in order of priority. The free money is split
 * among those that can start, but not into shares that one call would overrun: then fewer run at a time.
 */
function nextStart<Item extends Slot>(
  slots: readonly Item[],
  { jobs, total, dearestCall, isCostUnknown }: Terms,
): { slot: Item; granted: number } | undefined {
  // Nobody can tell how much of the total is left.
  if (isCostUnknown && Number.isFinite(total)) return undefined;
  const running = slots.filter(({ state }) => state === "running");
  const candidates = startable(slots, running, jobs - running.length);
  const [slot] = candidates;
  if (!slot) return undefined;
  // It can spend no more, and may still have work to check.
  if (slot.spent >= slot.cap) return { slot, granted: slot.cap };
  const free = freeOf(slots, total);
  // Each running job may pass its share by one call. That much is kept back, until nothing else runs.
  const spare = rounded(free - dearestCall * running.length);
  if (free <= 0 || (running.length > 0 && spare < Math.min(dearestCall, slot.cap - slot.spent))) return undefined;
  const share = Math.min(spare, Math.max(spare / candidates.length, dearestCall));
  const granted = Math.min(slot.cap, rounded(slot.spent + share));
  return granted > slot.spent ? { slot, granted } : undefined;
}

/**
 * Starts slots for as long as any can start, and returns when none runs. `work` never throws; it keeps `spent` up to
 * date, and says whether its slot is to wait for another share.
 */
export async function workThrough<Item extends Slot>(
  slots: readonly Item[],
  terms: Terms,
  signal: AbortSignal | undefined,
  work: (slot: Item) => Promise<"waiting" | "ended">,
): Promise<void> {
  const running = new Set<Promise<void>>();
  for (;;) {
    const next = signal?.aborted ? undefined : nextStart(slots, terms);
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
