import { commandLineOnly, notForModels, required, text, toggle, type ValuesOf } from "../../commands/option.ts";
import { agentOptions, answering, limitOptions, sandboxOptions, verbose } from "../../commands/options.ts";

export const requestOperand = { request: required(text("<request>", "what is wanted, in one line")) };

/** As for `plan`, a model may choose only among the installed agents, within the default limits. */
export const issueOptions = {
  fromIntake: text(
    "--from-intake <name>",
    "take the background from this finished interview",
    "完了したヒアリングを背景として使う",
  ),
  out: commandLineOnly(
    text(
      "--out <file>",
      "write the issue to this new file (default: standard output)",
      "issue を書き込む新しいファイル（既定: 標準出力）",
    ),
  ),
  agent: text(
    "--agent <name>",
    "claude, codex, gemini, opencode, copilot or qwen, to read the repository and propose each answer (default: none)",
    "リポジトリを読んで回答を提案させる: claude、codex、gemini、opencode、copilot、qwen のいずれか（既定: なし）",
  ),
  agentCmd: notForModels(agentOptions.agentCmd),
  agentAcp: notForModels(agentOptions.agentAcp),
  maxBudget: notForModels(limitOptions.maxBudget),
  turnTimeout: notForModels(limitOptions.turnTimeout),
  ...sandboxOptions,
  verbose,
  yes: notForModels(toggle("-y, --yes", "take each proposed answer without asking", "提案された回答を確認せずに使う")),
  ...answering,
};
export type IssueOptions = ValuesOf<typeof requestOperand & typeof issueOptions>;
