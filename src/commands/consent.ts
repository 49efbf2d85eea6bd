import type { AgentChoice } from "../agents/agent.ts";
import { describeAgent } from "../agents/choose.ts";
import { detectedAgent } from "../agents/parent.ts";
import { DeclinedError, InputError, NeedsPersonError } from "../core/findings/errors.ts";
import { oneLine, plainText } from "../core/findings/text.ts";
import type { Advice, Locale } from "../core/locale.ts";
import { type Answer, isYes, UnansweredError } from "../core/questions/question.ts";
import type { Context } from "../engine/context.ts";
import { isInWorkerOn } from "../engine/worker-mark.ts";
import type { Approval } from "../proof/proof-file.ts";
import type { Repository } from "../system/git/repository.ts";
import { submoduleAddresses, withoutCredentials } from "../system/git/submodules.ts";
import type { Redactor } from "../system/redact.ts";
import { type Proposal, renderProposal, visible } from "./display/proposal.ts";
import { hadYes, rememberYes } from "./remembered-yes.ts";
import { describeSandbox } from "./sandbox.ts";
import { consentMessages } from "./words/consent.ts";

export interface ConsentOptions {
  yes?: boolean;
  trustDigest?: string;
}

/** An author who is not one of the repository's own people, and the digest of what they wrote. */
export interface Outsider {
  author: string;
  digest: string;
}

interface ConsentRequest {
  id: string;
  question: string;
  shown: string;
  /** An outsider's text that nobody has vouched for. Only a person who sees it can. */
  unread: (Outsider & { text: string }) | undefined;
  /** The error to give when there is no terminal to ask on. */
  needsYes: Advice;
}

export function vouchesFor({ trustDigest }: ConsentOptions, digest: string): boolean {
  return [trustDigest, `sha256:${trustDigest}`].includes(digest);
}

export function refuseSelfApproval(repository: Repository): void {
  if (isInWorkerOn(repository))
    throw new NeedsPersonError("self-approval", consentMessages[repository.lang].selfApproval);
}

async function obtainYes(request: ConsentRequest, yes: boolean | undefined, context: Context): Promise<Answer["by"]> {
  const words = consentMessages[context.lang];
  const { id, unread } = request;
  const frozenText = unread
    ? `${words.outsiderWrote(oneLine(unread.author))}\n${plainText(unread.text).replace(/^/gm, "  │ ")}\n\n`
    : "";
  const text = frozenText + request.shown;
  context.onProgress?.({ type: "proposal", text });
  if (yes && !unread) return "flag";
  const question = { id, text: request.question, options: ["yes", "no"] };
  const answer = await context.ask?.(question);
  if (unread && answer?.by !== "prompt")
    throw new NeedsPersonError("untrusted-issue", words.untrusted(unread.author, unread.digest));
  if (!answer) throw new UnansweredError({ ...question, text: `${text}\n${question.text}` }, request.needsYes);
  if (!isYes(answer)) throw new DeclinedError("declined", words.declined);
  return answer.by;
}

async function withAllItAllows(proposal: Proposal, repository: Repository): Promise<Proposal> {
  const addresses = await submoduleAddresses(repository, proposal.contract);
  const confinement = await describeSandbox(proposal.sandbox, repository, proposal.isElsewhere);
  return {
    ...proposal,
    confinement,
    submodules: [...addresses].map(([path, url]) => `${withoutCredentials(url)}  (${path})`),
  };
}

/** Everything that a yes allows, as a person reads it. */
export async function describeProposal(proposal: Proposal, repository: Repository): Promise<string> {
  return renderProposal(await withAllItAllows(proposal, repository), repository.lang);
}

/** Shows what will run, and returns only with a yes. With `asksOnce`, a person is not asked twice about the same commands. */
export async function obtainApproval(
  proposal: Proposal,
  options: ConsentOptions & { asksOnce?: true },
  repository: Repository,
  context: Context,
  outsider?: Outsider,
): Promise<Approval> {
  const { approve, approveOnce, needsYes, declined } = consentMessages[context.lang];
  refuseSelfApproval(repository);
  const isTrusted = outsider !== undefined && vouchesFor(options, outsider.digest);
  const { title, issue } = proposal.contract;
  const unread = outsider && !isTrusted ? { ...outsider, text: `${title}\n\n${issue?.text}` } : undefined;
  const whole = await withAllItAllows(proposal, repository);
  const insideAgent = detectedAgent(context.env) ?? null;
  const isAskedOnce = options.asksOnce && context.ask?.hasPerson && !options.yes && !unread;
  const question = { id: "approve", question: isAskedOnce ? approveOnce : approve };
  if (isAskedOnce && hadYes(whole, repository)) {
    // An answer that is given ahead still counts.
    const ahead = await context.ask?.(
      { id: question.id, text: question.question, options: ["yes", "no"] },
      { aheadOnly: true },
    );
    if (ahead && !isYes(ahead)) throw new DeclinedError("declined", declined);
    return { by: "prompt", insideAgent };
  }
  const shown = renderProposal(whole, repository.lang);
  const by = await obtainYes({ ...question, shown, unread, needsYes }, options.yes, context);
  if (isAskedOnce && by === "prompt") rememberYes(whole, repository);
  return { by: by === "flag" && isTrusted ? "trusted-digest" : by, insideAgent };
}

/** As `obtainApproval`, for commands that are no contract, or for an act with words of its own. */
export async function approveCommands(
  shown: string,
  { yes }: ConsentOptions,
  repository: Repository | undefined,
  context: Context,
  { approve, needsYes }: { approve: string; needsYes: Advice } = consentMessages[context.lang],
): Promise<void> {
  if (repository) refuseSelfApproval(repository);
  await obtainYes({ id: "approve", question: approve, shown, unread: undefined, needsYes }, yes, context);
}

/** Before an agent reads the issue. Naming the agent is yes enough, unless the text or the command is someone else's. */
export async function approveReader(
  { issue, outsider }: { issue: { title: string | undefined; body: string }; outsider?: Outsider },
  agent: AgentChoice,
  { isOffer, isFromSettings }: { isOffer?: boolean; isFromSettings?: boolean },
  options: ConsentOptions,
  context: Context,
): Promise<void> {
  const { offer, handOver, agentIs, readerNeedsYes: needsYes } = consentMessages[context.lang];
  const isUnread = outsider && !vouchesFor(options, outsider.digest);
  const unread = isUnread ? { ...outsider, text: `${issue.title}\n\n${issue.body}` } : undefined;
  if (!unread && !isOffer && !isFromSettings) return;
  const shown = agentIs(visible(describeAgent(agent)));
  await obtainYes({ id: "draft", question: isOffer ? offer : handOver, shown, unread, needsYes }, options.yes, context);
}

/** A command is stored and shown as it is, so it may name a secret and never hold one. */
export function refuseCredentials(commands: readonly string[], redactor: Redactor, lang: Locale): void {
  if (commands.some((command) => redactor.holdsCredential(command)))
    throw new InputError("literal-secret", consentMessages[lang].literalSecret);
}
