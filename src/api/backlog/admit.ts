import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { canGoOn, changedTerms, issueKey } from "../../backlog/earlier.ts";
import { priorityOf } from "../../backlog/priority.ts";
import type { Contract } from "../../contract/contract.ts";
import { repositoryKey } from "../../engine/repository-key.ts";
import { emptyResult, resultOf } from "../../engine/result.ts";
import { listRuns, type StoredRun } from "../../engine/runs.ts";
import { InputError } from "../../findings/errors.ts";
import { isTaskPlan } from "../../gates/recognise.ts";
import { isLoopSpec } from "../../loop/spec.ts";
import { backlogMessages } from "../../messages/backlog.ts";
import { redactorFor } from "../../proof/redactor.ts";
import { takeLock } from "../../system/lock.ts";
import { stateHome } from "../../system/state-home.ts";
import { warn } from "../context.ts";
import { failureOf } from "../failure.ts";
import { ownIssue } from "../issue/own.ts";
import { parsed } from "../issue/source.ts";
import { limitsFrom } from "../limits.ts";
import { redactedWork, workFromIssue } from "../run/contract-input.ts";
import { readNote, writeNote } from "../stored-note.ts";
import { askedToday } from "./asked.ts";
import { gatherSources, type Source } from "./sources.ts";
import { claimsIn, contextOf, end, type Queue, refuse, type Ticket, withoutRun } from "./ticket.ts";

const aliasSchema = z.object({ keys: z.array(z.string()) });
const aliasPath = (folder: string): string => join(folder, "frozen-as.json");

function aliasesOf(folder: string, { context }: Queue): string[] {
  return readNote(aliasPath(folder), aliasSchema, context.lang)?.keys ?? [];
}

/** A journal holds the issue with its drafted Plan. This notes, before the run starts, which text that came from. */
export function noteFrozen({ hold }: Ticket, contract: Contract, queue: Queue): void {
  const key = issueKey(contract);
  if (hold && hold.key !== key) writeNote(aliasPath(hold.folder), { keys: [...aliasesOf(hold.folder, queue), key] });
}

/** Reads the issue, and takes its lock. Returns the process that has the lock, if another has. */
async function takeUp(ticket: Ticket, { open }: Source, queue: Queue): Promise<number | undefined> {
  const { repository, context, tickets } = queue;
  const words = backlogMessages[context.lang];
  const loaded = ownIssue(parsed(await open(), context.lang), context);
  const { text } = loaded.source;
  if (loaded.bytes && (isLoopSpec(text) || isTaskPlan(text))) throw new InputError("not-an-issue", words.notAnIssue);
  const work = redactedWork(workFromIssue(loaded, false), redactorFor(repository, { carry: [] }));
  Object.assign(ticket, { loaded, title: work.title, priority: priorityOf(loaded.issue.labels) });
  const key = issueKey(work);
  const twin = tickets.find(({ hold }) => hold?.key === key);
  if (twin) throw new InputError("same-issue", words.sameAs(twin.ref));
  const folder = join(stateHome(repository), "backlog", repositoryKey(repository), key);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = takeLock(folder);
  ticket.hold = { folder, key, release: "release" in lock ? lock.release : () => {} };
  return "heldBy" in lock ? lock.heldBy : undefined;
}

/** For each run, what today's flags and settings ask otherwise. Only a run with no such term can stand or go on. */
async function compare(ticket: Ticket, runs: StoredRun[], queue: Queue): Promise<Map<StoredRun, string[]>> {
  const { loaded, hold } = ticket;
  const changes = new Map<StoredRun, string[]>();
  if (!loaded) return changes;
  for (const run of runs) {
    const isDrafted = issueKey(run.state.contract) !== hold?.key;
    changes.set(run, changedTerms(run.state, await askedToday(loaded, run.state, isDrafted, queue)));
  }
  return changes;
}

/** What the journals say of the issue: it has ended, it goes on, or (leaving it as it is) it is new. */
async function recall(ticket: Ticket, runs: StoredRun[], heldBy: number | undefined, queue: Queue): Promise<void> {
  const { options, settings, context } = queue;
  const report = ({ state, places }: StoredRun): void => {
    ticket.isEarlier = true;
    end(queue, ticket, resultOf(state, places, false));
  };
  const changes = await compare(ticket, runs, queue);
  const asAsked = runs.filter((run) => changes.get(run)?.length === 0);
  const proven = asAsked.find(({ state }) => state.ending?.outcome === "proven");
  if (proven) return report(proven);
  const holder = heldBy ?? runs.find((run) => run.holder !== undefined)?.holder;
  if (holder !== undefined)
    return end(queue, ticket, withoutRun(ticket, "running", backlogMessages[context.lang].heldBy(holder)));
  const holds = ticket.loaded?.holds ?? [];
  if (holds.length > 0)
    return end(queue, ticket, emptyResult("not-ready", { title: ticket.title, criteria: [] }, holds));
  const [[last], [newest]] = [asAsked, runs];
  if (!last && newest) {
    const advice = backlogMessages[context.lang].startsAnew(newest.id, changes.get(newest)?.join(", ") ?? "");
    warn(contextOf(queue, ticket), { rule: "other-contract", ...advice });
  }
  if (!last) return;
  const { state } = last;
  // The budget in its journal may be no more than a share of an earlier total.
  const maxBudgetUsd = Math.max(state.limits.maxBudgetUsd, limitsFrom(settings).maxBudgetUsd);
  const limits = limitsFrom(options, limitsFrom(settings, { ...state.limits, maxBudgetUsd }));
  if (!canGoOn(state, limits)) return report(last);
  const [spent, claims] = [state.spentUsd, claimsIn(state.contract, context.lang)];
  Object.assign(ticket, { run: state, limits, cap: limits.maxBudgetUsd, spent, spentBefore: spent, claims });
}

/** Fills the queue with a ticket for each issue given. */
export async function admit(queue: Queue): Promise<void> {
  const { tickets, options, settings, repository, context } = queue;
  const cap = limitsFrom(options, limitsFrom(settings)).maxBudgetUsd;
  const holders = new Map<Ticket, number | undefined>();
  const attempt = (ticket: Ticket, step: Promise<unknown>): Promise<unknown> =>
    step.catch((error) => refuse(queue, ticket, failureOf(error, context.lang)));
  for (const source of await gatherSources(options, "run", repository.root, context)) {
    const money = { spent: 0, spentBefore: 0, granted: 0, cap };
    const ticket: Ticket = {
      ref: source.ref,
      title: "",
      priority: null,
      state: "waiting",
      doing: "queued",
      claims: [],
      ...money,
    };
    tickets.push(ticket);
    await attempt(
      ticket,
      takeUp(ticket, source, queue).then((holder) => holders.set(ticket, holder)),
    );
  }
  // Only now, with the locks held, can no other backlog add to them.
  const { runs, damaged } = listRuns(repository);
  for (const { problem } of damaged) warn(context, { rule: "journal", ...problem });
  const keyed = runs.flatMap((run) => (run.state.start.subject ? [] : { run, key: issueKey(run.state.contract) }));
  const recallOne = async (ticket: Ticket): Promise<void> => {
    const keys = ticket.hold ? [ticket.hold.key, ...aliasesOf(ticket.hold.folder, queue)] : [];
    await recall(
      ticket,
      keyed.flatMap(({ run, key }) => (keys.includes(key) ? run : [])),
      holders.get(ticket),
      queue,
    );
  };
  for (const ticket of holders.keys()) await attempt(ticket, recallOne(ticket));
}
