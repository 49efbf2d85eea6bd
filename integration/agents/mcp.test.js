import { execFile } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { tiny } from "../../test/support/fixtures.js";
import { BIN, project, until } from "../../test/support/project.js";
import { inProject, withCodexServer } from "./support/conversation.js";
import { textIn } from "./support/mock.js";
import { mockedAgent } from "./support/stage.js";

const SERVER = { command: process.execPath, args: [BIN, "mcp"] };

const CLIENTS = {
  codex: {
    prefix: "mcp__donewhen__",
    args: ["exec", "Check it."],
    register(home, server = SERVER) {
      const settings = { ...server, required: true, startup_timeout_sec: 60, default_tools_approval_mode: "approve" };
      const lines = Object.entries(settings).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
      appendFileSync(join(home, ".codex", "config.toml"), `[mcp_servers.donewhen]\n${lines.join("")}`);
    },
  },
  gemini: {
    prefix: "mcp_donewhen_",
    args: ["-p", "Check it."],
    // It adds this to every tool's schema.
    more: { wait_for_previous: true },
    register(home) {
      const path = join(home, ".gemini", "settings.json");
      const mcpServers = { donewhen: { ...SERVER, trust: true } };
      writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), mcpServers }));
    },
  },
};

test.concurrent.each(["codex", "gemini"])(
  "the real %s calls the tools, gets questions as data, and gives no yes",
  async (agent) => {
    const { prefix, args, more, register } = CLIENTS[agent];
    const call = (name, input) => ({ tool: { name: prefix + name, input: { ...input, ...more } } });
    const { mock, home, env } = await mockedAgent(agent, [
      call("criteria", { criteria: ["It all works"] }),
      call("intake", { name: "a", answers: { "PB-IN-SOURCES": "the log" } }),
      call("run", { goal: "Find the answer", gate: ["sh check.sh"], agentCmd: "true" }),
      { text: "Done." },
    ]);
    register(home);
    const repo = project(tiny.files);
    const running = promisify(execFile)(agent, args, {
      cwd: repo.root,
      env: { ...env, GEMINI_CLI_TRUST_WORKSPACE: "true" },
    });
    running.child.stdin.end();
    await running;
    expect(textIn(mock.requests[1])).toContain('"verifiable":false');
    expect(textIn(mock.requests[2])).toContain('"id":"PB-IN-RAWMAT"');
    expect(textIn(mock.requests[3])).toContain("Only the user can answer");
    expect(repo.sh("git branch --list 'donewhen/*'")).toBe("");
  },
);

const RUN = { goal: "Find the answer", gate: ["sh check.sh"], agentCmd: tiny.fix, wait: 50 };
const YES = { action: "accept", content: { approve: "yes" } };
/** The server, with what its client sends kept in a file. */
const tapped = (path) => ({ command: "sh", args: ["-c", `tee '${path}' | donewhen mcp`] });
const methodsIn = (path) => readFileSync(path, "utf8").match(/(?<="method":")[^"]+/g);

test.concurrent("the real Claude Code discovers the server, and brings the person's yes", async () => {
  const { home, cli, mock } = await inProject("claude", [
    { tool: { name: "mcp__donewhen__run", input: RUN } },
    { text: "Done." },
  ]);
  // This hook is how Claude Code lets a program stand in for the person at a form.
  const command = `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: "Elicitation", ...YES } })}'`;
  const settings = JSON.stringify({ hooks: { Elicitation: [{ hooks: [{ type: "command", command }] }] } });
  const servers = JSON.stringify({ mcpServers: { donewhen: tapped(join(home, "sent")) } });
  await cli("-p", "Run it.", "--settings", settings, "--mcp-config", servers, "--allowedTools", "mcp__donewhen");
  expect(textIn(mock.requests[1].messages.at(-1))).toContain('"outcome":"proven"');
  // On a busy machine it tires of waiting for the answer, and goes on with `initialize`.
  expect(methodsIn(join(home, "sent"))[0]).toBe("server/discover");
});

test.concurrent("the real Codex speaks the current revision, and brings the person's yes", async () => {
  const staged = await inProject("codex", [{ tool: { name: "mcp__donewhen__run", input: RUN } }, { text: "Done." }]);
  const { repo, home, mock } = staged;
  CLIENTS.codex.register(home, tapped(join(home, "sent")));
  const seen = new Map();
  async function converse(ask) {
    const { thread } = await ask("thread/start", { cwd: repo.root, approvalPolicy: "on-request" });
    await ask("turn/start", { threadId: thread.id, input: [{ type: "text", text: "Run it." }] });
    await until(() => seen.has("turn/completed"));
  }
  await withCodexServer(staged, converse, (method, params) => seen.set(method, params) && YES);
  expect(seen.get("mcpServer/elicitation/request").requestedSchema.properties.approve.oneOf).toHaveLength(2);
  expect(textIn(mock.requests[1])).toMatch(/"outcome":"proven"|Script running/);
  expect(methodsIn(join(home, "sent"))).not.toContain("initialize");
});
