import { existsSync } from "node:fs";
import type { Advice } from "../../core/locale.ts";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import { type MergeState, type MergeStates, unlessKnown } from "../../engine/landing/merge-state.ts";
import { withSource } from "../../engine/results/changed-code.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import { findRun, listRuns, resultOfStored, type StoredRun } from "../../engine/store/runs.ts";
import type { Repository } from "../../system/git/repository.ts";
import { runPool } from "../../system/pool.ts";
import { mergeStatesHere } from "../run/index.ts";
import { waitOf } from "./awaited.ts";
import { allLandable, changeOfBranch, commandToLand, isProven } from "./choose.ts";
import { nextAfterLanding, nextOf } from "./next.ts";
import { landMessages } from "./words.ts";

export interface RunStatus extends RunResult {
  startedAt: string;
  updatedAt: string;
  merge: MergeState | null;
  /** What a landing on today's tip came to, where it did not succeed. */
  landing: RunResult["outcome"] | null;
  /** Why proven work is not in line to land, where no command says it. */
  obstacle: Advice | null;
  next: string[];
}

/** The user's branch, and what `land --all` would do there. */
interface Here extends Awaited<ReturnType<typeof allLandable>> {
  merges: MergeStates;
}

type Advised = Pick<RunStatus, "obstacle" | "next">;

/** Each look at a run only waits for git. */
const AT_A_TIME = 4;

const isToLand = ([first]: readonly string[]): boolean => first?.startsWith("donewhen land") ?? false;

/** How a landing ended says nothing of another tip. */
function hasLanding({ latest, holder }: StoredRun, merges: MergeStates | undefined): boolean {
  return (
    latest.beforeLanding !== undefined && (holder !== undefined || latest.start.base.commit === merges?.tip.commit)
  );
}

async function adviceOnProven(run: StoredRun, { merges, passedOver }: Here, repository: Repository): Promise<Advised> {
  const [{ id, latest, places }, { lang }] = [run, repository];
  const changed = await changeOfBranch(run, merges, repository);
  if (changed) return { next: [], obstacle: changed };
  if (hasLanding(run, merges)) {
    const next = nextAfterLanding(latest, places, lang);
    const { outcome, reason } = resultOf(latest, places, false);
    return {
      next,
      obstacle: next.length > 0 ? null : (reason ?? { message: landMessages[lang].lastLanding(outcome) }),
    };
  }
  if (!(await merges.isStillToMerge(run))) return { next: [], obstacle: null };
  const isStuck = (one: StoredRun): boolean =>
    !isProven(one.state) || (hasLanding(one, merges) && !isToLand(nextAfterLanding(one.latest, one.places, lang)));
  const wait = await waitOf(run, merges, isStuck, lang);
  const next = wait?.next ?? [`donewhen land ${id}`];
  return { next, obstacle: wait && !isToLand(next) ? wait.reason : (passedOver.get(id) ?? null) };
}

async function adviceOn(
  run: StoredRun,
  status: Omit<RunStatus, keyof Advised>,
  here: Here | undefined,
  repository: Repository,
): Promise<Advised> {
  const { merge, outcome, branch, logs } = status;
  const only = (next: string[]): Advised => ({ next, obstacle: null });
  if (run.holder !== undefined) return only([]);
  // `clean` leaves a run that was cut short.
  if (merge === "merged" && outcome !== "interrupted") return only((branch ?? logs) ? ["donewhen clean"] : []);
  if (outcome !== "proven") return only(nextOf(status, repository.lang));
  if (!here || !run.state.published || run.state.start.conversation) return only([]);
  return (await adviceOnProven(run, here, repository).catch(unlessKnown)) ?? only([]);
}

/** `clean`, or the user, may have removed a run's branch and logs since. */
async function statusOf(run: StoredRun, here: Here | undefined, repository: Repository): Promise<RunStatus> {
  const { id, startedAt, updatedAt, state, latest, places, holder } = run;
  const result = resultOfStored(run, repository);
  const merges = here?.merges;
  const branch = merges?.branchOf(run)?.name ?? null;
  const found = merges && state.published ? await merges.of(run).catch(unlessKnown) : null;
  const merge = branch !== null || found === "merged" ? found : null;
  const logs = result.logs !== null && existsSync(result.logs) ? result.logs : null;
  const isLanding = hasLanding(run, merges) && merge !== "merged";
  const landing = isLanding ? resultOf(latest, places, holder !== undefined).outcome : null;
  const status = { ...result, runId: id, branch, logs, startedAt, updatedAt, merge, landing };
  return { ...status, ...(await adviceOn(run, status, here, repository)) };
}

export async function commandToLandHere(runIds: readonly string[], repository: Repository): Promise<string | null> {
  const merges = runIds.length > 0 ? await mergeStatesHere(repository) : undefined;
  return merges ? commandToLand(runIds, merges, repository).catch(unlessKnown) : null;
}

/** The command that lands whatever is ready, and has not been tried in vain. */
function landCommand(statuses: RunStatus[], { runs, merges }: Here, repository: Repository): Promise<string | null> {
  const ready = statuses.filter(({ next }) => isToLand(next));
  const ids = runs.map(({ id }) => id).filter((id) => ready.some(({ runId }) => runId === id));
  return commandToLand(ids, merges, repository);
}

async function lookHere(runs: readonly StoredRun[], repository: Repository): Promise<Here | undefined> {
  const merges = await mergeStatesHere(repository, runs);
  const landable = merges && (await allLandable(merges, repository).catch(unlessKnown));
  return merges && { merges, runs: [], passedOver: new Map(), ...landable };
}

/** One run, or every run of this repository, newest first. */
export function status(
  { run }: { run?: string },
  context: Context,
): Promise<{ runs: RunStatus[]; land?: string | null }> {
  return inRepository(context, async (repository) => {
    const named = run === undefined ? undefined : findRun(repository, run);
    const { runs, damaged } = listRuns(repository);
    const here = await lookHere(runs, repository);
    if (named)
      return { runs: [await withSource(await statusOf(named, here, repository), named.state.contract, repository)] };
    for (const { code, problem } of damaged) warn(context, { rule: code, ...problem });
    const statuses: RunStatus[] = [];
    await runPool([...runs.entries()], { jobs: AT_A_TIME }, async ([at, one]) => {
      statuses[at] = await statusOf(one, here, repository);
    });
    return { runs: statuses, land: here ? await landCommand(statuses, here, repository).catch(unlessKnown) : null };
  });
}
