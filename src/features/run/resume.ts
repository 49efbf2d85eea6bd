import { refuseSelfApproval } from "../../commands/consent.ts";
import { withFlags } from "../../commands/limits.ts";
import { withSandboxFlags } from "../../commands/sandbox.ts";
import { InputError } from "../../core/findings/errors.ts";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import type { Event, Limits } from "../../engine/core/events.ts";
import type { RunState } from "../../engine/core/state.ts";
import { holdsPastTask, isClosed } from "../../engine/core/tasks.ts";
import type { WatchOptions } from "../../engine/engine.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import { assertAgentMayStart } from "../../engine/sandbox.ts";
import { findRun, listRuns, reopening, type StoredRun } from "../../engine/store/runs.ts";
import { engineMessages } from "../../engine/words.ts";
import { stampsOfClaims } from "../../engine/work-tree/claims-file.ts";
import { redactorFor } from "../../proof/redactor.ts";
import type { Repository } from "../../system/git/repository.ts";
import { refuseSecondArming } from "./conversation/arming.ts";
import { driveToEnd } from "./drive-to-end.ts";
import type { ResumeOptions } from "./options.ts";
import { type ProposedResult, withPullRequest } from "./pull-request/open.ts";
import { findTarget } from "./pull-request/target.ts";
import { runMessages } from "./words/input.ts";

/** A plan whose failures were only logged, or whose held tasks are built on, has nothing left to try either. */
function isOver(state: RunState): boolean {
  const { ending, start } = state;
  if (!ending || ending.outcome === "interrupted") return false;
  return ending.outcome === "proven" || start.contracts.every((_, place) => isClosed(state, place));
}

function newestUnproven(repository: Repository): StoredRun {
  const { runs, damaged } = listRuns(repository);
  const isOpen = ({ state }: StoredRun): boolean =>
    state.start.subject ? (state.ending?.outcome ?? "interrupted") === "interrupted" : !isOver(state);
  // A run that died just after its last event has still to be reported.
  const run = runs.find(isOpen) ?? (damaged.length === 0 ? runs.find(({ state }) => !state.start.subject) : undefined);
  if (!run) throw damaged[0] ?? new InputError("no-such-run", engineMessages[repository.lang].nothingToResume);
  return run;
}

/** Another armed run may have written its claims into the checkout since this one was let go. */
function staleClaimsOf({ start, contract }: RunState, repository: Repository): string[] | undefined {
  if (!start.conversation) return undefined;
  const armed = listRuns(repository).runs.filter(({ state }) => state.start.conversation);
  const [last] = armed.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  return last?.id === start.runId ? undefined : stampsOfClaims(repository.root, contract);
}

/** Takes a stored run up where it stopped. */
export function goOn(
  runId: string,
  options: WatchOptions & { hint?: string; limitsAfter(earlier: Limits): Limits },
  repository: Repository,
  context: Context,
): Promise<RunResult> {
  return reopening(repository, runId, async (journal, places) => {
    const { limits, contract, start } = journal.state;
    if (isOver(journal.state)) {
      if (options.hint !== undefined && holdsPastTask(journal.state))
        warn(context, { rule: "hint", ...runMessages[context.lang].hintTooLate(runId) });
      return resultOf(journal.state, places, false);
    }
    if (start.conversation) refuseSecondArming(repository, runId);
    const hint = options.hint === undefined ? null : redactorFor(repository, contract).text(options.hint);
    const staleClaims = staleClaimsOf(journal.state, repository);
    const renewed = options.limitsAfter(limits);
    if (start.worker ?? start.judge) await assertAgentMayStart(renewed.sandbox, context);
    const event: Event = { type: "resumed", limits: renewed, hint, staleClaims };
    journal.record(event);
    context.onProgress?.({ type: "recorded", event, state: journal.state });
    return driveToEnd(journal, places, options, repository, context);
  });
}

/** Goes on with the contract and the agent that had the yes. Only limits, the sandbox and a hint can be given anew. */
export function resume(options: ResumeOptions, context: Context): Promise<ProposedResult> {
  return inRepository(context, async (repository) => {
    refuseSelfApproval(repository);
    const { id } = options.run === undefined ? newestUnproven(repository) : findRun(repository, options.run);
    const target = options.pr ? await findTarget(options, repository, context) : undefined;
    const limitsAfter = (earlier: Limits): Limits => ({
      ...withFlags(options, earlier),
      sandbox: withSandboxFlags(options, earlier.sandbox, context),
    });
    const ended = await goOn(id, { ...options, limitsAfter }, repository, context);
    return withPullRequest(ended, target, repository, context);
  });
}
