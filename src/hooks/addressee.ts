// Decides whether a hook has anything to do, before the bundle is loaded.
import { readFileSync } from "node:fs";
import { isatty } from "node:tty";
import { type Armed, armedFor, hostOf, listArmed } from "../engine/armed.ts";
import type { Environment } from "../system/redact.ts";

export interface HookCall {
  armed: Armed;
  lastMessage: string;
  /** The session ends because of `/clear`. */
  isClear: boolean;
}

function readInput(): Record<string, unknown> {
  try {
    return (isatty(0) ? undefined : JSON.parse(readFileSync(0, "utf8"))) ?? {};
  } catch {
    return {};
  }
}

/** Reads the host's event from standard input (https://code.claude.com/docs/en/hooks). Undefined unless it comes from a conversation that a run holds. */
export function hookCall(name: string, env: Environment): HookCall | undefined {
  // It is read even when it will not matter, or the host would write to a closed pipe.
  const { session_id: session, cwd, source, reason, last_assistant_message: message } = readInput();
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
