import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { work } from "../../src/agents/work.ts";
import { AGENTS, staged } from "./support/stage.js";

const KEYS = { claude: "ANTHROPIC_API_KEY", codex: "MOCK_API_KEY", gemini: "GEMINI_API_KEY" };
const WRAPPED = { claude: "CLAUDE_CODE_MAX_RETRIES=0 claude -p", codex: "codex exec -", gemini: "gemini --skip-trust" };
const SETTINGS = { claude: ".claude.json", codex: ".codex/config.toml", gemini: ".gemini/settings.json" };
const WAIT = { status: 429, message: "Please retry in 50s.", headers: { "retry-after": "50" } };

describe.each(AGENTS)("%s stops", (agent) => {
  async function turn(...script) {
    const { choice, request, mock } = await staged(agent, () => script);
    return { ...(await work(choice, request)), requests: mock.requests.length };
  }

  test("as unusable without a login", async () => {
    const { choice, request } = await staged(agent, () => [{ text: "Unused." }]);
    const { stop } = await work(choice, { ...request, env: { ...request.env, [KEYS[agent]]: undefined } });
    expect(stop).toMatchObject({ kind: "unusable", fix: expect.stringContaining(`Log in with "${agent}`) });
  });

  test("as unusable over a broken settings file, which it names", async () => {
    const { choice, request, home } = await staged(agent, () => [{ text: "Unused." }]);
    writeFileSync(join(home, SETTINGS[agent]), "{ broken");
    const { stop } = await work(choice, request);
    expect(stop).toMatchObject({ kind: "unusable", detail: expect.stringContaining(SETTINGS[agent]) });
  });

  test("as unusable on a 401, before its retries run out", async () => {
    const { stop, requests } = await turn({ status: 401 });
    expect(stop).toMatchObject({ kind: "unusable", fix: expect.stringContaining(agent) });
    expect(requests).toBeLessThan(5);
  });

  test("for a rate limit on a 429 that lasts", async () => {
    const { stop, requests } = await turn({ status: 429 });
    expect(stop.kind).toBe("rate-limit");
    expect(requests).toBeLessThan(6);
  });

  test("at once when told to wait long, and says how long", async () => {
    const { stop, requests } = await turn(WAIT);
    expect([stop.kind, requests]).toEqual(["rate-limit", 1]);
    expect(stop.retryAfterMs).toBeGreaterThanOrEqual(50_000);
    expect(stop.retryAfterMs).toBeLessThan(70_000);
  });

  test("not for one blip", async () => {
    const reply = await turn({ status: 429, headers: { "retry-after": "1" } }, { text: "Done." });
    expect(reply).toMatchObject({ text: "Done.", stop: { kind: "done" } });
  });

  test.each([
    ["unusable", { status: 401 }],
    ["rate-limit", { status: 429, message: "Please retry in 900s." }],
  ])("as %s inside a shell command too", async (kind, reply) => {
    const { request } = await staged(agent, () => [reply]);
    expect((await work({ kind: "command", command: WRAPPED[agent] }, request)).stop.kind).toBe(kind);
  });

  test("as failed on a cut stream", async () => {
    expect((await turn({ cut: true })).stop.kind).toBe("failed");
  });
});
