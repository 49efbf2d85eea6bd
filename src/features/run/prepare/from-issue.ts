import { consentMessages } from "../../../commands/words/consent.ts";
import { DeclinedError, InputError, KnownError } from "../../../core/findings/errors.ts";
import { shellWord } from "../../../core/findings/text.ts";
import { isYes, UnansweredError } from "../../../core/questions/question.ts";
import { type Context, warn } from "../../../engine/context.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { type FoundGates, findGates } from "../../found-gates/index.ts";
import type { DraftRequest, Issue, LoadedIssue, Qualified } from "../../qualify/index.ts";
import {
  blockersOf,
  changedCriteria,
  droppedPlanLines,
  obtainDraft,
  planTextOf,
  qualifyAt,
  renderDraft,
  warningsOf,
} from "../../qualify/index.ts";
import type { RunOptions } from "../options.ts";
import { runMessages } from "../words/input.ts";
import { checksOf, freezeContract, gated, withStandIn, workFromGoal, workFromIssue } from "./contract-input.ts";
import { withFoundGates } from "./found.ts";
import type { Request, Starting } from "./request.ts";

/** A draft costs money, so there has to be someone to give the run its yes. True if that was given ahead. */
async function isApprovedAhead({ yes }: RunOptions, { ask, lang }: Context): Promise<boolean> {
  if (yes || ask?.hasPerson) return Boolean(yes);
  const question = { id: "approve", text: consentMessages[lang].offer, options: ["yes", "no"] };
  const answer = await ask?.(question);
  if (!answer) throw new UnansweredError(question, consentMessages[lang].readerNeedsYes);
  if (!isYes(answer)) throw new DeclinedError("declined", consentMessages[lang].declined);
  return true;
}

/** Undefined when a draft was offered and declined, or there is no agent to offer. */
async function draftFor(
  request: DraftRequest,
  options: RunOptions,
  repository: Repository,
  context: Context,
): Promise<Pick<Request, "draft" | "settled"> | undefined> {
  const { loaded, base, settings, isOffer } = request;
  // Flags that no contract could be made with are refused before the draft is paid for.
  const trial = gated(workFromGoal("", "fix"), { ...options, gate: options.gate ?? ["true"] }, settings, context.lang);
  await freezeContract(trial, { base, options, settings, verifier: null }, repository, {
    ...context,
    onProgress: undefined,
  });
  const yes = await isApprovedAhead(options, context);
  try {
    const draft = await obtainDraft(request, { ...options, yes }, repository, context);
    const [before, after] = [planTextOf(loaded.issue), planTextOf(draft.issue)];
    const changes = {
      changedCriteria: changedCriteria(loaded.issue, draft.issue),
      droppedPlanLines: droppedPlanLines(loaded.issue, draft.issue),
      slices: draft.slices,
    };
    const shown = renderDraft({ ...changes, plan: after === before ? undefined : after }, context.lang);
    // The project's own gate outranks a model's.
    const gate = options.gate ?? (loaded.issue.plan?.testCommand ? undefined : settings.gate);
    return { draft: { ...draft, shown }, settled: { yes, gate } };
  } catch (error) {
    if (isOffer && error instanceof KnownError && ["declined", "no-agent"].includes(error.code)) return undefined;
    throw error;
  }
}

/** The main tests as flags to paste, where they start from the user's own folder. */
function wayWith({ gates, folder }: FoundGates, repository: Repository): { fix: string } | undefined {
  const tests = folder === repository.folder ? gates.filter(({ isRequired }) => isRequired) : [];
  const flags = tests.map(({ command }) => `--gate ${shellWord(command)}`).join(" ");
  return tests[0] && runMessages[repository.lang].addDeclaredGate(tests[0].source, flags);
}

/** Turns an issue into a run's request. Under `--plan`, an agent drafts its Plan first. */
export async function requestFromIssue(
  loaded: LoadedIssue,
  options: RunOptions,
  { base, settings, findsGates }: Starting,
  repository: Repository,
  context: Context,
): Promise<Request> {
  const words = runMessages[context.lang];
  if (loaded.issue.body.trim() === "" && !loaded.issue.title)
    throw new InputError("empty-issue", { file: loaded.issue.name, ...words.emptyIssue });
  if (loaded.holds?.length) {
    const refusal = { outcome: "not-ready" as const, findings: loaded.holds, reason: null };
    return { parts: [{ work: workFromIssue(loaded, false) }], refusal };
  }
  const qualify = (issue: Issue): Promise<Qualified> => qualifyAt(issue, repository, base);
  const asGiven = await qualify(loaded.issue);
  const isBlocked = blockersOf(loaded.issue, asGiven, repository).length > 0;
  const standsIn = options.metric !== undefined || (settings.gate !== undefined && !loaded.issue.plan);
  const isNamed =
    options.gate !== undefined || (isBlocked && (standsIn || checksOf(loaded).length > 0) && !options.plan);
  const lacksGate = !isNamed && !options.plan && !loaded.issue.plan;
  const found = lacksGate ? await findGates(repository, base) : undefined;
  const proposed = findsGates && found?.gates.length ? found : undefined;
  const hasOwnGate = isNamed || proposed !== undefined;

  const isOffer = lacksGate && !proposed && !options.yes && context.ask?.hasPerson;
  const drafting = { loaded, base, settings, qualify, isOffer };
  const drafted =
    isBlocked && (options.plan || isOffer) ? await draftFor(drafting, options, repository, context) : undefined;
  const { issue, outsider } = drafted?.draft ?? loaded;
  const qualified = drafted?.draft ?? asGiven;
  const work = workFromIssue({ ...loaded, issue }, qualified.isPlanUsable);
  const blockers = hasOwnGate ? [] : blockersOf(issue, qualified, repository);
  if (blockers.length > 0) {
    const way = found && wayWith(found, repository);
    const findings = blockers.map((finding) => (finding.rule === "no-plan" ? { ...finding, ...way } : finding));
    const reason = issue.plan ? words.planBlocked : null;
    return { parts: [{ work }], refusal: { outcome: "not-ready", findings, reason }, ...drafted };
  }
  for (const finding of warningsOf(issue, qualified, hasOwnGate, repository)) warn(context, finding);
  if (proposed) return { ...withFoundGates(work, proposed, options, settings, repository), outsider };
  const whole = gated(
    hasOwnGate ? withStandIn(work) : work,
    { ...options, ...drafted?.settled },
    settings,
    context.lang,
  );
  return { parts: [{ work: whole }], outsider, ...drafted };
}
