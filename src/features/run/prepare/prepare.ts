import { assertInstalled, defaultAgent } from "../../../commands/choose-agent.ts";
import { costText } from "../../../commands/display/lines.ts";
import type { Proposal } from "../../../commands/display/proposal.ts";
import { limitsFrom, withFlags } from "../../../commands/limits.ts";
import { sandboxFrom, warnWithoutSandbox } from "../../../commands/sandbox.ts";
import { readSettings } from "../../../commands/settings/settings.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Context, warn } from "../../../engine/context.ts";
import type { Assignments } from "../../../engine/core/events.ts";
import { hasAgents } from "../../../engine/core/state.ts";
import type { Start, WatchOptions } from "../../../engine/engine.ts";
import { withoutGates } from "../../../engine/kept/try-base.ts";
import { emptyResult, type RunResult } from "../../../engine/results/result.ts";
import { assertAgentMayStart } from "../../../engine/sandbox.ts";
import { analyseBase } from "../../../proof/base-analysis.ts";
import { proseGates } from "../../../proof/broken-gate.ts";
import { redactorFor } from "../../../proof/redactor.ts";
import { headOf, type Repository } from "../../../system/git/repository.ts";
import { redactedJson } from "../../../system/redact.ts";
import { sourcesOf, tryOptionalGates } from "../../found-gates/index.ts";
import { draftMessages } from "../../qualify/index.ts";
import type { RunOptions } from "../options.ts";
import { checkedAgents, examinerFor, judgeFor, workerFor } from "./agents.ts";
import { freezeContract } from "./contract-input.ts";
import { ignoredPlans, warnOfMissingFiles } from "./missing-files.ts";
import { type Part, type Request, requestOf } from "./request.ts";

/** A run that lacks only its yes. Nothing has been run or spent, but for a draft. */
export interface PreparedRun {
  parts: Assignments;
  start: Omit<Start, "approval">;
  proposal: Proposal;
  request: Request;
  /** The options as given, with the answers that questions have added, such as a gate. */
  options: RunOptions;
  watch: WatchOptions;
}

/** A result with no run behind it has spent nothing, but for its draft. */
export function withDraftCost(result: RunResult, { draft }: Request, lang: Locale): RunResult {
  if (!draft || result.runId !== null) return result;
  const words = draftMessages[lang];
  const { tries, costUsd, knownCostUsd, costIsEstimate } = draft;
  const spent = words.spent(tries, costText(draft, lang));
  const reason = result.outcome === "not-ready" ? words.stillBlocked(spent) : words.spentOnDraft(spent);
  return { ...result, costUsd, knownCostUsd, costIsEstimate, reason };
}

function refused(request: Request, refusal: NonNullable<Request["refusal"]>, context: Context): RunResult {
  const { parts, plan, draft } = request;
  if (draft?.shown) context.onProgress?.({ type: "proposal", text: draft.shown });
  const [title, works] = [plan?.title ?? parts[0].work.title, parts.map(({ work }) => work)];
  const result = { ...emptyResult(refusal.outcome, title, works, refusal.findings), reason: refusal.reason };
  return withDraftCost(plan ? { ...result, tasks: [] } : result, request, context.lang);
}

