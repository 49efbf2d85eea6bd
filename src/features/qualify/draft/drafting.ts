import { describeAgent } from "../../../agents/choose.ts";
import { assertInstalled, chooseAgent, defaultAgent, isGiven, workerIn } from "../../../commands/choose-agent.ts";
import {
  approveReader,
  type ConsentOptions,
  refuseCredentials,
  refuseSelfApproval,
  vouchesFor,
} from "../../../commands/consent.ts";
import { whyStopped } from "../../../commands/read-only-agent.ts";
import { withReader } from "../../../commands/reader.ts";
import type { Settings } from "../../../commands/settings/schema.ts";
import { digestOf } from "../../../core/contract/digest.ts";
import { EnvironmentError, InputError } from "../../../core/findings/errors.ts";
import type { Advice } from "../../../core/locale.ts";
import { type Context, warn } from "../../../engine/context.ts";
import { NOTHING_SPENT, totalOf } from "../../../engine/core/budget.ts";
import { fetchComments, type GithubComment } from "../../../github/comments.ts";
import { insiderFinder } from "../../../github/insiders.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { createRedactor } from "../../../system/redact.ts";
import type { Issue } from "../issue/issue.ts";
import type { PlanOptions } from "../options.ts";
import type { LoadedIssue } from "../source/source.ts";
import type { Qualified } from "../verdict.ts";
import { draftMessages } from "../words/draft.ts";
import { assertDraftable, type Drafted, draftIssue, type Version } from "./draft.ts";

export type DraftOptions = Omit<PlanOptions, "issue" | "out"> & { gate?: string[] };

export interface DraftRequest {
  loaded: LoadedIssue;
  base: string;
  settings: Settings;
  qualify(issue: Issue): Promise<Qualified>;
  /** The user did not ask for a draft, so they are asked first. */
  isOffer?: boolean;
}

export interface Draft extends Drafted {
  costUsd: number | null;
  knownCostUsd: number;
  costIsEstimate: boolean;
  /** As in the loaded issue, with the digest that the user gave if that covers the comments too. */
  outsider: LoadedIssue["outsider"];
}

/** Anyone can comment, so an outsider's comment reaches the agent only under a digest of the issue and all of them. */
async function readThread(
  { thread, source, outsider }: LoadedIssue,
  options: ConsentOptions,
  context: Context,
): Promise<{ comments: GithubComment[]; outsider: LoadedIssue["outsider"] }> {
  const words = draftMessages[context.lang];
  let comments: GithubComment[] = [];
  try {
    if (thread) comments = await fetchComments(thread.repository, thread.number, context);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(context, { rule: "comments", ...words.commentsUnread });
  }
  const isInsider = insiderFinder(context);
  const own: GithubComment[] = [];
  for (const comment of comments) if (thread && (await isInsider(thread.repository, comment))) own.push(comment);
  const unread = comments.filter((comment) => !own.includes(comment)).map(({ body }) => body);
  if (unread.length === 0) return { comments, outsider };
  const digest = digestOf({ title: source.title, body: source.text, comments: unread });
  if (vouchesFor(options, digest)) return { comments, outsider: outsider && { ...outsider, digest } };
  warn(context, { rule: "comments", ...words.commentsLeftOut(unread.length, digest) });
  return { comments: own, outsider };
}

/** Has an agent draft what the issue lacks. Nothing of the user's is written. */
export async function obtainDraft(
  request: DraftRequest,
  options: DraftOptions,
  repository: Repository,
  context: Context,
): Promise<Draft> {
  const { lang } = context;
  const words = draftMessages[lang];
  const { loaded, settings, qualify, isOffer } = request;
  const given: Version = { source: loaded.source, issue: loaded.issue, splices: [], ...(await qualify(loaded.issue)) };
  if (given.report.verdict === "build-ready")
    return { ...given, tries: 0, slices: [], ...totalOf(NOTHING_SPENT), outsider: loaded.outsider };

  assertDraftable(given, lang);
  const choice = chooseAgent("--agent", workerIn(options), workerIn(settings), context) ?? defaultAgent(context);
  refuseCredentials([describeAgent(choice)], createRedactor(context.env), lang);
  assertInstalled(choice, context);
  refuseSelfApproval(repository);
  const { comments, outsider } = await readThread(loaded, options, context);
  const isFromSettings = choice.kind === "command" && !isGiven(workerIn(options));
  await approveReader({ ...loaded, outsider }, choice, { isOffer, isFromSettings }, options, context);

  return withReader(choice, request, options, repository, context, async (reader) => {
    let stopped: Advice | undefined;
    const drafted = await draftIssue(given, {
      lang,
      comments,
      gates: options.gate ?? settings.gate ?? [],
      qualify,
      onStep: (text) => context.onProgress?.({ type: "agent-step", text }),
      async ask(prompt, schema) {
        const reply = await reader.ask(prompt, schema);
        const why = whyStopped(reply.stop, lang);
        stopped = why && { ...words.agentStopped(why.message), ...(why.fix && { fix: why.fix }) };
        return stopped ? undefined : reply;
      },
    });
    const hasDraft = drafted.splices.length > 0 || drafted.slices.length > 0;
    if (stopped && context.signal?.aborted) throw new EnvironmentError("interrupted", stopped);
    if (stopped && !hasDraft) throw new EnvironmentError("agent-error", stopped);
    if (stopped || !hasDraft) warn(context, { rule: "draft", ...(stopped ?? words.noDraft) });
    return { ...drafted, ...reader.cost, outsider };
  });
}
