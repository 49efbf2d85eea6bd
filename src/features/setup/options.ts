import { text, type ValuesOf } from "../../commands/option.ts";
import { consent, dryRun } from "../../commands/options.ts";

export const initOptions = {
  agent: text(
    "--agent <name>",
    "the agent to set up: claude, codex, gemini, copilot, opencode, qwen, cursor or none",
    "設定するエージェント: claude、codex、gemini、copilot、opencode、qwen、cursor、none のいずれか",
  ),
  examiner: text(
    "--examiner <name>",
    "an agent that writes tests from each issue, without seeing the work; it costs money",
    "作業を見ずに issue からテストを書く試験官（費用がかかる）",
  ),
  dryRun,
  ...consent,
};
export type InitOptions = ValuesOf<typeof initOptions>;
