import { type Command, type CommandGroup, defineCommand } from "../../commands/define-command.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import type { Messages } from "../../core/locale.ts";
import { hookCall, readEvent } from "./addressee.ts";
import { answerHook, type HookName } from "./answers.ts";

function hook(name: HookName, words: Messages<string>): Command {
  return defineCommand({
    name: `hook ${name}`,
    words,
    example: "< event.json",
    async run(_, context, terminal) {
      const call = hookCall(name, terminal?.input ?? readEvent(), context.env);
      return call && (await answerHook(name, call, { ...context, ask: undefined, onProgress: undefined }));
    },
    json: (answer) => answer ?? {},
    show: (answer) => ({ text: answer ? `${JSON.stringify(answer)}\n` : "", isVerbatim: true, exitCode: EXIT.yes }),
  });
}

export const hookCommands: CommandGroup = {
  name: "hook",
  words: {
    en: "Claude Code's hooks, which the plugin calls; silent unless a conversation is armed",
    ja: "プラグインが呼ぶ Claude Code のフック（arm していなければ何もしない）",
  },
  commands: [
    hook("stop", {
      en: "Check the work, and hold the conversation while it is not proven",
      ja: "作業を検査し、証明されるまで会話を続けさせる",
    }),
    hook("session-start", { en: "Put the contract back into the conversation", ja: "契約を会話に入れ直す" }),
    hook("session-end", {
      en: "Keep hold of a conversation that is being cleared",
      ja: "/clear された会話を引き続き対象にする",
    }),
  ],
};
