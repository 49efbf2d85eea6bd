// What a run has to wait for, since it builds on other work.
import type { Advice, Locale } from "../../core/locale.ts";
import type { MergeStates } from "../../engine/landing/merge-state.ts";
import type { StoredRun } from "../../engine/store/runs.ts";
import { orphanAmong } from "./choose.ts";
import { landMessages } from "./words.ts";

export interface Wait {
  reason: Advice;
  /** Empty where another run has to be seen to first. */
  next: string[];
}

const idsOf = (runs: readonly StoredRun[]): string => runs.map(({ id }) => id).join(" ");

/** Undefined if the run waits for nothing. `isStuck` says of a run that there is no use in trying to land it now. */
export async function waitOf(
  run: StoredRun,
  merges: MergeStates,
  isStuck: (run: StoredRun) => boolean,
  lang: Locale,
): Promise<Wait | undefined> {
  const words = landMessages[lang];
  const awaited = await merges.awaitedBy(run);
  const stuck = awaited.filter(isStuck);
  if (stuck.length > 0) return { reason: words.waitsFor(idsOf(stuck)), next: [] };
  const orphan = await orphanAmong(run, merges);
  const toLand = orphan ? await merges.awaitedBy(orphan) : [...awaited, run];
  if (orphan && toLand.length === 0) {
    const reason = words.buildsOnDiscarded((await merges.discardedUnder(orphan)).join(" "));
    return { reason, next: [`donewhen resume ${orphan.id} --rebase`] };
  }
  if (awaited.length === 0) return undefined;
  return { reason: words.buildsOn(idsOf(awaited), !orphan), next: [`donewhen land ${idsOf(toLand)}`] };
}
