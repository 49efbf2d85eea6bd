import { describeAgent } from "../../agents/choose.ts";
import { detectedAgent } from "../../agents/parent.ts";
import { defaultAgent } from "../../commands/choose-agent.ts";
import { approveCommands, describeProposal, vouchesFor } from "../../commands/consent.ts";
import { dollars } from "../../commands/display/lines.ts";
import { type Proposal, visible } from "../../commands/display/proposal.ts";
import { EnvironmentError, KnownError } from "../../core/findings/errors.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { Asker } from "../../core/questions/question.ts";
import { warn } from "../../engine/context.ts";
import { Budget } from "../../engine/core/budget.ts";
import type { Engine } from "../../engine/engine.ts";
import { failureOf } from "../../engine/results/failure.ts";
import { assertAgentMayStart } from "../../engine/sandbox.ts";
import { analyseBase } from "../../proof/base-analysis.ts";
import type { Approval } from "../../proof/proof-file.ts";
import { redactorFor } from "../../proof/redactor.ts";
import { hasUncommittedChanges, headOf } from "../../system/git/repository.ts";
import { blockersOf, qualifyAt } from "../qualify/index.ts";
import type { RunOptions, WithIssueAtHand } from "../run/index.ts";
import { prepareRun, runMessages, workerFor } from "../run/index.ts";
import { claimsIn, contextOf, end, type Queue, type QueuedIssue, refuse, update } from "./queue.ts";
import { type Capacity, workThrough } from "./schedule.ts";
import { backlogMessages } from "./words.ts";

/** Freezing only waits for git. */
const FROZEN_AT_A_TIME = 4;
/** These would be the same for every issue, so they end the command. */
const ABOUT_THE_COMMAND = ["usage", "bad-metric", "bad-carry", "folder-not-committed", "no-agent", "no-sandbox"];

/** The digest that vouches for an outsider's issue. For any other issue, the last may vouch for outsiders' comments. */
function vouchingDigest({ loaded }: QueuedIssue, { options }: Queue): string | undefined {
  const given = options.trustDigest ?? [];
  const digest = loaded?.outsider?.digest;
  return digest === undefined ? given.at(-1) : given.find((trustDigest) => vouchesFor({ trustDigest }, digest));
}

/** Leaves the issue prepared, or ended. Returns an error that is about the command and not the issue. */
async function freeze(queued: QueuedIssue, extra: RunOptions, queue: Queue): Promise<KnownError | undefined> {
  const { options, repository, context } = queue;
  const atHand: WithIssueAtHand = { ...contextOf(queue, queued), atHand: queued.loaded };
  const given = { ...options, issue: queued.ref, trustDigest: vouchingDigest(queued, queue), ...extra };
  try {
    const prepared = await prepareRun(given, repository, atHand);
    if ("outcome" in prepared) {
      queued.spent = prepared.knownCostUsd;
      end(queue, queued, prepared);
    } else {
      queued.spent = prepared.request.draft?.knownCostUsd ?? 0;
      queued.prepared = prepared;
      queued.claims = claimsIn(prepared.parts[0].contract, context.lang);
      queued.limits = { ...prepared.start.limits, maxBudgetUsd: queued.cap };
    }
  } catch (error) {
    if (error instanceof KnownError && ABOUT_THE_COMMAND.includes(error.code)) return error;
    const failed = context.signal?.aborted ? "interrupted" : "agent-error";
    const isDraftLost = extra.plan && error instanceof EnvironmentError;
    refuse(queue, queued, failureOf(error, context.lang), isDraftLost ? failed : "not-ready");
  }
  return undefined;
}

async function freezeAll(chosen: QueuedIssue[], capacity: Capacity, isDraft: boolean, queue: Queue): Promise<void> {
  const stopper = new AbortController();
  const signal = AbortSignal.any([stopper.signal, ...(queue.context.signal ? [queue.context.signal] : [])]);
  const slots = chosen.map((queued) => ({ ...queued, after: [], queued }));
  await workThrough(slots, capacity, signal, async (slot) => {
    const { queued, granted } = slot;
    if (isDraft) update(queue, queued, { doing: "drafting" });
    const error = await freeze(queued, isDraft ? { yes: true, maxBudget: granted } : { plan: false }, queue);
    if (error) stopper.abort(error);
    if (isDraft && !queued.result) update(queue, queued, { doing: "queued" });
    slot.spent = queued.spent;
    const cost = queued.prepared ? queued.prepared.start.draftCostUsd : queued.result?.costUsd;
    const isUnknown = cost === null || queued.result?.outcome === "agent-error";
    capacity.budget.charge({ costUsd: isUnknown ? null : queued.spent, knownCostUsd: queued.spent });
    return "ended";
  });
  stopper.signal.throwIfAborted();
  // The price of a draft says nothing of the price of a turn.
  capacity.budget.forgetPrices();
}

