import { contractDigest } from "../core/contract/contract.ts";
import type { Repository } from "../system/git/repository.ts";
import type { Context } from "./context.ts";
import type { Limits } from "./core/events.ts";
import { type Assignments, type EventOf, JOURNAL_VERSION } from "./core/events.ts";
import type { RunResult } from "./results/result.ts";
import { newRunId } from "./store/places.ts";

/** How a person follows a run. */
export interface WatchOptions {
  verbose?: boolean;
  notify?: string;
}

export interface EngineOptions {
  /** The git remote that commits travel through. */
  remote?: string;
  /** `HOST:PORT` of the engine's server. */
  address?: string;
}

/**
 * What drives a backlog's runs, several at once. Each call has a context of its own: the engine reports every event to
 * its `onProgress` as `recorded`, and ends the run as `interrupted` on its `signal`. Wherever the steps are performed,
 * by the time a call returns the run's journal, branch and proof are on this machine.
 */
export interface Engine {
  /** What the yes allows besides the runs themselves. */
  notice?: string;
  /** Whether the steps are performed by workers, which may be other machines. */
  isElsewhere?: boolean;
  /** Begins a run that has had its yes. The first event reported is `started`. */
  start(parts: Assignments, start: Start, watch: WatchOptions, context: Context): Promise<RunResult>;
  /** Goes on with a stored run under these limits. One that is over is only reported. */
  resume(runId: string, limits: Limits, watch: WatchOptions, context: Context): Promise<RunResult>;
  /** Called once, when no call is left running. */
  close(): Promise<void>;
}

/** Called before the yes, so that an engine that cannot work says so before anything is spent. */
export type OpenEngine = (options: EngineOptions, repository: Repository, context: Context) => Promise<Engine>;

export type Start = Omit<EventOf<"started">, "type" | "version" | "runId" | "contracts">;

const frozen = (assignment: Assignments[0]): EventOf<"started">["contracts"][0] => ({
  ...assignment,
  digest: contractDigest(assignment.contract),
});

export function startedEvent([first, ...rest]: Assignments, start: Start): EventOf<"started"> {
  const contracts = [frozen(first), ...rest.map(frozen)] satisfies EventOf<"started">["contracts"];
  return { type: "started", version: JOURNAL_VERSION, runId: newRunId(), contracts, ...start };
}
