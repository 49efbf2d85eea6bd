import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { tokensIn } from "../../src/agents/acp/usage.ts";
import { ask } from "../../src/agents/ask.ts";
import { agentNamed } from "../../src/agents/choose.ts";
import { work } from "../../src/agents/work.ts";
import { agentEnvironment, gateEnvironment } from "../../src/languages/environment.ts";
import { variableOf } from "../../src/system/proc.ts";
import { processTable } from "../../src/system/process-table.ts";
import { tiny } from "../support/fixtures.js";
import { guardsOf, project } from "../support/project.js";
import { scratch } from "../support/scratch.js";
import { acpAgent } from "./acp-agent.js";
import { requestWith } from "./request.js";

const byCommand = (command) => ({ kind: "command", command, isAcp: true });

async function turnOf(choice, more) {
  const steps = [];
  const request = requestWith({ onStep: (step) => steps.push(step), ...more });
  const reply = await work(choice, request);
  const left = processTable.list().filter((pid) => variableOf(pid, "HOME") === request.env.HOME);
  expect(left).toEqual([]);
  return { ...reply, steps };
}
const turn = (body, parts, more) => turnOf(byCommand(acpAgent(body, parts).command), more);
function named(name, body, parts, { env, ...more } = {}) {
  const choice = agentNamed(name);
  return turnOf(choice, { env: { PATH: acpAgent(body, { ...parts, name: choice.name }).folder, ...env }, ...more });
}
const offering = (model) =>
  `return { sessionId: "s", configOptions: [{ id: "m", category: "model", type: "select", currentValue: "${model}" }] }`;

