// How each agent speaks to a hook, and where it is told of one. The bin reads this at every stop, so it loads no library.
import { type JsonObject, listOf, objectOf, textOf } from "../core/contract/json.ts";
import { ancestorsOf, readProc, variableOf } from "../system/proc.ts";
import type { Environment } from "../system/redact.ts";

export const HOOK_NAMES = ["stop", "session-start", "session-end"] as const;
export type HookName = (typeof HOOK_NAMES)[number];

/** An agent in which a user's own conversation can be held. */
export interface Host {
  name: string;
  title: string;
  /** The variable that it sets in its shell. */
  sign: string;
  /** The variable that names the conversation as its hooks will. */
  sessionVariable: string;
  /** The process that runs a hook, where it has only one conversation at a time. By it, `/clear` is followed. */
  processOf?(env: Environment): string | undefined;
  /** Empty where the event is not of one of this agent's conversations, or ends a turn that was broken off. */
  sessionIn(event: JsonObject): string;
  foldersIn(event: JsonObject): unknown[];
  /** The model's last words: a field of the event, or else a line of the JSON Lines file that a field names. */
  lastMessage: { field: string } | { file: string; saidIn(line: JsonObject): string | undefined };
  sendBack(prompt: string): object;
  remind(text: string): object;
  /** Absent where a hook has no way to show the user a text. */
  tell?(text: string): object;
  /** It cuts a hook's text that has more characters than this. */
  longest: Partial<Record<HookName, number>>;
  /** It ends a turn by itself after so many blocks in a row. */
  mostBlocks?: number;
  /** The project's file of hooks. Claude Code's come with the plugin. */
  settings?: {
    path: string;
    version?: number;
    events: Partial<Record<HookName, string>>;
    entry(command: string, seconds: number, hook: HookName): object;
  };
}

const SHELLS = /^(?:ba|da|z|k)?sh\n$/;

/** The part of Claude Code's format that others have taken over. */
const likeClaude = {
  foldersIn: (event: JsonObject) => [event.cwd],
  sendBack: (reason: string) => ({ decision: "block", reason }),
  remind: (additionalContext: string) => ({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } }),
  tell: (systemMessage: string) => ({ systemMessage }),
};

/** https://code.claude.com/docs/en/hooks */
const claude: Host = {
  ...likeClaude,
  name: "claude",
  title: "Claude Code",
  sign: "CLAUDECODE",
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
  processOf: (env) => env.CLAUDE_PID || undefined,
  sessionIn(event) {
    // Cursor, Copilot and Codex can run Claude Code's hooks beside their own. Each adds a field, and its own hook answers.
    const isForeign = ["cursor_version", "conversation_id", "timestamp", "turn_id"].some((field) => field in event);
    return isForeign || event.agent_id ? "" : textOf(event.session_id);
  },
  lastMessage: { field: "last_assistant_message" },
  longest: { "session-start": 10_000 },
  mostBlocks: 8,
};

/** https://developers.openai.com/codex/hooks */
const codex: Host = {
  ...likeClaude,
  name: "codex",
  title: "Codex",
  sign: "CODEX_THREAD_ID",
  sessionVariable: "CODEX_THREAD_ID",
  sessionIn: (event) => (event.agent_id ? "" : textOf(event.session_id)),
  lastMessage: { field: "last_assistant_message" },
  longest: { stop: 10_000, "session-start": 10_000 },
  settings: {
    path: ".codex/hooks.json",
    events: { stop: "Stop", "session-start": "SessionStart" },
    entry: (command, timeout) => ({ hooks: [{ type: "command", command, timeout }] }),
  },
};

/** https://geminicli.com/docs/hooks/reference */
const gemini: Host = {
  ...likeClaude,
  name: "gemini",
  title: "Gemini CLI",
  sign: "GEMINI_CLI",
  // Only hooks get it. What its shell arms is known by the process instead.
  sessionVariable: "GEMINI_SESSION_ID",
  processOf() {
    const isOfTheHook = (pid: number): boolean =>
      SHELLS.test(readProc(`${pid}/comm`)) || variableOf(pid, "GEMINI_SESSION_ID") !== undefined;
    return ancestorsOf(process.pid)
      .find((pid) => !isOfTheHook(pid))
      ?.toString();
  },
  sessionIn: (event) => textOf(event.session_id),
  lastMessage: { field: "prompt_response" },
  sendBack: (reason) => ({ decision: "deny", reason }),
  longest: {},
  mostBlocks: 100,
  settings: {
    path: ".gemini/settings.json",
    events: { stop: "AfterAgent", "session-start": "SessionStart", "session-end": "SessionEnd" },
    entry: (command, seconds) => ({ hooks: [{ name: "donewhen", type: "command", command, timeout: seconds * 1000 }] }),
  },
};

/** https://docs.github.com/en/copilot/reference/copilot-cli-reference/cli-hooks-reference */
const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  sign: "COPILOT_CLI",
  sessionVariable: "COPILOT_AGENT_SESSION_ID",
  // A subagent's stop comes to the same hook.
  sessionIn: ({ sessionId, parentAgentId, stopReason = "end_turn" }) =>
    parentAgentId || stopReason !== "end_turn" ? "" : textOf(sessionId),
  foldersIn: likeClaude.foldersIn,
  lastMessage: {
    file: "transcriptPath",
    saidIn({ type, data }) {
      if (type === "user.message") return "";
      const { content, parentToolCallId } = objectOf(data);
      return type === "assistant.message" && !parentToolCallId ? textOf(content) : undefined;
    },
  },
  sendBack: likeClaude.sendBack,
  remind: (additionalContext) => ({ additionalContext }),
  longest: {},
  mostBlocks: 8,
  settings: {
    path: ".github/hooks/donewhen.json",
    version: 1,
    events: { stop: "agentStop", "session-start": "sessionStart" },
    entry: (bash, timeoutSec) => ({ type: "command", bash, timeoutSec }),
  },
};

/** https://cursor.com/docs/hooks */
const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  sign: "CURSOR_AGENT",
  sessionVariable: "CURSOR_CONVERSATION_ID",
  sessionIn: ({ conversation_id, subagent_type, status = "completed" }) =>
    subagent_type || status !== "completed" ? "" : textOf(conversation_id),
  foldersIn: (event) => listOf(event.workspace_roots),
  lastMessage: {
    file: "transcript_path",
    saidIn({ role, message }) {
      if (role === "user") return "";
      const parts = listOf(objectOf(message).content).map((part) => textOf(objectOf(part).text));
      return role === "assistant" ? parts.join("\n") : undefined;
    },
  },
  sendBack: (followup_message) => ({ followup_message }),
  remind: (additional_context) => ({ additional_context }),
  longest: {},
  settings: {
    path: ".cursor/hooks.json",
    version: 1,
    events: { stop: "stop", "session-start": "sessionStart" },
    // Without this it follows up five times at most. The run has its own limits.
    entry: (command, timeout, hook) => ({ command, timeout, ...(hook === "stop" && { loop_limit: null }) }),
  },
};

export const HOSTS: readonly Host[] = [claude, codex, gemini, copilot, cursor];

/** With no name, it is the plugin that calls. */
export const hostNamed = (name = "claude"): Host | undefined => HOSTS.find((host) => host.name === name);
