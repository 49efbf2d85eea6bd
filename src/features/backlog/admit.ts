import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { limitsFrom } from "../../commands/limits.ts";
import { sandboxFrom } from "../../commands/sandbox.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { InputError } from "../../core/findings/errors.ts";
import { type Context, warn } from "../../engine/context.ts";
import { failureOf } from "../../engine/results/failure.ts";
import { resultOf } from "../../engine/results/result.ts";
import { repositoryKey } from "../../engine/store/repository-key.ts";
import { listRuns, type StoredRun } from "../../engine/store/runs.ts";
import { readNote, writeNote } from "../../engine/store/stored-note.ts";
import { redactorFor } from "../../proof/redactor.ts";
import { takeLock } from "../../system/lock.ts";
import { stateHome } from "../../system/state-home.ts";
import { isLoopSpec } from "../loop/index.ts";
import { type LoadedIssue, ownIssue } from "../qualify/index.ts";
import { redactedWork, workFromIssue } from "../run/index.ts";
import { askedToday } from "./asked.ts";
import { entryOf, isMarkedDone } from "./dependencies/entry.ts";
import { link } from "./dependencies/link.ts";
import { failedDependencies, standsOnDependencies } from "./dependencies/starting-point.ts";
import { canGoOn, changedTerms, issueKey } from "./earlier.ts";
import { priorityOf } from "./priority.ts";
import { claimsIn, contextOf, end, heldBack, type Queue, type QueuedIssue, refuse, withoutRun } from "./queue.ts";
import { type BacklogSource, gatherSources, loadedFrom } from "./sources.ts";
import { backlogMessages } from "./words.ts";

const aliasSchema = z.object({ keys: z.array(z.string()) });
const aliasPath = (folder: string): string => join(folder, "frozen-as.json");

function aliasesOf(folder: string, { context }: Queue): string[] {
  return readNote(aliasPath(folder), aliasSchema, context.lang)?.keys ?? [];
}

/** A journal holds the issue with its drafted Plan. This notes, before the run starts, which text that came from. */
export function noteFrozen({ hold }: QueuedIssue, contract: Contract, queue: Queue): void {
  const key = issueKey(contract);
  if (hold && hold.key !== key) writeNote(aliasPath(hold.folder), { keys: [...aliasesOf(hold.folder, queue), key] });
}

/** The issue, if it is one that a backlog can run. */
export function issueFrom(source: BacklogSource, context: Context): LoadedIssue {
  if ("opened" in source && source.opened.bytes && isLoopSpec(source.opened.source.text))
    throw new InputError("not-an-issue", backlogMessages[context.lang].notAnIssue);
  return ownIssue(loadedFrom(source, context.lang), context);
}

/** Takes the issue's lock. Returns the process that has the lock, if another has. */
function takeUp(queued: QueuedIssue, loaded: LoadedIssue, queue: Queue): number | undefined {
  const { repository, context, issues } = queue;
  const words = backlogMessages[context.lang];
  const work = redactedWork(workFromIssue(loaded, false), redactorFor(repository, { carry: [] }));
  Object.assign(queued, {
    loaded,
    title: work.title,
    criteria: work.criteria,
    priority: priorityOf(loaded),
  });
  const key = issueKey(work);
  const twin = issues.find(({ hold }) => hold?.key === key);
  if (twin) throw new InputError("same-issue", words.sameAs(twin.ref));
  const folder = join(stateHome(repository), "backlog", repositoryKey(repository), key);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = takeLock(folder);
  queued.hold = { folder, key, release: "release" in lock ? lock.release : () => {} };
  return "heldBy" in lock ? lock.heldBy : undefined;
}

/** For each run, what today's flags and settings ask otherwise. Only a run with no such term can stand or go on. */
async function compare(
  queued: QueuedIssue,
  runs: StoredRun[],
  all: StoredRun[],
  queue: Queue,
): Promise<Map<StoredRun, string[]>> {
  const { loaded, hold } = queued;
  const changes = new Map<StoredRun, string[]>();
  if (!loaded) return changes;
  for (const run of runs) {
    const isDrafted = issueKey(run.state.contract) !== hold?.key;
    const terms = changedTerms(run.state, await askedToday(loaded, run.state, isDrafted, queue));
    const stands = await standsOnDependencies(run, queued, all, queue.repository);
    changes.set(run, stands ? terms : [...terms, "dependencies"]);
  }
  return changes;
}

