import type { AgentChoice } from "../../../agents/agent.ts";
import { describeAgent, publicName, whyNotInstalled } from "../../../agents/choose.ts";
import { assertInstalled, chooseAgent, isGiven, placeCommand, workerIn } from "../../../commands/choose-agent.ts";
import { refuseCredentials } from "../../../commands/consent.ts";
import type { Settings } from "../../../commands/settings/schema.ts";
import { EnvironmentError } from "../../../core/findings/errors.ts";
import { type Context, warn } from "../../../engine/context.ts";
import type { EventOf } from "../../../engine/core/events.ts";
import type { BaseAnalysis } from "../../../proof/base-analysis.ts";
import type { Repository } from "../../../system/git/repository.ts";
import type { Redactor } from "../../../system/redact.ts";
import type { CrewOptions, ExaminerOptions } from "../options.ts";
import { runMessages } from "../words/input.ts";
import type { Request } from "./request.ts";

export function workerFor(given: CrewOptions, settings: Settings, context: Context): AgentChoice | undefined {
  return chooseAgent("--agent", workerIn(given), workerIn(settings), context);
}

/** The judge, and its name in the contract. A flag wins over a spec, and a spec over the settings. */
export function judgeFor(
  given: CrewOptions,
  { terms }: Pick<Request, "terms">,
  settings: Settings,
  context: Context,
): { judge: AgentChoice | undefined; verifier: string | null } {
  const flags = { name: given.verifier, command: given.verifierCmd, acp: given.verifierAcp };
  const isSpecs = terms?.verifier !== undefined && !isGiven(flags);
  const otherwise = isSpecs
    ? { name: terms.verifier, command: undefined }
    : { name: settings.verifier, command: settings.verifierCmd, acp: settings.verifierAcp };
  const judge = chooseAgent("--verifier", flags, otherwise, context);
  const verifier = judge ? publicName(judge) : null;
  if (judge && isSpecs && whyNotInstalled(judge, context.env, context.lang))
    throw new EnvironmentError("no-agent", runMessages[context.lang].verifierAbsent(terms.verifier ?? ""));
  return { judge, verifier };
}

export function examinerFor(given: ExaminerOptions, settings: Settings, context: Context): AgentChoice | undefined {
  const flags = { name: given.examiner, command: given.examinerCmd, acp: given.examinerAcp };
  return chooseAgent(
    "--examiner",
    flags,
    { name: settings.examiner, command: settings.examinerCmd, acp: settings.examinerAcp },
    context,
  );
}

/** The agents as they will be started, once all are known to be there. */
export function checkedAgents(
  { worker, judge, examiner }: { worker?: AgentChoice; judge?: AgentChoice; examiner?: AgentChoice },
  { baseAnalysis, redactor, mayCopy }: { baseAnalysis: BaseAnalysis; redactor: Redactor; mayCopy: boolean },
  repository: Repository,
  context: Context,
): Pick<EventOf<"started">, "worker" | "judge" | "examiner" | "workerFiles"> {
  const agents = [worker, judge, examiner].flatMap((agent) => agent ?? []);
  refuseCredentials(agents.map(describeAgent), redactor, context.lang);
  const absent = examiner && whyNotInstalled(examiner, context.env, context.lang);
  if (absent) throw new EnvironmentError("no-agent", runMessages[context.lang].examinerAbsent(absent));
  for (const agent of agents) assertInstalled(agent, context);
  if (worker && judge && describeAgent(judge) === describeAgent(worker))
    warn(context, { rule: "verifier", ...runMessages[context.lang].judgesItself });
  const placed = worker && placeCommand(worker, mayCopy, baseAnalysis, repository, context);
  return {
    worker: placed?.choice ?? null,
    workerFiles: placed?.files ?? [],
    judge: judge ? placeCommand(judge, false, baseAnalysis, repository, context).choice : null,
    ...(examiner && { examiner: placeCommand(examiner, false, baseAnalysis, repository, context).choice }),
  };
}
