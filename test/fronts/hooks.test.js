import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOSTS, hostNamed } from "../../src/agents/hosts.ts";
import { conversationOf, detectedAgent, withoutParentAgent } from "../../src/agents/parent.ts";
import { accept } from "../../src/features/run/accept.ts";
import { ownerOf, setArmed } from "../../src/features/run/conversation/arming.ts";
import { hookCall } from "../../src/fronts/hooks/addressee.ts";
import { lastMessageOf } from "../../src/fronts/hooks/last-message.ts";
import { scratch } from "../support/scratch.js";

const root = scratch();
/** Each agent's shell, and its event at a stop. Cursor's are as documented; the others' are as the programs give them. */
const SHELLS = {
  claude: { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "mine" },
  codex: { CODEX_THREAD_ID: "mine", CODEX_SESSION_ID: "mine", CODEX_CI: "1" },
  gemini: { GEMINI_CLI: "1", GEMINI_CLI_IN_SHELL: "1" },
  copilot: { COPILOT_CLI: "1", COPILOT_AGENT_SESSION_ID: "mine", COPILOT_CLI_BINARY_VERSION: "1" },
  cursor: { CURSOR_AGENT: "1", CURSOR_CONVERSATION_ID: "mine" },
  opencode: { OPENCODE: "1", OPENCODE_PID: "7", OPENCODE_CLIENT: "acp", AGENT: "1" },
  qwen: { QWEN_CODE: "1", QWEN_CODE_NO_RELAUNCH: "true" },
};
const STOPS = {
  claude: { session_id: "mine", cwd: root },
  codex: { session_id: "mine", turn_id: "t", cwd: root },
  gemini: { session_id: "mine", cwd: root, timestamp: "t" },
  copilot: { sessionId: "mine", cwd: root, timestamp: 1, stopReason: "end_turn" },
  cursor: {
    conversation_id: "mine",
    session_id: "mine",
    cursor_version: "3",
    workspace_roots: ["/", root],
    status: "completed",
  },
};

function holds(owner, agent, event, more = {}) {
  const env = { XDG_STATE_HOME: scratch(), ...more };
  setArmed(env, { runId: "run", root, ...owner });
  return hookCall("stop", hostNamed(agent), JSON.stringify(event), env) !== undefined;
}

test.each(Object.keys(STOPS))("%s: what its shell armed holds its own stop alone, and no worker's", (agent) => {
  const owner = ownerOf(SHELLS[agent]);
  expect(holds(owner, agent, STOPS[agent])).toBe(true);
  expect(holds(owner, agent, STOPS[agent], { DONEWHEN_WORKER: "x" })).toBe(false);
  for (const [other, stop] of Object.entries(STOPS)) {
    const another = JSON.parse(JSON.stringify(stop).replaceAll("mine", "other"));
    expect(holds(owner.session ? owner : { ...owner, within: ["0"] }, other, another), other).toBe(
      // Without /proc, nothing tells one Gemini CLI from another.
      other === "gemini" && agent === other && process.platform !== "linux",
    );
  }
});

test.each([
  ["Claude Code's subagent", "claude", { agent_id: "a" }],
  ["Codex's subagent", "codex", { agent_id: "a" }],
  ["Copilot's subagent", "copilot", { sessionId: "a", agentId: "a", parentAgentId: "mine" }],
  ["a turn of Copilot's that did not end by itself", "copilot", { stopReason: "aborted" }],
  ["a turn that the user aborted", "cursor", { status: "aborted" }],
  ["a turn that failed", "cursor", { status: "error" }],
  ["another folder", "cursor", { workspace_roots: [scratch()] }],
  ["Cursor, through Claude Code's hook", "claude", STOPS.cursor],
  ["Codex, through Claude Code's hook", "claude", STOPS.codex],
  ["Copilot, through Claude Code's hook", "claude", { timestamp: "t", stop_reason: "end_turn" }],
])("a run that waits for any conversation leaves %s alone", (_, agent, fields) => {
  expect(holds({ session: null }, agent, STOPS[agent])).toBe(true);
  expect(holds({ session: null }, agent, { ...STOPS[agent], ...fields })).toBe(false);
});

test.runIf(process.platform === "linux")("/clear is followed in the Gemini CLI that was held, and nowhere else", () => {
  const cleared = { session_id: "next", cwd: root, source: "clear" };
  const held = { agent: "gemini", session: "mine", host: hostNamed("gemini").processOf({}) };
  expect(holds(held, "gemini", cleared)).toBe(true);
  expect(holds({ ...held, host: "0" }, "gemini", cleared)).toBe(false);
  expect(holds({ ...held, isCleared: true }, "codex", cleared)).toBe(false);
});

test("no event makes a hook fail, or hold another conversation", () => {
  const env = { XDG_STATE_HOME: scratch() };
  setArmed(env, { runId: "run", root, session: "the armed one" });
  const fields = fc.constantFrom(...Object.values(STOPS).flatMap(Object.keys), "source");
  const events = fc.oneof(
    fc.json(),
    fc.string(),
    fc
      .dictionary(fields, fc.oneof(fc.string({ unit: "binary" }), fc.jsonValue()))
      .map((event) => JSON.stringify(event)),
  );
  const isSilent = (host, event) => hookCall("stop", host, event, env) === undefined;
  fc.assert(fc.property(fc.constantFrom(...HOSTS), events, isSilent), { seed: 1, numRuns: 300 });
});

const said = (content, more) => ({ type: "assistant.message", data: { content, ...more } });
const text = (role, text) => ({ role, message: { content: [{ type: "text", text }] } });
test.each([
  [
    "copilot",
    [said("Old"), said("BLOCKED: 鍵"), said("Of a subagent", { parentToolCallId: "c" }), { type: "hook.start" }],
    "BLOCKED: 鍵",
  ],
  ["copilot", [said("BLOCKED: before"), { type: "user.message" }], ""],
  ["cursor", [text("user", "x".repeat(2_000_000)), text("assistant", "BLOCKED: why"), null], "BLOCKED: why"],
  ["cursor", [text("assistant", "BLOCKED: before"), text("user", "Go on")], ""],
])("%s's last message is read from its transcript, case %#", (agent, lines, expected) => {
  const folder = scratch({ t: `${lines.map((line) => JSON.stringify(line)).join("\r\n")}\n{"cut` });
  const from = (path) =>
    lastMessageOf({ host: hostNamed(agent), event: { transcriptPath: path, transcript_path: path } });
  expect([join(folder, "t"), folder, "absent", null].map(from)).toEqual([expected, "", "", ""]);
});

test.each(Object.entries(SHELLS))("%s's shell cannot accept, and a worker inherits none of it", async (_, env) => {
  await expect(accept({ run: "run" }, { env, lang: "en" })).rejects.toMatchObject({ code: "self-approval" });
  expect(withoutParentAgent({ ...env, COPILOT_MODEL: "m" })).toEqual({ COPILOT_MODEL: "m" });
});

test("a person's own settings for an agent do not make a shell the agent's", () => {
  const env = { COPILOT_MODEL: "m", CURSOR_TRACE_ID: "1", OPENCODE_CONFIG: "c", AGENT: "mine" };
  expect([detectedAgent(env), conversationOf(env), withoutParentAgent(env)]).toEqual([undefined, undefined, env]);
});
