import { type RunResult, resultOf } from "../engine/result.ts";
import { findRun, listRuns, type StoredRun } from "../engine/runs.ts";
import { type Context, inRepository, warn } from "./context.ts";

export type RunStatus = RunResult & { startedAt: string; updatedAt: string };

function statusOf({ id, state, places, holder, startedAt, updatedAt }: StoredRun): RunStatus {
  return { ...resultOf(state, places, holder !== undefined), runId: id, startedAt, updatedAt };
}

export function runStatus(run: string, context: Context): Promise<RunStatus> {
  return inRepository(context, async (repository) => statusOf(findRun(repository, run)));
}

/** Every run of this repository, newest first. */
export function status(context: Context): Promise<{ runs: RunStatus[] }> {
  return inRepository(context, async (repository) => {
    const { runs, damaged } = listRuns(repository);
    for (const { code, problem } of damaged) warn(context, { rule: code, ...problem });
    return { runs: runs.map(statusOf) };
  });
}