describe.concurrent("an agent over the Agent Client Protocol", () => {
  test("gets the prompt as text, shows its steps, and ends with its last message and its running total", async () => {
    const body = `text("Let me "); text("look."); tool({ kind: "execute", rawInput: { command: "echo " + process.env.MY_TOKEN } });
      update("tool_call_update", { toolCallId: "t", status: "completed" }); cost(0.1); cost(0.25); cost(9, "JPY");
      update("of_a_later_version", {}); send({ method: "_own/news" }); send({ id: 77, result: {} }); console.log("a log line");
      text(JSON.stringify(params.prompt)); update("agent_message_chunk", { content: { type: "text", text: "x" } }, "subagent")`;
    const parts = { start: 'console.log("Welcome!")', open: 'text("A greeting.")' };
    const env = { MY_TOKEN: "kq83hd92jfh2kd0a" };
    const reply = await turn(body, parts, { prompt: "/clear @a.txt", env });
    expect(reply).toMatchObject({ stop: { kind: "done" }, costUsd: 0.25 });
    expect(JSON.parse(reply.text)).toEqual([{ type: "text", text: "Task:\n/clear @a.txt" }]);
    expect(reply.steps).toEqual(["Let me look.", expect.stringMatching(/^Run tests echo (?!kq83)/), reply.text]);
  });

  test("as a worker is allowed once where it can be, however long its request, and is lent no files", async () => {
    const body = `text([await permit({ kind: "edit", rawInput: "あ".repeat(3e6) }), await permit({}, ["reject_once", "allow_always"]),
      await permit({}, []), (await request("fs/write_text_file", { path: "/tmp/a", content: "" })).error.code].join())`;
    expect((await turn(body)).text).toBe("allow_once,allow_always,cancelled,-32601");
  });

  test("as a judge is allowed only to read the work tree", async () => {
    const body = `const got = [];
      for (const kind of ["read", "search", "edit", "delete", "move", "execute", "fetch", "switch_mode", "other", undefined])
        got.push(await permit({ toolCallId: String(kind), kind }));
      tool({ kind: "edit" }); got.push(await permit({}), await permit({}, ["allow_once"]));
      got.push(await permit({ kind: "read", locations: [{ path: "/etc/passwd" }] }), await permit({ toolCallId: "r", kind: "read" }, ["allow_always", "reject_always"]));
      text(JSON.stringify(got))`;
    const { answer } = await ask(byCommand(acpAgent(body).command), requestWith(), z.array(z.string()));
    const refused = Array(9).fill("reject_once");
    expect(answer).toEqual(["allow_once", "allow_once", ...refused, "cancelled", "reject_once", "reject_always"]);
  });

  test.for([
    ['throw { code: -32000, message: "Authentication required" }', "unusable"],
    ['throw { code: -32603, message: "Internal error", data: { details: "401 refused" } }', "unusable"],
    ['throw { code: -32000, message: "Rate limit reached" }', "rate-limit"],
    ['throw { code: 429, message: "Later." }', "rate-limit"],
    ['throw { code: -32603, message: "Internal error: it broke" }', "failed"],
    ['tool(); text("So far."); text("Error: Failed; retried 5 times Last error: 429 refused")', "rate-limit"],
    ['text("Error: Authentication failed with provider (HTTP 401).")', "unusable"],
    ['text("You\'ve hit your "); text("usage limit.")', "rate-limit"],
    ['tool(); text("Too many requests: these now get status 429.")', "done"],
    ['return { stopReason: "refusal" }', "failed"],
    ['text("Half"); process.kill(process.pid, "SIGKILL")', "failed"],
    ["process.exit(0)", "failed"],
    ['never(); require("node:child_process").spawn("sleep", ["300"], { detached: true })', "done"],
  ])("%s ends as %s", async ([body, kind]) => {
    expect(await turn(body)).toMatchObject({ stop: { kind }, costUsd: null });
  });

  test.for([
    ["echo Usage: agent; exit 2", "exit code 2: Usage: agent"],
    ["true", "exit code 0"],
    ["cat", "Method not found"],
    ["echo 'Type your task'; sleep 300", 'it printed "Type your task"'],
    [{ initialize: "return { protocolVersion: 2 }" }, "it speaks version 2"],
    [{ open: "return {}" }, "names no session"],
    [{ open: 'throw { code: -32603, message: "no such folder" }' }, "no such folder"],
  ])("%j is no handshake: %s", async ([agent, detail]) => {
    const { stop } = await (typeof agent === "string" ? turnOf(byCommand(agent)) : turn("", agent));
    expect(stop).toEqual({
      kind: "unusable",
      detail: expect.stringContaining(detail),
      fix: expect.stringContaining("--agent-cmd"),
    });
  });

  test("that is silent until the time limit has failed its handshake too", async () => {
    const { stop } = await turnOf(byCommand("sleep 300"), { timeoutMs: 200, lang: "ja" });
    expect(stop).toMatchObject({ kind: "unusable", detail: expect.stringContaining("応答がありません") });
  });

  test("is told to cancel on Ctrl-C, and what it then reports counts", async () => {
    const control = new AbortController();
    const body = 'tool(); await cancelled; cost(0.5); return { stopReason: "cancelled" }';
    const reply = await turn(body, {}, { signal: control.signal, onStep: () => control.abort() });
    expect(reply).toMatchObject({ stop: { kind: "interrupted" }, costUsd: 0.5 });
  });

  test("is ended at the time limit though it ignores the cancel", async () => {
    expect((await turn("await never()", {}, { timeoutMs: 6000 })).stop).toEqual({ kind: "timeout" });
  });

  test.for([
    ['cost(3); await cancelled; return { stopReason: "cancelled" }', "budget"],
    ["cost(3)", "done"],
  ])("past the budget, %s ends as %s", async ([body, kind]) => {
    expect(await turn(body)).toMatchObject({ stop: { kind }, costUsd: 3 });
  });

  test.for([
    ["anthropic/claude-haiku-4-5", expect.closeTo(0.0015, 8)],
    ["nobody-lists-this", null],
  ])("that reports tokens of %s costs %s", async ([model, costUsd]) => {
    const body =
      'return { stopReason: "end_turn", usage: { inputTokens: 1000, outputTokens: 100, totalTokens: 1100 } }';
    expect((await turn(body, { open: offering(model) })).costUsd).toEqual(costUsd);
  });
});

test.each([
  [{ inputTokens: 1000, cachedReadTokens: 400, outputTokens: 100, totalTokens: 1100 }, 1000, 100],
  [{ inputTokens: 600, cachedReadTokens: 400, outputTokens: 100, totalTokens: 1100 }, 1000, 100],
  [{ inputTokens: 1000, outputTokens: 100, thoughtTokens: 50, totalTokens: 1150 }, 1000, 150],
])("%j is %d tokens in and %d out", (usage, input, output) => {
  expect(tokensIn(usage)).toMatchObject({ input, output });
});

