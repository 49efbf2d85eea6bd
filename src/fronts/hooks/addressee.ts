// Decides whether a hook has anything to do, before the bundle is loaded.

import { readFileSync } from "node:fs";
import { isatty } from "node:tty";
import type { HookName, Host } from "../../agents/hosts.ts";
import { type JsonObject, objectOf, parseJson, textOf } from "../../core/contract/json.ts";
import { type Armed, armedFor, listArmed } from "../../engine/store/armed.ts";
import type { Environment } from "../../system/redact.ts";

export interface HookCall {
  host: Host;
  event: JsonObject;
  armed: Armed;
}

/** The host writes its event to standard input. */
export function readEvent(): string {
  try {
    return isatty(0) ? "" : readFileSync(0, "utf8");
  } catch {
    return "";
  }
}

/** Undefined unless the event comes from a conversation that a run holds. */
export function hookCall(name: HookName, host: Host, input: string, env: Environment): HookCall | undefined {
  const event = objectOf(parseJson(input.replace(/^\ufeff/, "")));
  const session = host.sessionIn(event);
  // Our own workers, judges and examiners are these agents too, with the user's hooks.
  const all = env.DONEWHEN_WORKER || session === "" ? [] : listArmed(env);
  if (all.length === 0) return undefined;
  const named = host.foldersIn(event).map(textOf).filter(Boolean);
  const caller = {
    agent: host.name,
    session,
    host: host.processOf?.(env),
    folders: named.length > 0 ? named : [process.cwd()],
    followsClear: event.source === "clear",
  };
  // A session that is ending takes up no run that it did not have.
  const armed = name === "session-end" ? all.find((one) => one.session === session) : armedFor(all, caller);
  return armed && { host, event, armed: { ...armed, agent: host.name, session, host: caller.host, within: undefined } };
}
