import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ask } from "../../src/agents/ask.ts";
import { agentNamed, describeAgent, installedAgents, whyNotInstalled } from "../../src/agents/choose.ts";
import { diagnoseAgents } from "../../src/agents/diagnose.ts";
import { detectedAgent } from "../../src/agents/parent.ts";
import { work } from "../../src/agents/work.ts";
import { scratch } from "../support/scratch.js";
import { fakeProgram, requestWith } from "./request.js";

function faked(name, body, { env, ...rest } = {}) {
  const choice = agentNamed(name);
  return [choice, requestWith({ env: { PATH: fakeProgram(choice.name, body), ...env }, ...rest })];
}
const STAY = "setInterval(() => {}, 1000);";
const retry = (status, delay) =>
  `say({ type: "system", subtype: "api_retry", error_status: ${status}, retry_delay_ms: ${delay} });`;

describe("choosing", () => {
  test.each([
    ["codex", "codex"],
    ["haiku", "claude:haiku"],
    ["codex:gpt-oss:20b", "codex:gpt-oss:20b"],
    ["claude:opus[1m]", "claude:opus[1m]"],
  ])("%s is %s", (name, described) => {
    expect(describeAgent(agentNamed(name))).toBe(described);
    expect(agentNamed(described)).toEqual(agentNamed(name));
  });

  test.each(["", "aider", "constructor", "claude:", "claude:--yolo", "codex:a b", "gemini:a&b"])(
    "%j is none",
    (name) => {
      expect(agentNamed(name)).toBeUndefined();
    },
  );

  test("installed agents come in order of preference", async () => {
    const folders = [fakeProgram("gemini", ""), fakeProgram("claude", 'say({ type: "result", result: "hi" })')];
    const env = { PATH: folders.join(delimiter) };
    expect(installedAgents(env).map(describeAgent)).toEqual(["claude", "gemini"]);
    expect(whyNotInstalled(agentNamed("haiku"), env, "en")).toBeUndefined();
    expect((await work(agentNamed("claude"), requestWith({ env }))).text).toBe("hi");
    const { stop } = await work(agentNamed("codex"), requestWith({ env }));
    expect(stop).toMatchObject({ kind: "unusable", fix: expect.stringContaining("@openai/codex") });
  });

  test.each([
    [{ CLAUDECODE: "1", AI_AGENT: "x" }, "Claude Code"],
    [{ CURSOR_AGENT: "1" }, "Cursor"],
    [{ AI_AGENT: "devin@1" }, "devin@1"],
    [{ CLAUDECODE: "", GEMINI_CLI: "0", CODEX_HOME: "/x", CURSOR_TRACE_ID: "1" }, undefined],
  ])("in %j the agent is %s", (env, name) => {
    expect(detectedAgent(env)).toBe(name);
  });
});

describe("a CLI", () => {
  test("gets the prompt on stdin only, with the model and the budget", async () => {
    const body = 'say({ type: "result", result: JSON.stringify({ args: process.argv, input: input() }) })';
    const [choice, request] = faked("haiku", body, { prompt: "/clear the cache" });
    const { args, input } = JSON.parse((await work(choice, request)).text);
    expect(input).toBe("Task:\n/clear the cache");
    expect(args).toEqual(expect.arrayContaining(["--model=haiku", "--max-budget-usd=2.5000"]));
    expect(args.join()).not.toContain("the cache");
    expect(readdirSync(request.scratch)).toEqual([]);
  });

  test.each([
    ['say({ type: "result", subtype: "error_max_budget_usd", is_error: true }); process.exitCode = 1', "budget"],
    ['say({ type: "system" }); console.log(\'{"type":"res\')', "failed"],
    ['say({ type: "result" }); process.exitCode = 1', "failed"],
    [
      'say({ type: "assistant", message: { content: [null, 1], usage: [] } }); say(null); process.kill(process.pid, "SIGKILL")',
      "failed",
    ],
    ['console.error("error: unknown option --safe-mode"); process.exitCode = 1', "unusable"],
    ['say({ type: "result", subtype: "error_during_execution", is_error: false })', "failed"],
    ['say({ type: "result", is_error: true, errors: ["Configuration error in /a/.claude.json: EOF"] })', "unusable"],
    [retry(401, 1) + retry(401, 1) + STAY, "unusable"],
    [retry(429, 60_000) + STAY, "rate-limit"],
    [`${retry(401, 1)} say({ type: "result" })`, "done"],
    [`${retry(529, 500).repeat(3)} say({ type: "result", result: "fixed the 429 rate limit" })`, "done"],
  ])("%s ends as %s, at an unknown cost", async (body, kind) => {
    expect(await work(...faked("claude", body))).toMatchObject({ stop: { kind }, costUsd: null });
  });

  test("tells when a subscription's limit ends", async () => {
    const body = `say({ type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: Date.now() / 1000 + 7200 } });
      say({ type: "result", is_error: true, result: "You've hit your limit" })`;
    const { stop, text } = await work(...faked("claude", body));
    expect([stop.kind, Math.round(stop.retryAfterMs / 3_600_000), text]).toEqual(["rate-limit", 2, ""]);
  });

  test("that exits 0 when told to stop was interrupted", async () => {
    const controller = new AbortController();
    const body = `process.on("SIGTERM", () => { say({ type: "result" }); process.exit(0); });
      say({ type: "assistant", message: { content: [{ type: "text", text: "up" }] } }); ${STAY}`;
    const more = { signal: controller.signal, onStep: () => controller.abort() };
    expect((await work(...faked("claude", body, more))).stop.kind).toBe("interrupted");
  });

  test("an answer is checked by us, and redacted", async () => {
    const secret = ["hush", "4711", "value"].join("-");
    const body = 'say({ type: "result", structured_output: { why: process.env.MY_TOKEN } })';
    const given = faked("claude", body, { env: { MY_TOKEN: secret } });
    expect((await ask(...given, z.object({ why: z.string() }))).answer).toEqual({ why: "[redacted]" });
    expect((await ask(...given, z.object({ why: z.number() }))).answer).toBeUndefined();
  });
});