async function askOnce(
  shown: string,
  yes: boolean | undefined,
  { repository, context }: Queue,
): Promise<Approval["by"]> {
  let by: Approval["by"] = "flag";
  const ask: Asker = async (question) => {
    const answer = await context.ask?.(question);
    by = answer?.by ?? by;
    return answer;
  };
  await approveCommands(shown, { yes }, repository, { ...context, ask });
  return by;
}

/** Freezes a run for each new issue, with drafts last. Returns whether the queue's yes has been given ahead. */
export async function prepareAll(inOrder: QueuedIssue[], capacity: Capacity, queue: Queue): Promise<boolean> {
  const { options, settings, repository, context } = queue;
  const words = backlogMessages[context.lang];
  const { commit } = await headOf(repository);
  const [plain, drafts]: [QueuedIssue[], QueuedIssue[]] = [[], []];
  for (const queued of inOrder) {
    if (queued.result || queued.run || !queued.loaded) continue;
    const { issue, outsider, number } = queued.loaded;
    const lacksPlan =
      options.plan && blockersOf(issue, await qualifyAt(issue, repository, commit), repository).length > 0;
    if (outsider && vouchingDigest(queued, queue) === undefined) {
      const advice = words.untrusted(oneLine(outsider.author), String(number), outsider.digest);
      refuse(queue, queued, { code: "untrusted-issue", ...advice });
    } else (lacksPlan ? drafts : plain).push(queued);
  }
  await freezeAll(
    plain,
    { jobs: FROZEN_AT_A_TIME, budget: new Budget({ maxBudgetUsd: Number.POSITIVE_INFINITY }) },
    false,
    queue,
  );
  if (drafts.length === 0) return Boolean(options.yes);
  // Drafts cost money before their commands can be shown, so a person is asked twice.
  const agent = visible(describeAgent(workerFor(options, settings, context) ?? defaultAgent(context)));
  const shown = words.willDraft(
    firstOf(
      drafts.map(({ ref }) => oneLine(ref)),
      20,
    ),
    agent,
  );
  const by = await askOnce(shown, options.yes, queue);
  await freezeAll(drafts, capacity, true, queue);
  return by === "flag";
}

async function proposalOf(
  { prepared, run, limits }: QueuedIssue,
  { repository, options }: Queue,
): Promise<Proposal | undefined> {
  if (!run) return prepared && { ...prepared.proposal, limits };
  const { worker, judge, examiner, notify } = run.start;
  const { setup } = await analyseBase(repository, run.contract);
  const command = options.notify ?? notify;
  const shown = command ? redactorFor(repository, run.contract).text(command) : undefined;
  return { contract: run.contract, setup, worker, judge, examiner, limits, sandbox: limits?.sandbox, notify: shown };
}

/** Shows every command of every run, and returns only with a yes for them all. */
export async function approveAll(
  ready: QueuedIssue[],
  yes: boolean,
  capacity: Capacity,
  queue: Queue,
  { notice, isElsewhere }: Engine,
): Promise<Approval> {
  const { repository, context, options } = queue;
  const { lang } = context;
  const words = backlogMessages[lang];
  if (!isElsewhere) await assertAgentMayStart(ready[0]?.limits?.sandbox, context);
  const blocks: string[] = [];
  for (const queued of ready) {
    const proposal = await proposalOf(queued, queue);
    const needed = [...queued.after.map(({ ref }) => oneLine(ref)), ...queued.afterRuns];
    const start = queued.run ? words.goesOn(queued.run.start.runId) : needed.length > 0 && words.after(firstOf(needed));
    const heading = [oneLine(queued.ref), start].filter(Boolean);
    if (!proposal) continue;
    const isStacked = !queued.run && needed.length > 0;
    const base = isStacked ? words.stackedBase(proposal.contract.base.slice(0, 12), firstOf(needed)) : undefined;
    blocks.push(`── ${heading.join(": ")}\n${await describeProposal({ ...proposal, base, isElsewhere }, repository)}`);
  }
  if (await hasUncommittedChanges(repository)) warn(context, { rule: "uncommitted", ...runMessages[lang].uncommitted });
  const total = options.totalBudget === undefined ? undefined : dollars(options.totalBudget);
  const shown = [...blocks, words.queueOf(ready.length, capacity.jobs, total), notice].filter(Boolean).join("\n\n");
  const by = await askOnce(shown, yes, queue);
  return { by, insideAgent: detectedAgent(context.env) ?? null };
}
