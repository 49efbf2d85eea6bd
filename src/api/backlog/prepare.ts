import { describeAgent } from "../../agents/choose.ts";
import { detectedAgent } from "../../agents/parent.ts";
import { type Terms, workThrough } from "../../backlog/schedule.ts";
import type { RunOptions } from "../../features/run/options.ts";
import { EnvironmentError, KnownError } from "../../findings/errors.ts";
import { firstOf, oneLine } from "../../findings/text.ts";
import { backlogMessages } from "../../messages/backlog.ts";
import { runMessages } from "../../messages/run.ts";
import type { Approval } from "../../proof/proof-file.ts";
import { redactorFor } from "../../proof/redactor.ts";
import { survey } from "../../proof/survey.ts";
import type { Asker } from "../../questions/question.ts";
import { dollars } from "../../render/lines.ts";
import { type Proposal, visible } from "../../render/proposal.ts";
import { hasUncommittedChanges, headOf } from "../../system/git/repository.ts";
import { defaultAgent } from "../agent-input.ts";
import { approveCommands, describeProposal, vouchesFor } from "../consent.ts";
import { warn } from "../context.ts";
import { failureOf } from "../failure.ts";
import type { WithIssueAtHand } from "../issue/github.ts";
import { blockersOf, qualifyAt } from "../qualify/readiness.ts";
import { workerFor } from "../run/cast.ts";
import { prepareRun } from "../run/prepare.ts";
import { claimsIn, contextOf, end, type Queue, refuse, type Ticket, update } from "./ticket.ts";

/** Freezing only waits for git. */
const FROZEN_AT_A_TIME = 4;
/** These would be the same for every issue, so they end the command. */
const ABOUT_THE_COMMAND = ["usage", "bad-metric", "bad-carry", "folder-not-committed", "no-agent"];

/** The digest that vouches for an outsider's issue. For any other issue, the last may vouch for outsiders' comments. */
function vouchingDigest({ loaded }: Ticket, { options }: Queue): string | undefined {
  const given = options.trustDigest ?? [];
  const digest = loaded?.outsider?.digest;
  return digest === undefined ? given.at(-1) : given.find((trustDigest) => vouchesFor({ trustDigest }, digest));
}

/** Leaves the ticket prepared, or ended. Returns an error that is about the command and not the issue. */
async function freeze(ticket: Ticket, extra: RunOptions, queue: Queue): Promise<KnownError | undefined> {
  const { options, repository, context } = queue;
  const atHand: WithIssueAtHand = { ...contextOf(queue, ticket), atHand: ticket.loaded };
  const given = { ...options, issue: ticket.ref, trustDigest: vouchingDigest(ticket, queue), ...extra };
  try {
    const prepared = await prepareRun(given, repository, atHand);
    if ("outcome" in prepared) {
      ticket.spent = prepared.knownCostUsd;
      end(queue, ticket, prepared);
    } else {
      ticket.spent = prepared.request.draft?.knownCostUsd ?? 0;
      ticket.prepared = prepared;
      ticket.claims = claimsIn(prepared.parts[0].contract, context.lang);
      ticket.limits = { ...prepared.start.limits, maxBudgetUsd: ticket.cap };
    }
  } catch (error) {
    if (error instanceof KnownError && ABOUT_THE_COMMAND.includes(error.code)) return error;
    const failed = context.signal?.aborted ? "interrupted" : "agent-error";
    const isDraftLost = extra.plan && error instanceof EnvironmentError;
    refuse(queue, ticket, failureOf(error, context.lang), isDraftLost ? failed : "not-ready");
  }
  return undefined;
}

