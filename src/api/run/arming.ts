import { sessionOf } from "../../agents/parent.ts";
import { type Armed, listArmed, setArmed, unsetArmed } from "../../engine/armed.ts";
import type { RunState } from "../../engine/core/state.ts";
import { InputError } from "../../findings/errors.ts";
import { armMessages } from "../../messages/arm.ts";
import type { Repository } from "../../system/git/repository.ts";

export function armedIn({ env, root }: Repository): Armed | undefined {
  return listArmed(env).find((armed) => armed.root === root);
}

/** Two contracts would each see the other's work, and a conversation could swap its own for an easier one. */
export function refuseSecondArming(repository: Repository, runId?: string): void {
  const armed = armedIn(repository);
  if (armed && armed.runId !== runId)
    throw new InputError("already-armed", armMessages[repository.lang].alreadyArmed(armed.runId));
}

/** Holds the conversation while it is its turn, and lets it go once the run has ended. An interrupted check ends nothing. */
export function holdConversation(repository: Repository, { start, ending }: RunState, isHook: boolean): void {
  const { env, root, lang } = repository;
  if (ending && ending.outcome !== "interrupted") unsetArmed(env, start.runId);
  if (ending || isHook) return;
  setArmed(env, { runId: start.runId, root, session: sessionOf(env) ?? null, lang });
}
