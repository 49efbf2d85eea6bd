import { InputError } from "../../../core/findings/errors.ts";
import { type Context, inRepository } from "../../../engine/context.ts";
import type { RunState } from "../../../engine/core/state.ts";
import type { RunResult } from "../../../engine/results/result.ts";
import { promptFor } from "../../../engine/steps/prompt.ts";
import type { Armed } from "../../../engine/store/armed.ts";
import { findRun, reopening } from "../../../engine/store/runs.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { driveToEnd } from "../drive-to-end.ts";
import { isArmedRepository, placeOfCheckout, setArmed, unsetArmed } from "./arming.ts";

/** The run is this conversation's from here on. One whose journal is gone holds nothing. */
function withRun<Result>(
  armed: Armed,
  context: Context,
  body: (repository: Repository) => Promise<Result>,
): Promise<Result | undefined> {
  return inRepository({ ...context, cwd: armed.root }, async (repository) => {
    if (!isArmedRepository(armed, repository)) return undefined;
    setArmed(context.env, { ...armed, ...placeOfCheckout(repository), isCleared: false });
    return body(repository);
  }).catch((error) => {
    if (error instanceof InputError && error.code === "no-such-run") unsetArmed(context.env, armed.runId);
    throw error;
  });
}

/** After `/clear` the run waits for the next session of the same process. After any other end, for this one again. */
export function endSession(armed: Armed, isCleared: boolean, { env }: Context): void {
  setArmed(env, { ...armed, isCleared, host: isCleared ? armed.host : undefined });
}

/** The request gives way, so that the criteria, gates, rules and findings come within `most` characters. */
function promptWithin(most: number, state: RunState): string {
  const whole = promptFor(state, "");
  const { issue } = state.contract;
  if (whole.length <= most || !issue) return whole;
  const note = `\n[Cut here. Read the rest in ${issue.name}]`;
  const kept = issue.text.slice(0, Math.max(0, issue.text.trimEnd().length - (whole.length - most) - note.length));
  const text = kept.slice(0, kept.lastIndexOf("\n") + 1) + note;
  return promptFor({ ...state, contract: { ...state.contract, issue: { ...issue, text } } }, "");
}

/** The contract and the last findings, for a conversation that has lost them or never had them. */
export function remind(armed: Armed, most: number, context: Context): Promise<string | undefined> {
  return withRun(armed, context, async (repository) => promptWithin(most, findRun(repository, armed.runId).state));
}

/** Checks the work of a conversation that wants to stop. While there is a `prompt`, it has to go on. */
export function checkStop(
  armed: Armed,
  { lastMessage, most }: { lastMessage: string; most: number },
  context: Context,
): Promise<{ result: RunResult; prompt?: string } | undefined> {
  return withRun(armed, context, (repository) =>
    reopening(repository, findRun(repository, armed.runId).id, async (journal, places) => {
      const { ending, limits } = journal.state;
      if (ending?.outcome === "interrupted") journal.record({ type: "resumed", limits, hint: null });
      const result = await driveToEnd(journal, places, { lastMessage }, repository, context);
      return result.outcome === "armed" ? { result, prompt: promptWithin(most, journal.state) } : { result };
    }),
  );
}
