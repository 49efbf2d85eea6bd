import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { birthOf, killGroup, killMarked } from "../system/processes.ts";
import type { RunPlaces } from "./places.ts";

const recordPath = ({ records }: RunPlaces): string => join(records, "job");

/** Notes the job that is running, for the case that we die and it does not. Its mark finds it anyway, mostly. */
export function noteJob(places: RunPlaces, pid: number): void {
  try {
    writeFileSync(recordPath(places), `${pid}\n${birthOf(pid)}`);
  } catch {
    // A full disk is reported by the next write that matters.
  }
}

/** Ends whatever a dead run left running. */
export async function endStrays(places: RunPlaces, runId: string): Promise<void> {
  const [pid, birth] = existsSync(recordPath(places)) ? readFileSync(recordPath(places), "utf8").split("\n") : [];
  const isAlive = (): boolean => birth !== undefined && birthOf(Number(pid)) === birth;
  for (let round = 0; round < 200 && isAlive(); round += 1) {
    killGroup(Number(pid));
    await sleep(10);
  }
  await killMarked(runId);
}