async function freezeAll(chosen: Ticket[], terms: Terms, isDraft: boolean, queue: Queue): Promise<void> {
  const stopper = new AbortController();
  const signal = AbortSignal.any([stopper.signal, ...(queue.context.signal ? [queue.context.signal] : [])]);
  const slots = chosen.map((ticket) => ({ ...ticket, ticket }));
  const spent = queue.tickets.reduce((sum, ticket) => sum + ticket.spent, 0);
  const left = { ...terms, total: terms.total - spent };
  await workThrough(slots, left, signal, async (slot) => {
    const { ticket, granted } = slot;
    if (isDraft) update(queue, ticket, { doing: "drafting" });
    const error = await freeze(ticket, isDraft ? { yes: true, maxBudget: granted } : { plan: false }, queue);
    if (error) stopper.abort(error);
    if (isDraft && !ticket.result) update(queue, ticket, { doing: "queued" });
    slot.spent = ticket.spent;
    const cost = ticket.prepared ? ticket.prepared.start.draftCostUsd : ticket.result?.costUsd;
    if (cost === null || ticket.result?.outcome === "agent-error") left.isCostUnknown = terms.isCostUnknown = true;
    left.dearestCall = Math.max(left.dearestCall, ticket.spent);
    return "ended";
  });
  stopper.signal.throwIfAborted();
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
export async function prepareAll(inOrder: Ticket[], terms: Terms, queue: Queue): Promise<boolean> {
  const { options, settings, repository, context } = queue;
  const words = backlogMessages[context.lang];
  const { commit } = await headOf(repository);
  const [plain, drafts]: [Ticket[], Ticket[]] = [[], []];
  for (const ticket of inOrder) {
    if (ticket.result || ticket.run || !ticket.loaded) continue;
    const { issue, outsider, number } = ticket.loaded;
    const lacksPlan =
      options.plan && blockersOf(issue, await qualifyAt(issue, repository, commit), repository).length > 0;
    if (outsider && vouchingDigest(ticket, queue) === undefined) {
      const advice = words.untrusted(oneLine(outsider.author), String(number), outsider.digest);
      refuse(queue, ticket, { code: "untrusted-issue", ...advice });
    } else (lacksPlan ? drafts : plain).push(ticket);
  }
  await freezeAll(plain, { jobs: FROZEN_AT_A_TIME, total: Number.POSITIVE_INFINITY, dearestCall: 0 }, false, queue);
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
  await freezeAll(drafts, terms, true, queue);
  return by === "flag";
}

async function proposalOf(
  { prepared, run, limits }: Ticket,
  { repository, options }: Queue,
): Promise<Proposal | undefined> {
  if (!run) return prepared && { ...prepared.proposal, limits };
  const { worker, judge, notify } = run.start;
  const { setup } = await survey(repository, run.contract);
  const command = options.notify ?? notify;
  const shown = command ? redactorFor(repository, run.contract).text(command) : undefined;
  return { contract: run.contract, setup, worker, judge, limits, notify: shown };
}

/** Shows every command of every run, and returns only with a yes for them all. */
export async function approveAll(
  ready: Ticket[],
  yes: boolean,
  terms: Terms,
  queue: Queue,
  notice?: string,
): Promise<Approval> {
  const { repository, context, options } = queue;
  const { lang } = context;
  const words = backlogMessages[lang];
  const blocks: string[] = [];
  for (const ticket of ready) {
    const proposal = await proposalOf(ticket, queue);
    const heading = [oneLine(ticket.ref), ticket.run && words.goesOn(ticket.run.start.runId)].filter(Boolean);
    if (proposal) blocks.push(`── ${heading.join(": ")}\n${await describeProposal(proposal, repository)}`);
  }
  if (await hasUncommittedChanges(repository)) warn(context, { rule: "uncommitted", ...runMessages[lang].uncommitted });
  const total = options.totalBudget === undefined ? undefined : dollars(options.totalBudget);
  const shown = [...blocks, words.queueOf(ready.length, terms.jobs, total), notice].filter(Boolean).join("\n\n");
  const by = await askOnce(shown, yes, queue);
  return { by, insideAgent: detectedAgent(context.env) ?? null };
}
