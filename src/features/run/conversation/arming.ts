import { accessSync, constants, existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { conversationOf } from "../../../agents/parent.ts";
import { EnvironmentError, InputError } from "../../../core/findings/errors.ts";
import type { RunState } from "../../../engine/core/state.ts";
import { type Armed, armedPath, checkoutOf, listArmed } from "../../../engine/store/armed.ts";
import { repositoryKey } from "../../../engine/store/repository-key.ts";
import { writeNote } from "../../../engine/store/stored-note.ts";
import { identityOfFolder } from "../../../system/folder-identity.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { ancestorsOf } from "../../../system/proc.ts";
import type { Environment } from "../../../system/redact.ts";
import { stateHome } from "../../../system/state-home.ts";
import { armMessages } from "../words/arm.ts";

export function setArmed(env: Environment, armed: Armed): void {
  const path = armedPath(env, armed.runId);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeNote(path, armed);
}

export function unsetArmed(env: Environment, runId: string): void {
  rmSync(armedPath(env, runId), { force: true });
}

export function placeOfCheckout(repository: Repository): Pick<Armed, "root" | "identity" | "key"> {
  return { root: repository.root, identity: identityOfFolder(repository.root), key: repositoryKey(repository) };
}

/** False for a copy of the armed repository, and for a new clone in its place. */
export function isArmedRepository({ key }: Armed, repository: Repository): boolean {
  return key === undefined || key === repositoryKey(repository);
}

export function armedIn(repository: Repository): Armed | undefined {
  const { env, root } = repository;
  return listArmed(env).find((armed) => checkoutOf(armed, root) === root && isArmedRepository(armed, repository));
}

/** Two contracts would each see the other's work, and a conversation could swap its own for an easier one. */
export function refuseSecondArming(repository: Repository, runId?: string): void {
  const armed = armedIn(repository);
  if (armed && armed.runId !== runId)
    throw new InputError("already-armed", armMessages[repository.lang].alreadyArmed(armed.runId));
}

function canWriteIn(folder: string): boolean {
  if (!existsSync(folder)) return canWriteIn(dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** An agent's own sandbox, such as Codex's, keeps its shell out of both. Its hooks run outside that. */
export function refuseAgentsSandbox({ env, lang, commonDir }: Repository): void {
  const title = conversationOf(env)?.host.title;
  const closed = title && [stateHome({ env }), commonDir].find((folder) => !canWriteIn(folder));
  if (closed) throw new EnvironmentError("file-failed", armMessages[lang].inAgentsSandbox(title, closed));
}

/** All that this shell knows of its conversation. With neither `session` nor `within`, the next one is taken. */
export function ownerOf(env: Environment): Pick<Armed, "agent" | "session" | "host" | "within"> {
  const { host, session } = conversationOf(env) ?? {};
  if (session) return { agent: host?.name, session, host: host?.processOf?.(env) };
  const within = host?.processOf ? ancestorsOf(process.pid).map(String) : [];
  return { agent: host?.name, session: null, ...(within.length > 0 && { within }) };
}

/** Holds the conversation while it is its turn, and lets it go once the run has ended. An interrupted check ends nothing. */
export function holdConversation(repository: Repository, { start, ending }: RunState, isHook: boolean): void {
  const { env, lang } = repository;
  if (ending && ending.outcome !== "interrupted") unsetArmed(env, start.runId);
  if (ending || isHook) return;
  setArmed(env, { runId: start.runId, ...placeOfCheckout(repository), ...ownerOf(env), lang });
}