/** What the journals say of the issue: it has ended, it goes on, or (leaving it as it is) it is new. */
async function recall(
  queued: QueuedIssue,
  runs: { own: StoredRun[]; all: StoredRun[] },
  heldBy: number | undefined,
  queue: Queue,
): Promise<void> {
  const { options, settings, context } = queue;
  const report = ({ state, places }: StoredRun): void => {
    queued.isEarlier = true;
    end(queue, queued, resultOf(state, places, false));
  };
  const changes = await compare(queued, runs.own, runs.all, queue);
  const asAsked = runs.own.filter((run) => changes.get(run)?.length === 0);
  const proven = asAsked.find(({ state }) => state.ending?.outcome === "proven");
  if (proven) return report(proven);
  const holder = heldBy ?? runs.own.find((run) => run.holder !== undefined)?.holder;
  if (holder !== undefined)
    return end(queue, queued, withoutRun(queued, "running", backlogMessages[context.lang].heldBy(holder)));
  const holds = [...(queued.loaded?.holds ?? []), ...failedDependencies(queued, context.lang)];
  if (holds.length > 0) return end(queue, queued, heldBack(queued, holds));
  const [[last], [newest]] = [asAsked, runs.own];
  if (!last && newest) {
    const advice = backlogMessages[context.lang].startsAnew(newest.id, changes.get(newest)?.join(", ") ?? "");
    warn(contextOf(queue, queued), { rule: "other-contract", ...advice });
  }
  if (!last) return;
  const { state } = last;
  // The budget in its journal may be no more than a share of an earlier total.
  const maxBudgetUsd = Math.max(state.limits.maxBudgetUsd, limitsFrom(settings).maxBudgetUsd);
  const sandbox = sandboxFrom(options, settings, queue.repository, context);
  const limits = limitsFrom(options, limitsFrom(settings, { ...state.limits, maxBudgetUsd, sandbox }));
  if (!canGoOn(state, limits)) return report(last);
  const [spent, claims] = [state.spentUsd, claimsIn(state.contract, context.lang)];
  Object.assign(queued, { run: state, limits, cap: limits.maxBudgetUsd, spent, claims });
}

/** Fills the queue with the issues given. */
export async function admit(queue: Queue): Promise<void> {
  const { issues, options, settings, repository, context } = queue;
  const cap = limitsFrom(options, limitsFrom(settings)).maxBudgetUsd;
  const holders = new Map<QueuedIssue, number | undefined>();
  const attempt = (queued: QueuedIssue, step: Promise<unknown>): Promise<unknown> =>
    step.catch((error) => refuse(queue, queued, failureOf(error, context.lang)));
  for await (const source of gatherSources(options, "run", repository.root, context)) {
    const money = { spent: 0, granted: 0, cap };
    const queued: QueuedIssue = {
      ref: source.ref,
      title: "",
      priority: null,
      state: "waiting",
      doing: "queued",
      claims: [],
      after: [],
      afterRuns: [],
      ...money,
    };
    issues.push(queued);
    const take = async (): Promise<void> => {
      const loaded = issueFrom(source, context);
      if (!isMarkedDone(entryOf(source.ref, loaded))) return void holders.set(queued, takeUp(queued, loaded, queue));
      issues.pop();
      queue.done.push({ at: issues.length + queue.done.length, ref: source.ref, loaded });
    };
    await attempt(queued, take());
  }
  // Only now, with the locks held, can no other backlog add to them.
  const { runs, damaged } = listRuns(repository);
  for (const { problem } of damaged) warn(context, { rule: "journal", ...problem });
  const keyed = runs.flatMap((run) => (run.state.start.subject ? [] : { run, key: issueKey(run.state.contract) }));
  const recallOne = async (queued: QueuedIssue): Promise<void> => {
    const keys = queued.hold ? [queued.hold.key, ...aliasesOf(queued.hold.folder, queue)] : [];
    const own = keyed.flatMap(({ run, key }) => (keys.includes(key) ? run : []));
    await recall(queued, { own, all: runs }, holders.get(queued), queue);
  };
  for (const queued of await link(queue, runs)) if (holders.has(queued)) await attempt(queued, recallOne(queued));
}
