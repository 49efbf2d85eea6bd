import type { Assignments, Limits } from "../../engine/core/events.ts";
import type { RunResult } from "../../engine/result.ts";
import type { BacklogRunOptions } from "../../features/backlog/options.ts";
import type { WatchOptions } from "../../features/run/options.ts";
import { oneOf } from "../../questions/keyword.ts";
import type { Repository } from "../../system/git/repository.ts";
import type { Context } from "../context.ts";
import type { Start } from "../run/conduct.ts";

export type EngineOptions = Pick<BacklogRunOptions, "engine" | "remote" | "address">;

/**
 * What drives a backlog's runs, several at once. Each call has a context of its own: the engine reports every event to
 * its `onProgress` as `recorded`, and ends the run as `interrupted` on its `signal`. Wherever the steps are performed,
 * by the time a call returns the run's journal, branch and proof are on this machine.
 */
export interface Engine {
  /** What the yes allows besides the runs themselves. */
  notice?: string;
  /** Begins a run that has had its yes. The first event reported is `started`. */
  start(parts: Assignments, start: Start, watch: WatchOptions, context: Context): Promise<RunResult>;
  /** Goes on with a stored run under these limits. One that is over is only reported. */
  resume(runId: string, limits: Limits, watch: WatchOptions, context: Context): Promise<RunResult>;
  /** Called once, when no call is left running. */
  close(): Promise<void>;
}

/** Called before the yes, so that an engine that cannot work says so before anything is spent. */
export type OpenEngine = (options: EngineOptions, repository: Repository, context: Context) => Promise<Engine>;

const ENGINES = {
  local: async (): Promise<OpenEngine> => (await import("./local-engine.ts")).openLocalEngine,
  temporal: async (): Promise<OpenEngine> => (await import("../temporal/engine.ts")).openTemporalEngine,
};

export const openEngine: OpenEngine = async (options, repository, context) => {
  const names = Object.keys(ENGINES) as (keyof typeof ENGINES)[];
  const open = await ENGINES[oneOf("--engine", options.engine ?? "local", names, context.lang)]();
  return open(options, repository, context);
};
