// One process may drive many runs, so a signal cannot stop just one. A file among its records can.
import { existsSync, writeFileSync } from "node:fs";
import { remove } from "../../system/files.ts";
import type { Context } from "../context.ts";
import type { RunResult } from "../results/result.ts";
import { type RunPlaces, stopPath } from "./places.ts";

const LOOK_EVERY_MS = 500;

export function requestStop(places: RunPlaces): void {
  writeFileSync(stopPath(places), "");
}

/** Only `discard` asks a run to stop, so one that was stopped in that way has nothing left to point to. */
export function unlessDiscarded(result: RunResult, places: RunPlaces): RunResult {
  const isDiscarded = result.outcome === "interrupted" && existsSync(stopPath(places));
  return isDiscarded ? { ...result, isDiscarded, branch: null, logs: null } : result;
}

/** Gives `body` a context whose signal also fires when another process asks the run to stop. */
export async function untilStopped<Result>(
  places: RunPlaces,
  context: Context,
  body: (context: Context) => Promise<Result>,
): Promise<Result> {
  const stopper = new AbortController();
  remove(stopPath(places));
  const timer = setInterval(() => existsSync(stopPath(places)) && stopper.abort(), LOOK_EVERY_MS).unref();
  const signal = AbortSignal.any([stopper.signal, ...(context.signal ? [context.signal] : [])]);
  try {
    return await body({ ...context, signal });
  } finally {
    clearInterval(timer);
  }
}
