import { type HookCall, hookCall } from "../../hooks/addressee.ts";
import { answerHook, type HookName } from "../../hooks/answers.ts";
import { EXIT, type Front, type Shown } from "../front.ts";

/** `call` is given where the bin has read the event already. */
export function showFor(name: HookName): (options: { call?: HookCall }, front: Front) => Promise<Shown> {
  return async ({ call = hookCall(name, process.env) }, { context }) => {
    const json = call && (await answerHook(name, call, { ...context, ask: undefined, onProgress: undefined }));
    return { json: json ?? {}, text: json ? `${JSON.stringify(json)}\n` : "", isVerbatim: true, exitCode: EXIT.yes };
  };
}
