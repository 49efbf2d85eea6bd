import type { HookName } from "../../hooks/answers.ts";
import type { CommandGroup, CommandSpec } from "../command-spec.ts";

const hook = (name: HookName): CommandSpec => ({
  options: [],
  example: `hook ${name} < event.json`,
  load: async () => ({ show: (await import("../commands/hook.ts")).showFor(name) }),
});

export const group: CommandGroup<HookName, never> = {
  commands: { stop: hook("stop"), "session-start": hook("session-start"), "session-end": hook("session-end") },
  flags: {},
  words: {
    en: {
      summary: "Claude Code's hooks, which the plugin calls; silent unless a conversation is armed",
      commands: {
        stop: "Check the work, and hold the conversation while it is not proven",
        "session-start": "Put the contract back into the conversation",
        "session-end": "Keep hold of a conversation that is being cleared",
      },
      options: {},
    },
    ja: {
      summary: "プラグインが呼ぶ Claude Code のフック（arm していなければ何もしない）",
      commands: {
        stop: "作業を検査し、証明されるまで会話を続けさせる",
        "session-start": "契約を会話に入れ直す",
        "session-end": "/clear された会話を引き続き対象にする",
      },
      options: {},
    },
  },
};
