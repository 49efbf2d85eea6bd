import type { Environment } from "../../system/redact.ts";
import type { Adapter } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import { qwen } from "./qwen.ts";

/** In order of preference. Claude Code is first because it alone reports its cost and caps it. */
export const ADAPTERS: readonly Adapter[] = [claude, codex, gemini, opencode, copilot, qwen];

/** Where any of them keeps its login and sessions. */
export const stateOfAll = (env: Environment): string[] => ADAPTERS.flatMap(({ state }) => state(env));

export function adapterNamed(name: string): Adapter | undefined {
  return ADAPTERS.find((adapter) => adapter.name === name);
}