describe.concurrent("a row of the table", () => {
  test("says how to log in", async () => {
    const { stop } = await named("copilot", "", { open: 'throw { code: -32000, message: "Authentication required" }' });
    expect(stop).toMatchObject({ kind: "unusable", fix: expect.stringContaining("copilot login") });
  });

  test("does not work with another model than the one named", async () => {
    const parts = { open: offering("a/usual"), setModel: 'throw { code: -32602, message: "Invalid params" }' };
    const { stop } = await named("opencode:a/absent", "", parts);
    expect(stop).toMatchObject({ kind: "unusable", detail: expect.stringContaining("a/absent") });
  });

  test("Copilot's error is no finished turn", async () => {
    expect((await named("copilot", 'text("Error: 400 refused")')).stop).toEqual({
      kind: "failed",
      detail: "Error: 400 refused",
    });
  });

  test("Copilot alone gets its GitHub token, and no gate gets a model's key", async () => {
    const keys = ["COPILOT_GITHUB_TOKEN", "COPILOT_PROVIDER_API_KEY", "DASHSCOPE_API_KEY", "OPENCODE_AUTH_CONTENT"];
    const own = Object.fromEntries([...keys, "GH_TOKEN"].map((name) => [name, "made-up"]));
    expect(Object.keys(gateEnvironment(own, "/a", "/a", [])).filter((name) => name in own)).toEqual([]);
    const body = "text(Object.keys(process.env).filter((name) => /_TOKEN/.test(name)).join())";
    const env = agentEnvironment(own, "/a", "/a");
    const replies = [await named("copilot", body, {}, { env }), await turn(body, {}, { env })];
    expect(replies.map(({ text }) => text)).toEqual(["COPILOT_GITHUB_TOKEN", ""]);
  });

  test("what Qwen does to the project's settings as it starts is undone, and its work on them is not", async () => {
    const folder = scratch({ ".qwen/settings.json": "{}" });
    const start =
      'fs.renameSync(".qwen/settings.json", ".qwen/settings.json.orig"); fs.writeFileSync(".qwen/settings.json", "new");';
    await named("qwen", 'fs.appendFileSync(".qwen/settings.json", "!")', { start }, { folder });
    expect(readdirSync(join(folder, ".qwen"))).toEqual(["settings.json"]);
    expect(readFileSync(join(folder, ".qwen/settings.json"), "utf8")).toBe("{}!");
  });
});

describe.concurrent("--agent-acp", () => {
  const FIX = 'tool(); await permit({}); fs.writeFileSync("answer.txt", "42\\n"); cost(0.25); text("Mended.")';

  test("takes a task to proven, with a judge of the same kind, and the proof names neither command", async () => {
    const { folder } = acpAgent(FIX);
    const verdict = JSON.stringify({ criteria: [{ number: 1, met: true, reason: "It is." }] });
    const judge = acpAgent(`cost(0.5); text(${JSON.stringify(verdict)})`).command;
    const repo = project({ ...tiny.files, "donewhen.yaml": "agentAcp: node ./own-agent.cjs\n" });
    // It is not committed, so it has to be placed in the work tree.
    repo.sh(`cp '${folder}/agent' own-agent.cjs`);
    const result = await repo.json(["run", ...tiny.args, "--verifier-acp", judge, "--verbose", "--yes"]);
    expect(result).toMatchObject({ outcome: "proven", turns: 1, costUsd: 0.75 });
    expect([guardsOf(result).judge, result.stderr]).toEqual(["passed", expect.stringContaining("│ Run tests")]);
    expect(readFileSync(result.proof, "utf8")).not.toMatch(/own-agent|\/agent'/);
  });

  test("ends agent-error with no turn spent when the handshake fails, and is given alone", async () => {
    const repo = project(tiny.files);
    const run = (...flags) => repo.json(["run", ...tiny.args, "--agent-acp", "echo hello", ...flags, "--yes"]);
    expect(await run()).toMatchObject({ code: 4, outcome: "agent-error", turns: 0 });
    expect(JSON.stringify(await run("--agent", "qwen"))).toMatch(/--agent .*--agent-acp/);
  });
});
