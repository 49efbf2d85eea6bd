import type { CommandGroup } from "../command-spec.ts";
import { CONSENT } from "../options.ts";

export const group: CommandGroup<never, "agent"> = {
  bare: {
    options: ["agent", "dryRun", ...CONSENT],
    example: "init --agent claude",
    load: () => import("../commands/init.ts"),
  },
  commands: {},
  flags: { agent: ["--agent <name>", "text"] },
  words: {
    en: {
      summary: "Set up donewhen.yaml, an issue template and your agent",
      commands: {},
      options: { agent: "the agent to set up: claude, codex, gemini or none" },
    },
    ja: {
      summary: "donewhen.yaml、issue のテンプレート、エージェントを設定する",
      commands: {},
      options: { agent: "設定するエージェント: claude、codex、gemini、none のいずれか" },
    },
  },
};
