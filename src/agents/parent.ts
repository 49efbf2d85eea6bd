import type { Environment } from "../system/redact.ts";

/** Variables that an agent sets for the commands it runs. An editor's own variables do not count: people have them too. */
const SIGNS: Readonly<Record<string, string>> = {
  CLAUDECODE: "Claude Code",
  CODEX_THREAD_ID: "Codex",
  CODEX_SANDBOX: "Codex",
  CODEX_CI: "Codex",
  GEMINI_CLI: "Gemini CLI",
  CURSOR_AGENT: "Cursor",
  CLINE_ACTIVE: "Cline",
  OPENCODE: "OpenCode",
  AUGMENT_AGENT: "Augment",
  GOOSE_TERMINAL: "Goose",
  QWEN_CODE: "Qwen Code",
};

/**
 * What an agent adds to the environment. Each variable is named in full, since a user's own settings share the
 * prefixes.
 */
const ADDED_BY_PARENT = [
  /^(?:AI_AGENT|CLAUDE_PID|CLAUDE_EFFORT)$/,
  /^CLAUDE_CODE_(?:ENTRYPOINT$|EXECPATH$|SESSION_|CHILD_|MESSAGING_|STARTER_)/,
  /^CODEX_(?:SESSION_ID$|TOOL_CALL_ID$|VERSION$|SANDBOX_|MANAGED_)/,
  /^GEMINI_CLI_(?:IN_SHELL|NO_RELAUNCH|TRUST_WORKSPACE)$/,
];

const isOn = (value: string | undefined): boolean => Boolean(value) && !/^(?:0|false)$/i.test(value ?? "");

/** The agent in whose shell we run, if any. */
export function detectedAgent(env: Environment): string | undefined {
  const known = Object.entries(SIGNS).find(([variable]) => isOn(env[variable]));
  if (known) return known[1];
  // The convention for all others; the value is the agent's name.
  return isOn(env.AI_AGENT) ? (env.AI_AGENT?.match(/[\w.@-]{2,60}/)?.[0] ?? "AI_AGENT") : undefined;
}

/** The environment as it was before an agent that started us added to it. */
export function withoutParentAgent(env: Environment): Environment {
  const isAdded = (name: string): boolean => name in SIGNS || ADDED_BY_PARENT.some((pattern) => pattern.test(name));
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isAdded(name)));
}

/** The conversation in whose shell we run, as its hooks will name it. */
export function sessionOf(env: Environment): string | undefined {
  return env.CLAUDE_CODE_SESSION_ID || undefined;
}
