import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { describe, expect, test } from "vitest";
import { ENGLISH } from "../features/intake/support.js";
import { tiny } from "../support/fixtures.js";
import { connect } from "../support/mcp.js";
import { BIN, isRunning, project, until } from "../support/project.js";

const CURRENT = "2026-07-28";
const MODES = { current: { versionNegotiation: { mode: { pin: CURRENT } } }, older: {} };
const YES = { approve: { action: "accept", content: { approve: "yes" } } };

/** JSON lines to `donewhen mcp`, with no SDK between. `next` gives each message that comes back. */
function rawServer(repo, onTestFinished) {
  const child = spawn(process.execPath, [BIN, "mcp"], { cwd: repo.root, env: repo.env });
  onTestFinished(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  return { child, next, send, ask: (method, params) => send({ id: crypto.randomUUID(), method, params }) && next() };
}

const metaOf = (capabilities, revision = CURRENT) => ({
  "io.modelcontextprotocol/protocolVersion": revision,
  "io.modelcontextprotocol/clientCapabilities": capabilities,
});

describe.concurrent("donewhen mcp, in each revision", () => {
  test.for(Object.keys(MODES))(
    "%s: a yes, progress, and a cancel that ends the run",
    async (mode, { onTestFinished }) => {
      // The test needs the agent's real process id.
      const repo = project({ ...tiny.files, "donewhen.yaml": "sandbox: off\n" });
      const { call, forms } = await connect(repo, onTestFinished, { approve: "yes" }, MODES[mode]);
      const agentCmd = repo.agent('echo $$ > "$HOME/pid"; sleep 600');
      const [cancel, messages] = [new AbortController(), []];
      const how = { signal: cancel.signal, onprogress: ({ message }) => messages.push(message) };
      const running = call("run", { goal: "Find it", gate: ["sh check.sh"], agentCmd, wait: 50 }, how);
      await until(() => repo.trace("pid") !== "" && messages.includes("the agent is working"));
      cancel.abort();
      await expect(running).rejects.toThrow();
      await until(() => !isRunning(repo.trace("pid")));
      const outcome = async () => (await call("status")).runs[0].outcome;
      await expect.poll(outcome, { interval: 250, timeout: 60_000 }).toBe("interrupted");
      const oneOf = ["yes", "no"].map((option) => ({ const: option, title: expect.any(String) }));
      expect(forms.map(({ field }) => field)).toEqual([{ type: "string", title: expect.any(String), oneOf }]);
    },
  );

  test("an interview of more forms than a client takes in one call is ended by polls", async ({ onTestFinished }) => {
    const { finished, forms } = await connect(
      project(tiny.files),
      onTestFinished,
      { ...ENGLISH, review: "accept-as-is", adjust: "ok" },
      MODES.current,
    );
    expect((await finished("intake", { name: "beds" })).files).toHaveLength(3);
    expect(forms.length).toBeGreaterThan(20);
  });

  test("with no handshake at all, a yes counts only for the form that was shown, and once", async ({
    onTestFinished,
  }) => {
    const repo = project(tiny.files);
    const { ask, child } = rawServer(repo, onTestFinished);
    const run = {
      name: "run",
      arguments: { goal: "Find it", gate: ["sh check.sh"], agentCmd: repo.agent(tiny.fix), wait: 50 },
    };
    const call = async (more, capabilities = { elicitation: { form: {} } }) =>
      (await ask("tools/call", { ...run, ...more, _meta: metaOf(capabilities) })).result;
    expect((await ask("tools/list", { _meta: metaOf({}, "2099-01-01") })).error.data.supported).toContain(CURRENT);
    expect((await call({}, {})).structuredContent.question.id).toBe("approve");

    const unasked = await call({ inputResponses: YES });
    expect(unasked).toMatchObject({ resultType: "input_required" });
    expect(unasked.inputRequests.approve.params.message).toContain("sh check.sh");
    const anew = await call({});
    for (const requestState of ["made up", unasked.requestState])
      expect(await call({ inputResponses: YES, requestState })).toMatchObject({ isError: true });
    const again = await call({ requestState: anew.requestState });
    expect([again.inputRequests, repo.turns()]).toEqual([anew.inputRequests, 0]);

    const answered = { inputResponses: YES, requestState: again.requestState };
    expect((await call(answered)).structuredContent.outcome).toBe("proven");
    expect([(await call(answered)).isError, repo.turns()]).toEqual([true, 1]);
    // A form that is still open does not keep the server alive.
    expect(await call({ name: "intake", arguments: { name: "a" } })).toMatchObject({ resultType: "input_required" });
    child.stdin.end();
    await until(() => child.exitCode === 0);
  });

  test("a client that discovers and then initializes with an old revision gets plain options", async ({
    onTestFinished,
  }) => {
    const repo = project(tiny.files);
    const { ask, send, next } = rawServer(repo, onTestFinished);
    expect((await ask("server/discover", { _meta: metaOf({}) })).result.supportedVersions).toContain(CURRENT);
    const clientInfo = { name: "test", version: "1" };
    await ask("initialize", { protocolVersion: "2025-06-18", capabilities: { elicitation: {} }, clientInfo });
    send({ method: "notifications/initialized" });
    const run = { goal: "Find it", gate: ["sh check.sh"], agentCmd: "true" };
    const { id, params } = await ask("tools/call", { name: "run", arguments: run });
    expect(params.requestedSchema.properties.approve).toEqual({
      type: "string",
      title: expect.any(String),
      enum: ["yes", "no"],
    });
    send({ id, result: { action: "accept", content: { approve: "no" } } });
    expect((await next()).result.content[0].text).toContain("declined");
  });
});
