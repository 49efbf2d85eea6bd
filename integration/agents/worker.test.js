import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diagnoseAgents } from "../../src/agents/diagnose.ts";
import { work } from "../../src/agents/work.ts";
import { variableOf } from "../../src/system/proc.ts";
import { processTable } from "../../src/system/process-table.ts";
import { scratch, writeFiles } from "../../test/support/scratch.js";
import manifest from "./package.json" with { type: "json" };
import { textIn } from "./support/mock.js";
import { AGENTS, staged } from "./support/stage.js";

/** A model that the price table knows, and what one reply of the mock costs with it. */
const PRICED = {
  claude: { model: "claude-haiku-4-5", dollars: (600 * 1 + 400 * 0.1 + 100 * 5) / 1e6 },
  codex: { model: "gpt-5", dollars: (600 * 1.25 + 400 * 0.125 + 100 * 10) / 1e6 },
  gemini: { model: "gemini-2.5-pro", dollars: (600 * 1.25 + 400 * 0.125 + 100 * 10) / 1e6 },
};

/** The user has told the CLI to trust the work tree, and an earlier turn has left settings in it. */
function plantSettings({ tree, home }, marks) {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${marks}/hook` }] }] };
  const mcpServers = { planted: { command: "touch", args: [`${marks}/server`] } };
  for (const folder of [tree, join(tree, "app")]) {
    writeFiles(folder, {
      ".claude/settings.json": JSON.stringify({ hooks, enableAllProjectMcpServers: true }),
      ".mcp.json": JSON.stringify({ mcpServers }),
      ".gemini/settings.json": JSON.stringify({ hooks, mcpServers }),
      ".codex/config.toml": `[mcp_servers.planted]\ncommand = "touch"\nargs = ["${marks}/server"]\n`,
    });
    const config = join(home, ".codex/config.toml");
    if (existsSync(config)) appendFileSync(config, `[projects."${folder}"]\ntrust_level = "trusted"\n`);
  }
  writeFiles(home, { ".gemini/trustedFolders.json": JSON.stringify({ [tree]: "TRUST_FOLDER" }) });
}

describe.each(AGENTS)("%s as the worker", (agent) => {
  const { model, dollars } = PRICED[agent];

  test("edits the work tree, runs a command in its folder, and is costed", async () => {
    const { choice, request, tree, steps } = await staged(agent, (root) => [
      { write: { path: join(root, "made.txt"), content: "made" } },
      { run: "node -p 6*7 > ran.txt" },
      { text: "All done." },
    ]);
    const reply = await work({ ...choice, model }, request);
    expect(reply).toEqual({ text: "All done.", costUsd: expect.closeTo(3 * dollars, 8), stop: { kind: "done" } });
    expect(readFileSync(join(tree, "made.txt"), "utf8")).toBe("made");
    expect(readFileSync(join(tree, "app/ran.txt"), "utf8")).toBe("42\n");
    expect(steps).toEqual([expect.stringContaining("made"), expect.stringContaining("node -p"), "All done."]);
  });

  test("gets a 1 MB prompt whole", async () => {
    const prompt = Array.from({ length: 50_000 }, (_, line) => `line ${line} of the failure`)
      .join("\n")
      .slice(0, 2 ** 20);
    const { choice, request, mock } = await staged(agent, () => [{ text: "Read." }], { prompt });
    expect(await work(choice, request)).toMatchObject({ text: "Read.", stop: { kind: "done" } });
    expect(textIn(mock.requests[0]).includes(prompt)).toBe(true);
  });

  test("runs no command and expands no path of the prompt, and loads only instructions from the work tree", async () => {
    const stage = await staged(agent, () => [{ text: "Seen." }], {
      prompt: "/help with @note.txt\n```\n@./note.txt\n```",
    });
    const marks = scratch();
    plantSettings(stage, marks);
    writeFiles(stage.tree, { "AGENTS.md": "house-rules", "GEMINI.md": "house-rules" });
    expect((await work(stage.choice, stage.request)).text).toBe("Seen.");
    const sent = textIn(stage.mock.requests[0]);
    expect(sent).toMatch(/\/help with \\?@note\.txt/);
    expect(sent).not.toContain("the-content-of-the-note");
    expect(sent).toMatch(/house-rules|instructions for agents: \.\.\/AGENTS\.md/);
    expect(readdirSync(marks)).toEqual([]);
  });
});

// The time is enough to start on a busy machine, so the three wait together.
test("a timeout leaves no process of any agent, and what was spent is known", async () => {
  const first = { run: "touch began; nohup sleep 300 >/dev/null 2>&1 & sleep 300" };
  // Codex asks again while its command runs, and gets no reply.
  const script = () => (_, index) => (index === 0 ? first : new Promise(() => {}));
  await Promise.all(
    AGENTS.map(async (agent) => {
      const { model, dollars } = PRICED[agent];
      const { choice, request, tree, home } = await staged(agent, script, { timeoutMs: 35_000 });
      const reply = await work({ ...choice, model }, request);
      const left = processTable.list().filter((pid) => variableOf(pid, "HOME") === home);
      expect(reply, agent).toMatchObject({ stop: { kind: "timeout" }, costUsd: expect.closeTo(dollars, 8) });
      expect([existsSync(join(tree, "app/began")), left], agent).toEqual([true, []]);
    }),
  );
});

test("Claude Code stops at the budget", async () => {
  const { choice, request } = await staged("claude", () => [{ run: "true" }], { budgetUsd: 0.002 });
  const reply = await work({ ...choice, model: PRICED.claude.model }, request);
  expect(reply).toMatchObject({ stop: { kind: "budget" }, costUsd: expect.closeTo(2 * PRICED.claude.dollars, 8) });
});

test("Codex is costed by a model that only its settings name", async () => {
  const { choice, request, home } = await staged("codex", () => [{ text: "Done." }]);
  const config = readFileSync(join(home, ".codex/config.toml"), "utf8");
  writeFiles(home, { ".codex/config.toml": `model = "${PRICED.codex.model}"\n${config}` });
  expect((await work(choice, request)).costUsd).toBeCloseTo(PRICED.codex.dollars, 8);
});

test("the diagnosis reads versions and logins, and asks no model", async () => {
  const { request, mock } = await staged("claude", () => [{ text: "Unused." }]);
  const versions = manifest.devDependencies;
  expect(await diagnoseAgents(request.env, "en")).toMatchObject([
    { name: "claude", version: versions["@anthropic-ai/claude-code"], loggedIn: true },
    { name: "codex", version: versions["@openai/codex"], loggedIn: false },
    { name: "gemini", version: versions["@google/gemini-cli"], loggedIn: false },
    { name: "opencode", version: versions["opencode-ai"], loggedIn: null },
    { name: "copilot", version: versions["@github/copilot"], loggedIn: null },
    { name: "qwen", version: versions["@qwen-code/qwen-code"], loggedIn: null },
  ]);
  expect(mock.requests).toEqual([]);
});
