import { existsSync, mkdirSync } from "node:fs";
import { InputError, KnownError } from "../../core/findings/errors.ts";
import type { Repository } from "../../system/git/repository.ts";
import { removeLeftovers } from "../../system/leftovers.ts";
import { lockHolder, takeLock } from "../../system/lock.ts";
import { killMarked } from "../../system/processes.ts";
import { withoutLanding } from "../core/rebase.ts";
import type { RunState } from "../core/state.ts";
import { type RunResult, resultOf } from "../results/result.ts";
import { engineMessages } from "../words.ts";
import { repairWorkTree } from "../work-tree/repair-work-tree.ts";
import { listArmed } from "./armed.ts";
import { type History, Journal, readJournal } from "./journal.ts";
import { discard, handoverPath, journalPath, listRunIds, placesOf, placesSetAside, type RunPlaces } from "./places.ts";
import { claimKey, releaseKey } from "./repository-key.ts";

export interface StoredRun extends History {
  /** With a landing that has not succeeded, which `state` leaves out. */
  latest: RunState;
  id: string;
  places: RunPlaces;
  /** The process that is driving it now. */
  holder: number | undefined;
}

function readRun(repository: Repository, id: string): StoredRun | undefined {
  const places = placesOf(repository, id);
  const history = readJournal(journalPath(places), repository.lang);
  if (!history) return undefined;
  const { state: latest } = history;
  return { ...history, state: withoutLanding(latest), latest, id, places, holder: lockHolder(places.records) };
}

/** Lists the runs, newest first. One damaged journal does not hide the other runs. */
export function listRuns(repository: Repository): { runs: StoredRun[]; damaged: KnownError[] } {
  const [runs, damaged]: [StoredRun[], KnownError[]] = [[], []];
  for (const id of listRunIds(repository)) {
    try {
      const run = readRun(repository, id);
      if (run) runs.push(run);
    } catch (error) {
      if (!(error instanceof KnownError)) throw error;
      damaged.push(error);
    }
  }
  return { runs: runs.sort((a, b) => b.startedAt.localeCompare(a.startedAt)), damaged };
}

/** The id that starts or ends with the name. No journal is read, so it may be that of a damaged run. */
export function runIdNamed(repository: Repository, name: string): string | undefined {
  const ids = listRunIds(repository).filter((id) => name !== "" && (id.startsWith(name) || id.endsWith(`-${name}`)));
  if (ids.length < 2) return ids[0];
  throw new InputError("ambiguous-run", engineMessages[repository.lang].ambiguousRun(name, ids.length));
}

/** Finds a run by its id, the start or end of its id, or its branch. */
export function findRun(repository: Repository, name: string): StoredRun {
  const id = runIdNamed(repository, name);
  const isOnBranch = ({ state }: StoredRun): boolean => state.published?.branch === name;
  const run = id ? readRun(repository, id) : listRuns(repository).runs.find(isOnBranch);
  if (!run) throw new InputError("no-such-run", engineMessages[repository.lang].noSuchRun(name));
  return run;
}

/** A run's result for a command that only reads it. An armed run that no hook holds any more counts as interrupted. */
export function resultOfStored({ id, state, places, holder }: StoredRun, { env }: Repository): RunResult {
  const result = resultOf(state, places, holder !== undefined);
  if (result.outcome !== "armed" || holder !== undefined || listArmed(env).some(({ runId }) => runId === id))
    return result;
  return resultOf({ ...state, ending: { outcome: "interrupted", reason: null } }, places, false);
}

export async function holding<Result>(
  repository: Repository,
  runId: string,
  body: (places: RunPlaces) => Promise<Result>,
): Promise<Result> {
  const places = placesOf(repository, runId);
  mkdirSync(places.records, { recursive: true, mode: 0o700 });
  claimKey(repository);
  const lock = takeLock(places.records);
  if ("heldBy" in lock)
    throw new InputError("run-is-active", engineMessages[repository.lang].runIsActive(runId, lock.heldBy));
  try {
    return await body(places);
  } finally {
    lock.release();
  }
}

/** Removes a run that ended before anything was spent or kept. */
export function discardRun(repository: Repository, places: RunPlaces): void {
  discard(repository, [places.work, places.records]);
  releaseKey(repository);
}

/**
 * Ends the run's leftover processes. The process that last drove it may have died since this command began, or had
 * nowhere to note its jobs.
 */
export async function endJobsOf(runId: string, repository: Repository): Promise<void> {
  await removeLeftovers(repository);
  await killMarked(runId);
}

/** Locks a stored run, ends what it left running, and reads its journal afresh before `body` gets it. */
export function reopening<Result>(
  repository: Repository,
  runId: string,
  body: (journal: Journal, places: RunPlaces) => Promise<Result>,
): Promise<Result> {
  return holding(repository, runId, async (places) => {
    // The jobs of a run that was handed over are a worker's, which may be on this machine.
    if (!existsSync(handoverPath(places))) await endJobsOf(runId, repository);
    for (const one of [places, ...placesSetAside(places)]) await repairWorkTree(repository, one);
    return body(Journal.reopen(journalPath(places), findRun(repository, runId).latest), places);
  });
}
