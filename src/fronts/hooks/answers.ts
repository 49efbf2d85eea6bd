// What Claude Code's hooks print. They always exit 0: a failure of ours must never hold a conversation.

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

type Hook = (call: HookCall, context: Context) => Promise<object | undefined>;

/** Of a longer one, the model gets the first 2,000 characters and a file's name. A Stop hook's reason keeps its end. */
const LONGEST_CONTEXT = 10_000;

const stop: Hook = async ({ armed, lastMessage }, context) => {
  const checked = await checkStop(armed, lastMessage, context);
  if (checked?.prompt !== undefined) return { decision: "block", reason: checked.prompt };
  if (!checked) return undefined;
  const next = nextCommands(checked.result, context.lang, true);
  return { systemMessage: `donewhen: ${renderSummary(checked.result, context.lang, unpainted, { next })}` };
};

const sessionStart: Hook = async ({ armed }, context) => {
  const additionalContext = await remind(armed, LONGEST_CONTEXT, context);
  return additionalContext ? { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } } : undefined;
};

const sessionEnd: Hook = async ({ armed, isClear }, context) => void endSession(armed, isClear, context);

const HOOKS = { stop, "session-start": sessionStart, "session-end": sessionEnd } as const;

export type HookName = keyof typeof HOOKS;

export function answerHook(name: HookName, call: HookCall, given: Context): Promise<object | undefined> {
  const context = { ...given, lang: call.armed.lang ?? given.lang };
  return HOOKS[name](call, context).catch((error: unknown) => {
    const why = error instanceof KnownError ? [messageOf(error), error.problem.fix] : [String(error)];
    return { systemMessage: plainText([armMessages[context.lang].notChecked, ...why].filter(Boolean).join("\n")) };
  });
}
