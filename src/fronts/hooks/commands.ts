import { HOSTS, type HookName, hostNamed } from "../../agents/hosts.ts";
import { type Command, type CommandGroup, defineCommand } from "../../commands/define-command.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { text } from "../../commands/option.ts";
import type { Messages } from "../../core/locale.ts";
import { oneOf } from "../../core/questions/options.ts";
import { hookCall, readEvent } from "./addressee.ts";
import { answerHook } from "./answers.ts";

const NAMES = HOSTS.map(({ name }) => name);
const agent = text(
  "--agent <name>",
  `the agent that calls: ${NAMES.join(", ")} (default: claude)`,
  `呼び出し元のエージェント: ${NAMES.join("、")}（既定: claude）`,
);

function hook(name: HookName, words: Messages<string>): Command {
  return defineCommand({
    name: `hook ${name}`,
    words,
    example: "--agent codex < event.json",
    options: { agent },
    async run({ agent = "claude" }, context, terminal) {
      const host = hostNamed(oneOf("--agent", agent, NAMES, context.lang));
      const call = host && hookCall(name, host, terminal?.input ?? readEvent(), context.env);
      if (!call) return undefined;
      const { answer, notice } = await answerHook(name, call, { ...context, ask: undefined, onProgress: undefined });
      if (notice) terminal?.say(notice);
      return answer;
    },
    json: (answer) => answer ?? {},
    show: (answer) => ({ text: answer ? `${JSON.stringify(answer)}\n` : "", isVerbatim: true, exitCode: EXIT.yes }),
  });
}

export const hookCommands: CommandGroup = {
  name: "hook",
  words: {
    en: "The hooks that your agent calls; silent unless a conversation is armed",
    ja: "エージェントが呼ぶフック（arm していなければ何もしない）",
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