describe("cost from tokens", () => {
  const turn = `say({ type: "turn.completed", usage: { input_tokens: 3000, cached_input_tokens: 1200, output_tokens: 300 } })`;

  test("cache reads have their own rate", async () => {
    const dollars = (1800 * 1.25 + 1200 * 0.125 + 300 * 10) / 1e6;
    expect((await work(...faked("codex:gpt-5", turn))).costUsd).toBeCloseTo(dollars, 9);
  });

  test.each(["codex", "codex:no-such-model"])("%s is costed at its maker's highest price", async (name) => {
    const listed = await work(...faked("codex:o1-pro", turn));
    expect([listed.costUsd, listed.costIsEstimate]).toEqual([(3000 * 150 + 300 * 600) / 1e6, undefined]);
    expect(await work(...faked(name, turn))).toMatchObject({ costUsd: listed.costUsd, costIsEstimate: true });
  });

  test("many short requests are not priced as one long one, and thinking is output", async () => {
    const body = `for (let call = 0; call < 9; call += 1) say({ type: "tool_use" });
      say({ type: "result", status: "success",
        stats: { models: { "gemini-2.5-pro": { input_tokens: 1e6, output_tokens: 1e3, total_tokens: 1.1e6 } } } })`;
    expect((await work(...faked("gemini", body))).costUsd).toBeCloseTo(1.25 + 0.1 * 10, 9);
  });

  test("Gemini's lost last events are made up from its own record", async () => {
    const entry = { id: "1", type: "gemini", content: "ok", model: "gemini-2.5-pro", tokens: { input: 1000 } };
    const home = scratch({ ".gemini/tmp/app/chats/session-now-abcdefgh.jsonl": JSON.stringify(entry) });
    const body = 'say({ type: "init", session_id: "abcdefgh-1" })';
    const reply = await work(...faked("gemini", body, { env: { HOME: home } }));
    expect(reply).toEqual({ text: "ok", costUsd: expect.closeTo(0.00125, 9), stop: { kind: "done" } });
    expect((await work(...faked("gemini", body))).stop.kind).toBe("failed");
  });
});

test("the diagnosis tells missing, broken and logged out apart", async () => {
  const claude = 'process.argv[2] === "--version" ? console.log("2.1.0 (Claude Code)") : say({ loggedIn: false })';
  const PATH = [fakeProgram("claude", claude), fakeProgram("codex", "process.exit(1)")].join(delimiter);
  expect(await diagnoseAgents({ PATH, HOME: join(scratch(), "absent") }, "en")).toEqual([
    { name: "claude", installed: true, version: "2.1.0", loggedIn: false, fix: expect.stringContaining("auth login") },
    { name: "codex", installed: true, loggedIn: null, fix: expect.stringContaining("Reinstall") },
    { name: "gemini", installed: false, loggedIn: null, fix: expect.stringContaining("@google/gemini-cli") },
    ...["opencode", "copilot", "qwen"].map((name) => expect.objectContaining({ name, installed: false })),
  ]);
});
