import { EnvironmentError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context, RunProgress } from "../../engine/context.ts";
import type { Assignments } from "../../engine/core/events.ts";
import { drive } from "../../engine/driver.ts";
import type { Start, WatchOptions } from "../../engine/engine.ts";
import { startedEvent } from "../../engine/engine.ts";
import { withSource } from "../../engine/results/changed-code.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import type { Watch } from "../../engine/session.ts";
import { Journal } from "../../engine/store/journal.ts";
import { discard, journalPath, type RunPlaces } from "../../engine/store/places.ts";
import { discardRun, holding } from "../../engine/store/runs.ts";
import { unlessDiscarded, untilStopped } from "../../engine/store/stop-request.ts";
import { discardWorkTree, keptSetAside } from "../../engine/work-tree/unkept-work.ts";
import { explainFileError } from "../../system/files.ts";
import type { Repository } from "../../system/git/repository.ts";
import { note } from "../../system/ledger.ts";
import { systemMessages } from "../../system/words.ts";
import { planFormat } from "../plans/index.ts";
import { holdConversation } from "./conversation/arming.ts";
import { warnOfKept } from "./kept-work-trees.ts";
import { notify } from "./notify.ts";

type OfCheck = "pair" | "tried";

/** The same command would begin a second run, so what stops a run points to `resume`. */
function withResumeAdvice(thrown: unknown, runId: string, lang: Locale): unknown {
  const error = explainFileError(thrown, lang);
  if (!(error instanceof EnvironmentError)) return error;
  const { again, resumeRun } = systemMessages[lang];
  return new EnvironmentError(error.code, {
    ...error.problem,
    fix: error.problem.fix?.replace(again, resumeRun(runId)),
  });
}

/** Drives a run that the caller holds to its end, and tidies up after it. */
export async function driveToEnd(
  journal: Journal,
  places: RunPlaces,
  options: WatchOptions & Pick<Watch, "lastMessage" | OfCheck>,
  repository: Repository,
  context: Context,
): Promise<RunResult> {
  const command = options.notify ?? journal.state.start.notify;
  const notices: Promise<unknown>[] = [];
  const onProgress = (progress: RunProgress): void => {
    context.onProgress?.(progress);
    const startsToWait = progress.type === "recorded" && progress.event.type === "turned-away" && progress.event.until;
    if (startsToWait && progress.state.refusals === 1)
      notices.push(notify(command, resultOf(progress.state, places, true), context));
  };
  const forgetCheckout = note("path", places.cleanCheckout);
  try {
    await untilStopped(places, context, ({ signal }) =>
      drive(repository, journal, places, { ...options, signal, onProgress, planFormat }),
    );
  } catch (error) {
    await notify(
      command,
      { ...resultOf(journal.state, places, false), reason: { message: (error as Error).message } },
      context,
    );
    throw journal.state.beforeLanding ? error : withResumeAdvice(error, journal.state.start.runId, context.lang);
  } finally {
    discard(repository, [places.cleanCheckout]);
    forgetCheckout();
    await Promise.all(notices);
  }
  const ended = unlessDiscarded(resultOf(journal.state, places, false), places);
  const result = await withSource(ended, journal.state.contract, repository);
  if (journal.state.beforeLanding) return result;
  if (journal.state.start.conversation) holdConversation(repository, journal.state, options.lastMessage !== undefined);
  if (result.outcome === "armed") return result;
  for (const kept of keptSetAside(repository, places)) warnOfKept(kept, context);
  if (result.outcome === "proven") warnOfKept(await discardWorkTree(repository, places, journal.state), context);
  if (result.runId === null) discardRun(repository, places);
  return notify(command, result, context);
}

export function begin(
  parts: Assignments,
  start: Start,
  options: WatchOptions & Pick<Watch, OfCheck>,
  repository: Repository,
  context: Context,
): Promise<RunResult> {
  const event = startedEvent(parts, start);
  return holding(repository, event.runId, (places) => {
    const journal = Journal.create(journalPath(places), event);
    context.onProgress?.({ type: "recorded", event, state: journal.state });
    return driveToEnd(journal, places, options, repository, context);
  });
}
