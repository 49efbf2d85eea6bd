import { describeAgent } from "../agents/choose.ts";
import { emptyResult, type RunResult } from "../engine/result.ts";
import { InputError } from "../findings/errors.ts";
import type { Finding } from "../findings/finding.ts";
import { runMessages } from "../messages/run.ts";
import { redactorFor } from "../proof/bench/workshop.ts";
import { proseGates } from "../proof/broken-gate.ts";
import { survey } from "../proof/survey.ts";
import { hasUncommittedChanges, headOf, type Repository } from "../system/git/repository.ts";
import { assertInstalled, chooseAgent, defaultAgent, placeCommand } from "./agent-input.ts";
import { begin, type WatchOptions } from "./conduct.ts";
import { type ConsentOptions, obtainApproval } from "./consent.ts";
import { type Context, inRepository, warn } from "./context.ts";
import {
  type ContractOptions,
  freezeContract,
  refuseCredentials,
  type Work,
  workFromGoal,
  workFromIssue,
} from "./contract-input.ts";
import { type LoadedIssue, loadIssue } from "./issue-source.ts";
import { type LimitOptions, limitsFrom } from "./limits.ts";
import { notify } from "./notify.ts";
import { readSettings } from "./settings.ts";
import type { Settings } from "./settings-schema.ts";

export interface RunOptions extends ContractOptions, LimitOptions, ConsentOptions, WatchOptions {
  /** A file, or a GitHub issue's number or URL. */
  issue?: string;
  goal?: string;
  agent?: string;
  agentCmd?: string;
  verifier?: string;
  verifierCmd?: string;
}

interface Request {
  work: Work;
  /** Why it cannot be run as it is. */
  blockers: Finding[];
  outsider?: LoadedIssue["outsider"];
}

async function requestOf(
  options: RunOptions,
  settings: Settings,
  repository: Repository,
  context: Context,
): Promise<Request> {
  const words = runMessages[context.lang];
  const { issue, goal } = options;
  if (issue !== undefined && goal !== undefined) throw new InputError("usage", words.eitherOr("<issue>", "--goal"));
  if (issue === undefined) {
    if (!goal?.trim()) throw new InputError("usage", words.nothingToRun);
    return { work: workFromGoal(goal, "fix"), blockers: [] };
  }
  const loaded = await loadIssue(issue, repository, context);
  const { work, blockers } = workFromIssue(loaded, context.lang);
  const { plan } = loaded.issue;
  const hasOwnGate = options.gate !== undefined || (blockers.length > 0 && options.metric !== undefined);
  if (!hasOwnGate && !(settings.gate && !plan)) return { work, blockers, outsider: loaded.outsider };
  if (plan && blockers.length > 0)
    warn(context, { rule: "plan-unused", file: issue, line: plan.line, ...words.planUnused });
  return { work: { ...work, mode: "auto" }, blockers: [], outsider: loaded.outsider };
}

export function run(options: RunOptions, context: Context): Promise<RunResult> {
  return inRepository(context, async (repository) => {
    const words = runMessages[context.lang];
    const base = await headOf(repository);
    const settings = readSettings(repository);
    const { work, blockers, outsider } = await requestOf(options, settings, repository, context);
    const named = chooseAgent(
      "--agent",
      { name: options.agent, command: options.agentCmd },
      { name: settings.agent, command: settings.agentCmd },
      context,
    );
    const judge = chooseAgent(
      "--verifier",
      { name: options.verifier, command: options.verifierCmd },
      { name: settings.verifier, command: settings.verifierCmd },
      context,
    );
    // A command from the settings has had no yes yet.
    if (blockers.length > 0) return notify(options.notify, emptyResult("not-ready", work, blockers), context);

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
    const approval = await obtainApproval(proposal, options, repository, context, outsider);
    // A webhook's address is a secret. It serves this process, and `resume` can be given it again.
    const stored = command && redactor.text(command) === command ? command : null;
    const start = { base, subject: null, ...cast, workerFiles: worker.files, limits, approval, notify: stored };
    return begin(contract, start, { verbose: options.verbose, notify: command }, repository, context);
  });
}
