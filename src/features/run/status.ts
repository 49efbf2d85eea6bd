import { existsSync } from "node:fs";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import { withSource } from "../../engine/results/changed-code.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { findRun, listRuns, resultOfStored, type StoredRun } from "../../engine/store/runs.ts";
import { git } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";

type RunStatus = RunResult & { startedAt: string; updatedAt: string };

/** `clean`, or the user, may have removed a run's branch and logs since. */
async function statusesOf(repository: Repository, runs: StoredRun[]): Promise<RunStatus[]> {
  const branches = (
    await git(repository, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads/donewhen/"])
  ).split("\n");
  return runs.map((run) => {
    const { id, startedAt, updatedAt } = run;
    const result = resultOfStored(run, repository);
    const branch = branches.find((name) => name === result.branch) ?? null;
    const logs = result.logs !== null && existsSync(result.logs) ? result.logs : null;
    return { ...result, runId: id, branch, logs, startedAt, updatedAt };
  });
}

/** One run, or every run of this repository, newest first. */
export function status({ run }: { run?: string }, context: Context): Promise<{ runs: RunStatus[] }> {
  return inRepository(context, async (repository) => {
    const { runs, damaged } =
      run === undefined ? listRuns(repository) : { runs: [findRun(repository, run)], damaged: [] };
    for (const { code, problem } of damaged) warn(context, { rule: code, ...problem });
    const statuses = await statusesOf(repository, runs);
    const [[one], [stored]] = [statuses, runs];
    if (run === undefined || !one || !stored) return { runs: statuses };
    return { runs: [await withSource(one, stored.state.contract, repository)] };
  });
}
