import type { Settings } from "../../../commands/settings/schema.ts";
import { helpMessages } from "../../../commands/words/help.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import { warn } from "../../../engine/context.ts";
import type { Assignments, EventOf, Limits, Reason } from "../../../engine/core/events.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { type FoundGates, findGates } from "../../found-gates/index.ts";
import { awaitedBy, type Draft, type LoadedIssue, qualifyMessages } from "../../qualify/index.ts";
import type { ContractOptions, RunOptions } from "../options.ts";
import { runMessages } from "../words/input.ts";
import { gated, type Work, workFromGoal } from "./contract-input.ts";
import { withFoundGates } from "./found.ts";
import { requestFromIssue } from "./from-issue.ts";
import { requestFromPlan } from "./from-plan.ts";
import { requestFromSpec } from "./from-spec.ts";
import { openInput, type WithIssueAtHand } from "./input.ts";
import { withMarks } from "./statuses.ts";

export interface Starting {
  base: string;
  settings: Settings;
  /** Gates that nobody named may be taken from the base. */
  findsGates?: boolean;
}

export type Part = Pick<Assignments[0], "task"> & { work: Work };

/** What a run is asked to do, whichever kind of input asked. */
export interface Request {
  parts: [Part, ...Part[]];
  /** Why it cannot be run as it is. */
  refusal?: { outcome: "not-ready" | "broken-gate"; findings: Finding[]; reason: Reason | null };
  /** Where its paths and commands start, if that is not where the user stands. */
  folder?: string;
  /** Set where nobody named a gate, and these stand in. */
  found?: FoundGates;
  plan?: EventOf<"started">["plan"];
  /** What a loop spec sets. Flags win over it, and it over the settings. */
  terms?: { limits: Partial<Limits>; verifier: string | undefined };
  outsider?: LoadedIssue["outsider"];
  /** `shown` is what a person reads of it at the yes. */
  draft?: Draft & { shown: string };
  /** Answers that were given while the input was read. They replace those options. */
  settled?: Pick<RunOptions, "yes" | "gate" | "setup" | "scope">;
}

/** For work that has no issue. */
export async function requestFromGoal(
  work: Work,
  options: ContractOptions,
  { base, settings, findsGates }: Starting,
  repository: Repository,
): Promise<Request> {
  const isNamed = (options.gate ?? options.metric ?? settings.gate) !== undefined;
  const found = isNamed || !findsGates ? undefined : await findGates(repository, base);
  if (found?.gates.length) return withFoundGates(work, found, options, settings, repository);
  if (found) throw new InputError("no-gate", runMessages[repository.lang].noTestsFound(repository.folder));
  return { parts: [{ work: gated(work, options, settings, repository.lang) }] };
}

export async function requestOf(
  options: RunOptions,
  starting: Starting,
  repository: Repository,
  context: WithIssueAtHand,
): Promise<Request> {
  const words = runMessages[context.lang];
  const { goal } = options;
  if (goal !== undefined && (options.issue !== undefined || options.plan))
    throw new InputError("usage", helpMessages[context.lang].eitherOr(options.plan ? "--plan" : "<issue>", "--goal"));
  if (options.issue === undefined) {
    if (!goal?.trim()) throw new InputError("usage", words.nothingToRun);
    return requestFromGoal(workFromGoal(goal, "fix"), options, starting, repository);
  }
  const input = await openInput(options.issue, repository.root, context);
  if (input.kind === "issue") {
    const { loaded } = input;
    const { planned } = loaded;
    if (planned && !planned.unit)
      throw new InputError("no-open-task", { file: options.issue, ...qualifyMessages[context.lang].allDone });
    // A backlog has seen to these already.
    const awaited = planned && !context.atHand ? awaitedBy(planned) : [];
    if (awaited.length > 0) warn(context, { rule: "issue-blocked", ...words.startsEarly(oneLine(firstOf(awaited))) });
    const request = await requestFromIssue(loaded, options, starting, repository, context);
    return withMarks(request, loaded, starting.base, repository, context);
  }
  const [only, ...others] = input.kind === "plan" && input.plan.kind === "queue" ? input.plan.units : [];
  if (others.length > 0)
    throw new InputError("several-issues", {
      file: options.issue,
      ...words.isAQueue(others.length + 1, options.issue),
    });
  if (only) return requestOf({ ...options, issue: `${options.issue}#${only.task.id}` }, starting, repository, context);
  if (options.plan) throw new InputError("usage", { file: options.issue, ...words.planIsForIssues });
  if (input.kind === "spec") return requestFromSpec(input.document, options, context);
  return requestFromPlan(options.issue, input.plan, options, starting, repository, context);
}
