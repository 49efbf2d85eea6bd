import type { Adapter } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";

/** In order of preference. Claude Code is first because it alone reports its cost and caps it. */
export const ADAPTERS: readonly Adapter[] = [claude, codex, gemini];

export function adapterNamed(name: string): Adapter | undefined {
  return ADAPTERS.find((adapter) => adapter.name === name);
}
