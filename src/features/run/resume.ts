import { refuseSelfApproval } from "../../commands/consent.ts";
import { withFlags } from "../../commands/limits.ts";
import { withSandboxFlags } from "../../commands/sandbox.ts";
import { InputError } from "../../core/findings/errors.ts";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import type { Event, Limits } from "../../engine/core/events.ts";
import { withoutLanding } from "../../engine/core/rebase.ts";
import { hasAgents, hasWorker, type RunState } from "../../engine/core/state.ts";
import { holdsPastTask, isClosed } from "../../engine/core/tasks.ts";
import { refuseHandedOver } from "../../engine/driver.ts";
import type { WatchOptions } from "../../engine/engine.ts";
import { clearWorkTree, rebase } from "../../engine/landing/rebase.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import { assertAgentMayStart } from "../../engine/sandbox.ts";
import { Session } from "../../engine/session.ts";
import { addExam } from "../../engine/steps/add-exam.ts";
import type { Journal } from "../../engine/store/journal.ts";
import { discard, type RunPlaces } from "../../engine/store/places.ts";
import { findRun, listRuns, reopening, type StoredRun } from "../../engine/store/runs.ts";
import { engineMessages } from "../../engine/words.ts";
import { stampsOfClaims } from "../../engine/work-tree/claims-file.ts";
import { redactorFor } from "../../proof/redactor.ts";
import type { Repository } from "../../system/git/repository.ts";
import { planFormat } from "../plans/index.ts";
import { refuseSecondArming } from "./conversation/arming.ts";
import { driveToEnd } from "./drive-to-end.ts";
import { newBaseOf, warnIfBaseMoved } from "./move.ts";
import type { ResumeOptions } from "./options.ts";
import { type ProposedResult, withPullRequest } from "./pull-request/open.ts";
import { findTarget } from "./pull-request/target.ts";
import { resumeMessages } from "./words/resume.ts";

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

function whyUnused(state: RunState): keyof (typeof resumeMessages)["en"]["hintUnused"] {
  if (isOver(state)) return holdsPastTask(state) ? "built-on" : "over";
  return hasWorker(state) ? "no-turn" : "no-agent";
}

/** Says so, to a person and in the result. */
function withUnusedHint(result: RunResult, state: RunState, context: Context): RunResult {
  const advice = resumeMessages[context.lang].hintUnused[whyUnused(state)](state.start.runId);
  warn(context, { rule: "hint", ...advice });
  return { ...result, notes: [{ rule: "hint", severity: "advice", ...advice }, ...result.notes] };
}

async function takeExamIn(
  journal: Journal,
  places: RunPlaces,
  repository: Repository,
  context: Context,
): Promise<void> {
  refuseHandedOver(places, repository);
  try {
    const event = await addExam(await Session.open(repository, journal, places, { ...context, planFormat }));
    await clearWorkTree(repository, places, journal.state);
    journal.record(event);
  } finally {
    discard(repository, [places.cleanCheckout]);
  }
}

/** Takes a stored run up where it stopped. */
export function goOn(
  runId: string,
  options: WatchOptions & Pick<ResumeOptions, "hint" | "rebase" | "addExam"> & { limitsAfter(earlier: Limits): Limits },
  repository: Repository,
  context: Context,
): Promise<RunResult> {
  return reopening(repository, runId, async (journal, places) => {
    if (options.addExam) await takeExamIn(journal, places, repository, context);
    const state = withoutLanding(journal.state);
    const { limits, contract, start } = state;
    const onto = options.rebase ? await newBaseOf(state, repository) : undefined;
    if (!onto && isOver(state)) {
      const result = resultOf(state, places, false);
      return options.hint === undefined ? result : withUnusedHint(result, state, context);
    }
    if (start.conversation) refuseSecondArming(repository, runId);
    const hint = options.hint === undefined ? null : redactorFor(repository, contract).text(options.hint);
    const renewed = options.limitsAfter(limits);
    if (hasAgents(start)) await assertAgentMayStart(renewed.sandbox, context);
    if (onto) {
      await rebase(
        journal,
        places,
        { onto, isLanding: false, limits: renewed, hint },
        { ...context, planFormat },
        repository,
      );
    } else {
      await warnIfBaseMoved(state, repository, context);
      const event: Event = { type: "resumed", limits: renewed, hint, staleClaims: staleClaimsOf(state, repository) };
      journal.record(event);
      context.onProgress?.({ type: "recorded", event, state: journal.state });
    }
    const result = await driveToEnd(journal, places, options, repository, context);
    const isUnread = journal.state.hint !== undefined && result.outcome !== "armed";
    return isUnread ? withUnusedHint(result, journal.state, context) : result;
  });
}

/** Goes on with the contract and the agent that had the yes. Only the base, limits, the sandbox and a hint can be given anew. */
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
