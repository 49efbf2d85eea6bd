import { describeAgent } from "../agents/choose.ts";
import { emptyResult, type RunResult } from "../engine/result.ts";
import { draftMessages } from "../messages/draft.ts";
import type { Language } from "../messages/language.ts";
import { runMessages } from "../messages/run.ts";
import { redactorFor } from "../proof/bench/workshop.ts";
import { proseGates } from "../proof/broken-gate.ts";
import { survey } from "../proof/survey.ts";
import { costText } from "../render/lines.ts";
import { hasUncommittedChanges, headOf } from "../system/git/repository.ts";
import { assertInstalled, chooseAgent, defaultAgent, placeCommand } from "./agent-input.ts";
import { begin, type WatchOptions } from "./conduct.ts";
import { obtainApproval } from "./consent.ts";
import { type Context, inRepository, warn } from "./context.ts";
import { freezeContract, refuseCredentials } from "./contract-input.ts";
import { limitsFrom } from "./limits.ts";
import { notify } from "./notify.ts";
import { type Request, type RequestOptions, requestOf } from "./run-request.ts";
import { readSettings } from "./settings.ts";

export interface RunOptions extends RequestOptions, WatchOptions {
  verifier?: string;
  verifierCmd?: string;
}

/** A result with no run behind it has spent nothing, but for its draft. */
function withDraftCost(result: RunResult, { draft }: Request, lang: Language): RunResult {
  if (!draft || result.runId !== null) return result;
  const words = draftMessages[lang];
  const { tries, costUsd, knownCostUsd } = draft;
  const spent = words.spent(tries, costText(costUsd, knownCostUsd, lang));
  const reason = result.outcome === "not-ready" ? words.stillBlocked(spent) : words.spentOnDraft(spent);
  return { ...result, costUsd, knownCostUsd, reason };
}

function notReady(request: Request, context: Context): RunResult {
  const { work, blockers, draft } = request;
  if (draft?.shown) context.onProgress?.({ type: "proposal", text: draft.shown });
  const reason = blockers[0]?.rule === "no-plan" ? null : runMessages[context.lang].planBlocked;
  return withDraftCost({ ...emptyResult("not-ready", work, blockers), reason }, request, context.lang);
}

export function run(given: RunOptions, context: Context): Promise<RunResult> {
  return inRepository(context, async (repository) => {
    const words = runMessages[context.lang];
    const base = await headOf(repository);
    const settings = readSettings(repository);
    const named = chooseAgent(
      "--agent",
      { name: given.agent, command: given.agentCmd },
      { name: settings.agent, command: settings.agentCmd },
      context,
    );
    const judge = chooseAgent(
      "--verifier",
      { name: given.verifier, command: given.verifierCmd },
      { name: settings.verifier, command: settings.verifierCmd },
      context,
    );
    if (judge && given.plan) assertInstalled(judge, context);
    const request = await requestOf(given, { base: base.commit, settings }, repository, context);
    const { work, blockers, outsider, draft } = request;
    const options = { ...given, ...request.settled };
    // A command from the settings has had no yes yet.
    if (blockers.length > 0) return notify(options.notify, notReady(request, context), context);

    const verifier = judge ? (judge.kind === "cli" ? describeAgent(judge) : "command") : null;
    const contract = await freezeContract(
      work,
      { base: base.commit, options, settings, verifier },
      repository,
      context,
    );
    const prose = proseGates(contract, context.lang);
    if (prose.length > 0) return notify(options.notify, emptyResult("broken-gate", contract, prose), context);

    const agents = [named ?? defaultAgent(context), ...(judge ? [judge] : [])] as const;
    const redactor = redactorFor(repository, contract);
    refuseCredentials(agents.map(describeAgent), redactor, context.lang);
    for (const agent of agents) assertInstalled(agent, context);
    if (judge && describeAgent(judge) === describeAgent(agents[0]))
      warn(context, { rule: "verifier", ...words.judgesItself });
    if (await hasUncommittedChanges(repository)) warn(context, { rule: "uncommitted", ...words.uncommitted });

    const surveyed = await survey(repository, contract);
    const worker = placeCommand(agents[0], true, surveyed, repository, context);
    const cast = {
      worker: worker.choice,
      judge: judge ? placeCommand(judge, false, surveyed, repository, context).choice : null,
    };
    const limits = limitsFrom(options, limitsFrom(settings));
    const command = options.notify ?? settings.notify;
    const proposal = { contract, setup: surveyed.setup, ...cast, limits, notify: command && redactor.text(command) };
    const approval = await obtainApproval({ ...proposal, draft: draft?.shown }, options, repository, context, outsider);
    // A webhook's address is a secret. It serves this process, and `resume` can be given it again.
    const stored = command && redactor.text(command) === command ? command : null;
    const start = { base, subject: null, ...cast, workerFiles: worker.files, limits, approval, notify: stored };
    const watch = { verbose: options.verbose, notify: command };
    const result = await begin(contract, { ...start, draftCostUsd: draft?.costUsd }, watch, repository, context);
    return withDraftCost(result, request, context.lang);
  });
}
