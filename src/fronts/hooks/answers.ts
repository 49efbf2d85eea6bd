// What the hooks print. They always exit 0: a failure of ours must never hold a conversation.

import type { HookName } from "../../agents/hosts.ts";
import { unpainted } from "../../commands/display/lines.ts";
import { nextCommands } from "../../commands/display/next.ts";
import { renderSummary } from "../../commands/display/summary.ts";
import { messageOf } from "../../commands/exit-codes.ts";
import { KnownError } from "../../core/findings/errors.ts";
import { plainText } from "../../core/findings/text.ts";
import type { Context } from "../../engine/context.ts";
import { checkStop, endSession, remind } from "../../features/run/conversation/conversation.ts";
import { armMessages } from "../../features/run/words/arm.ts";
import type { HookCall } from "./addressee.ts";
import { lastMessageOf } from "./last-message.ts";

/** `answer` is for the host. `notice` is for the user, where the host has no way to show one. */
export interface HookAnswer {
  answer?: object;
  notice?: string;
}

type Hook = (call: HookCall, context: Context) => Promise<HookAnswer>;

const told = ({ host }: HookCall, notice: string): HookAnswer =>
  host.tell ? { answer: host.tell(notice) } : { notice };

const stop: Hook = async (call, context) => {
  const { host, armed } = call;
  const most = host.longest.stop ?? Number.POSITIVE_INFINITY;
  const checked = await checkStop(armed, { lastMessage: lastMessageOf(call), most }, context);
  if (checked?.prompt !== undefined) return { answer: host.sendBack(checked.prompt) };
  if (!checked) return {};
  const next = nextCommands(checked.result, context.lang, true);
  return told(call, `donewhen: ${renderSummary(checked.result, context.lang, unpainted, { next })}`);
};

const sessionStart: Hook = async ({ host, armed }, context) => {
  const text = await remind(armed, host.longest["session-start"] ?? Number.POSITIVE_INFINITY, context);
  return text ? { answer: host.remind(text) } : {};
};

const sessionEnd: Hook = async ({ armed, event }, context) => {
  endSession(armed, event.reason === "clear", context);
  return {};
};

const HOOKS: Record<HookName, Hook> = { stop, "session-start": sessionStart, "session-end": sessionEnd };

export function answerHook(name: HookName, call: HookCall, given: Context): Promise<HookAnswer> {
  const context = { ...given, lang: call.armed.lang ?? given.lang };
  return HOOKS[name](call, context).catch((error: unknown) => {
    const why = error instanceof KnownError ? [messageOf(error), error.problem.fix] : [String(error)];
    return told(call, plainText([armMessages[context.lang].notChecked, ...why].filter(Boolean).join("\n")));
  });
}
