// Decides whether a hook has anything to do, before the bundle is loaded.

import { readFileSync } from "node:fs";
import { isatty } from "node:tty";
import { objectOf, parseJson } from "../../core/contract/json.ts";
import { type Armed, armedFor, hostOf, listArmed } from "../../engine/store/armed.ts";
import type { Environment } from "../../system/redact.ts";

export interface HookCall {
  armed: Armed;
  lastMessage: string;
  /** The session ends because of `/clear`. */
  isClear: boolean;
}

/** The host writes its event to standard input: https://code.claude.com/docs/en/hooks */
export function readEvent(): string {
  try {
    return isatty(0) ? "" : readFileSync(0, "utf8");
  } catch {
    return "";
  }
}

/** Undefined unless the event comes from a conversation that a run holds. */
export function hookCall(name: string, event: string, env: Environment): HookCall | undefined {
  const { session_id: session, cwd, source, reason, last_assistant_message: message } = objectOf(parseJson(event));
  // Our own workers and judges are Claude Code too, with the user's plugins.
  if (env.DONEWHEN_WORKER || typeof session !== "string" || session === "") return undefined;
  const host = hostOf(env);
  const caller = {
    session,
    host,
    cwd: typeof cwd === "string" ? cwd : process.cwd(),
    followsClear: source === "clear",
  };
  // A session that is ending takes up no run that it did not have.
  const armed = name === "session-end" ? listArmed(env).find((one) => one.session === session) : armedFor(env, caller);
  const lastMessage = typeof message === "string" ? message : "";
  return armed && { armed: { ...armed, session, host }, lastMessage, isClear: reason === "clear" };
}
