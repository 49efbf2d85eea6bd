import { ancestorsOf, variableOf } from "../system/proc.ts";
import type { Environment } from "../system/redact.ts";
import { HOSTS, type Host } from "./hosts.ts";

/** Variables that an agent sets for the commands it runs. An editor's own variables do not count: people have them too. */
const SIGNS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(HOSTS.map(({ sign, title }) => [sign, title])),
  ...Object.fromEntries(HOSTS.map(({ sessionVariable, title }) => [sessionVariable, title])),
  CODEX_SANDBOX: "Codex",
  CODEX_CI: "Codex",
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
  /^COPILOT_CLI_(?:BINARY_VERSION|RESOLVED_DIST_DIR)$/,
  /^(?:OPENCODE_PID|OPENCODE_CLIENT|QWEN_CODE_NO_RELAUNCH)$/,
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
  // OpenCode also sets AGENT, a name that a user may have another use for.
  const isAdded = (name: string): boolean =>
    name in SIGNS || ADDED_BY_PARENT.some((pattern) => pattern.test(name)) || (name === "AGENT" && isOn(env.OPENCODE));
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isAdded(name)));
}

/** How many of our ancestors, from the nearest on, have this variable as we have it. */
function reachOf(variable: string, env: Environment): number {
  const ancestors = ancestorsOf(process.pid);
  const first = ancestors.findIndex((pid) => variableOf(pid, variable) !== env[variable]);
  return first < 0 ? ancestors.length : first;
}

/**
 * The conversation in whose shell we run. `session` is what its hooks will call it, where the shell is told. One agent
 * may have been started by another, and then ours is the one whose variable was set last.
 */
export function conversationOf(env: Environment): { host: Host; session: string | undefined } | undefined {
  const around = HOSTS.flatMap((host) => {
    const variable = [host.sessionVariable, host.sign].find((name) => isOn(env[name]));
    return variable ? [{ host, reach: reachOf(variable, env) }] : [];
  });
  const [nearest] = around.sort((a, b) => a.reach - b.reach);
  return nearest && { host: nearest.host, session: env[nearest.host.sessionVariable] || undefined };
}
