import { text, type ValuesOf } from "../../commands/option.ts";
import { consent, dryRun } from "../../commands/options.ts";

export const initOptions = {
  agent: text(
    "--agent <name>",
    "the agent to set up: claude, codex, gemini or none",
    "設定するエージェント: claude、codex、gemini、none のいずれか",
  ),
  dryRun,
  ...consent,
};
export type InitOptions = ValuesOf<typeof initOptions>;