/** Freezes the contracts, or says why there can be no run. A conversation does its own work, and needs no worker. */
export async function prepareRun(
  given: RunOptions,
  here: Repository,
  context: Context,
  isConversation = false,
): Promise<PreparedRun | RunResult> {
  const base = await headOf(here);
  const settings = readSettings(here);
  const sandbox = sandboxFrom(given, settings, here, context);
  const named = isConversation ? undefined : workerFor(given, settings, context);
  const flagged = judgeFor(given, {}, settings, context).judge;
  const examiner = examinerFor(given, settings, context);
  for (const agent of [flagged, examiner]) if (agent && given.plan) assertInstalled(agent, context);
  // A person reads the gates at the yes, so those that nobody named need no question of their own.
  const findsGates = !given.yes && context.ask?.hasPerson;
  const request = await requestOf(given, { base: base.commit, settings, findsGates }, here, context);
  const { refusal, draft, plan, terms } = request;
  if (refusal) return refused(request, refusal, context);

  const options = { ...given, ...request.settled };
  const repository = { ...here, folder: request.folder ?? here.folder };
  const { judge, verifier } = judgeFor(given, request, settings, context);
  const freeze = async ({ work, task }: Part): Promise<Assignments[0]> => {
    const contract = await freezeContract(
      work,
      { base: base.commit, options, settings, verifier, examiner },
      repository,
      context,
    );
    if (!task) return { contract };
    // Marks quote the plan. One that held a secret then matches nothing, and its task stays open.
    const marks = task.marks && redactedJson(task.marks, redactorFor(repository, contract));
    return { contract, task: { ...task, marks, briefs: isConversation ? [] : task.briefs } };
  };
  const [first, ...rest] = request.parts;
  const parts: Assignments = [await freeze(first), ...(await Promise.all(rest.map(freeze)))];
  const prose = parts.flatMap(({ contract }) => proseGates(contract, context.lang));
  if (prose.length > 0) return refused(request, { outcome: "broken-gate", findings: prose, reason: null }, context);

  const [{ contract }, ...later] = parts;
  const needsAgent =
    !isConversation && parts.some((part) => part.contract.mode !== "gate-only" || part.task?.briefs.length);
  const worker = needsAgent ? (named ?? defaultAgent(context)) : undefined;
  const [redactor, baseAnalysis] = [redactorFor(repository, contract), await analyseBase(repository, contract)];
  const contracts = parts.map((part) => part.contract);
  // A scope from a flag says what may change. Only a plan says what is to be written.
  const ignored = options.scope || terms ? [] : await ignoredPlans(contracts, baseAnalysis, repository);
  if (ignored.length > 0) return refused(request, { outcome: "not-ready", findings: ignored, reason: null }, context);
  if (!isConversation) await warnOfMissingFiles(contracts, given.issue, baseAnalysis, repository, context);
  const cast = checkedAgents(
    { worker, judge, examiner: contracts.some((one) => one.examiner) ? examiner : undefined },
    { baseAnalysis, redactor, mayCopy: repository.folder === here.folder },
    repository,
    context,
  );
  const setup = [...baseAnalysis.setup];
  for (const part of later) setup.push(...(await analyseBase(repository, part.contract)).setup);
  const limits = withFlags(options, { ...limitsFrom(settings), ...terms?.limits, sandbox });
  const command = options.notify ?? settings.notify;
  const notify = command && redactor.text(command);
  return {
    parts,
    // A webhook's address is a secret. It serves this process, and `resume` can be given it again.
    start: {
      base,
      subject: null,
      ...cast,
      limits,
      notify: notify === command ? (command ?? null) : null,
      plan,
      draftCostUsd: draft?.costUsd,
      ...(draft?.costUsd === null && { draftKnownCostUsd: draft.knownCostUsd }),
      ...(draft?.costIsEstimate && { draftCostIsEstimate: true }),
    },
    proposal: {
      contract,
      plan: plan && { title: plan.title, parts },
      setup,
      sources: request.found && sourcesOf(request.found),
      ...cast,
      limits,
      sandbox,
      notify,
      draft: draft?.shown,
    },
    request,
    options,
    watch: { verbose: options.verbose, notify: command },
  };
}

/** Before the yes. Gates alone may go on where there is no sandbox. */
export async function checkSandbox({ start }: PreparedRun, context: Context): Promise<void> {
  if (hasAgents(start)) await assertAgentMayStart(start.limits.sandbox, context);
  else await warnWithoutSandbox(start.limits.sandbox, context);
}

/** After the yes: leaves out the found gates that fail on the base, since they are not the agent's to mend. */
export async function withSoundGates(
  { parts, start, request: { found } }: PreparedRun,
  repository: Repository,
  context: Context,
): Promise<Pick<PreparedRun, "parts" | "start">> {
  if (!found) return { parts, start };
  const [{ contract }] = parts;
  const { failed = [], notes = [] } =
    (await tryOptionalGates(found, { contract, limits: start.limits }, repository, context)) ?? {};
  const leftOut = [...found.leftOut, ...notes];
  for (const note of leftOut) warn(context, note);
  const sound = (part: Assignments[0]): Assignments[0] => ({ ...part, contract: withoutGates(part.contract, failed) });
  return { parts: [sound(parts[0]), ...parts.slice(1).map(sound)], start: { ...start, notes: leftOut } };
}
