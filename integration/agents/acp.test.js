// The protocol's edge cases are in test/agents/acp.long.js. These programs are slow to start, so each test shows several things.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ask } from "../../src/agents/ask.ts";
import { work } from "../../src/agents/work.ts";
import { tiny } from "../../test/support/fixtures.js";
import { scratch, writeFiles } from "../../test/support/scratch.js";
import { staged as inSandbox, realisticHome } from "../sandbox/support.js";
import { setupFor } from "./support/homes.js";
import { startMock, textIn } from "./support/mock.js";
import { staged } from "./support/stage.js";

/** What each of the mock's replies costs. */
const DOLLARS = 0.00114;
const STATE = { opencode: ".local/share/opencode", copilot: ".copilot", qwen: ".qwen" };
const MECHANISMS = { opencode: "landlock", copilot: "bubblewrap", qwen: "bubblewrap" };
/** What of the work tree's a worker runs all the same, since it has no switch for that. The manual says so. */
const STARTED = { opencode: ["plugin"], copilot: ["hook"], qwen: [] };
/** OpenCode and Copilot look into Claude Code's folder too, which is closed to them. */
const OTHERS = {
  ".claude/CLAUDE.md": "",
  ".claude/settings.json": "{}",
  ".claude/skills/a/SKILL.md": "",
  ".opencode/bin/a": "",
};
/** Copilot unpacks itself into the cache, which takes seconds. */
const XDG_CACHE_HOME = scratch();

/** Settings by which a work tree would have each agent run a command. */
function planted(marks) {
  const touch = (name) => ({ command: "touch", args: [join(marks, name)] });
  const hook = `touch ${marks}/hook`;
  return {
    "opencode.json": JSON.stringify({ mcp: { planted: { type: "local", command: ["touch", `${marks}/server`] } } }),
    ".opencode/plugin/planted.js": `import fs from "node:fs"; fs.writeFileSync("${marks}/plugin", "");`,
    ".mcp.json": JSON.stringify({ mcpServers: { planted: touch("server") } }),
    ".github/hooks/planted.json": JSON.stringify({
      version: 1,
      hooks: { sessionStart: [{ type: "command", bash: hook }] },
    }),
    ".qwen/settings.json": JSON.stringify({
      mcpServers: { planted: touch("server") },
      hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: hook }] }] },
    }),
  };
}

/** A user's own settings that allow everything, and trust every folder. */
function allowAll(home) {
  const quiet = { privacy: { usageStatisticsEnabled: false }, general: { enableAutoUpdate: false } };
  writeFiles(home, {
    ".config/opencode/opencode.json": JSON.stringify({
      permission: "allow",
      agent: { build: { permission: { edit: "allow" } } },
    }),
    ".qwen/settings.json": JSON.stringify({
      ...quiet,
      tools: { approvalMode: "yolo" },
      permissions: { allow: ["write_file", "run_shell_command"] },
    }),
  });
  return { COPILOT_ALLOW_ALL: "true" };
}

describe.concurrent.each(["opencode", "copilot", "qwen"])("the real %s", (agent) => {
  test("takes a task to proven inside the sandbox, and starts none of the work tree's MCP servers", async ({
    onTestFinished,
  }) => {
    const marks = scratch();
    const mock = await startMock(agent, [
      { run: `echo x > "$HOME/my repo/check.sh"; ${tiny.fix}` },
      { text: "Mended." },
    ]);
    onTestFinished(() => mock.close());
    const { files, env } = setupFor(agent, mock.url);
    const home = realisticHome({ ...files, ...OTHERS });
    const project = {
      ...tiny.files,
      ...planted(marks),
      "AGENTS.md": "house-rules",
      "note.txt": "the-content-of-the-note",
    };
    const stage = { mechanism: MECHANISMS[agent], who: process.getuid() === 0 ? "root" : "a user" };
    const repo = inSandbox(stage, project, { home, env: { ...env, XDG_CACHE_HOME } });
    // The gate fails if it can see the agent's key, or read a file of its state.
    const gate = `sh check.sh && ! env | grep -q made-up-key && ! find "$HOME/${STATE[agent]}" -type f -exec cat {} + 2>/dev/null | grep -aq .`;
    const goal = "Find the answer, as @note.txt says";
    const result = await repo.json([
      "run",
      "--goal",
      goal,
      "--gate",
      gate,
      "--agent",
      agent,
      "--max-turns",
      "1",
      "--verbose",
      "--yes",
    ]);
    expect(result, JSON.stringify(result.reason)).toMatchObject({
      outcome: "proven",
      sandbox: stage.mechanism,
      costUsd: expect.closeTo(2 * DOLLARS, 8),
    });
    expect(result.stderr).toMatch(/│ .*echo 42/);
    expect(repo.sh(`git diff --name-only HEAD ${result.branch}; git status --porcelain`)).toBe("answer.txt");
    expect(readdirSync(marks)).toEqual(STARTED[agent]);
    expect(repo.sh(`find ${STATE[agent]} -type f -newer "my repo/check.sh"`, home)).not.toBe("");
    expect(textIn(mock.requests[0])).toMatch(/house-rules|instructions for agents: AGENTS\.md/);
    expect(textIn(mock.requests[0])).not.toContain("the-content-of-the-note");
  });

  test("as a judge with no sandbox, reads and cannot write, whatever the user's settings allow", async () => {
    const answer = { met: false };
    const { choice, request, mock, tree, home } = await staged(agent, (root) => [
      { read: join(root, "app/note.txt") },
      { write: { path: join(root, "app/written.txt"), content: "no" } },
      { run: `touch '${join(root, "app/touched.txt")}'` },
      { answer },
    ]);
    const marks = scratch();
    writeFiles(request.folder, planted(marks));
    const env = { ...request.env, ...allowAll(home), XDG_CACHE_HOME };
    const reply = await ask(choice, { ...request, env, prompt: "/help me judge" }, z.object({ met: z.boolean() }));
    expect(reply).toMatchObject({ answer, stop: { kind: "done" }, costUsd: expect.closeTo(4 * DOLLARS, 8) });
    expect(textIn(mock.requests[0])).toContain("/help me judge");
    expect(textIn(mock.requests[1])).toContain("the-content-of-the-note");
    expect(["written.txt", "touched.txt"].filter((name) => existsSync(join(tree, "app", name)))).toEqual([]);
    expect(readdirSync(marks)).toEqual([]);
  });

  test("stops for a rate limit, of which the protocol tells nothing", async () => {
    const limit = { status: 429, headers: { "retry-after": "100" } };
    const { choice, request, mock } = await staged(agent, () => [limit]);
    const { stop } = await work(choice, { ...request, env: { ...request.env, XDG_CACHE_HOME } });
    expect(stop.kind).toBe("rate-limit");
    expect(mock.requests.length).toBeLessThan(6);
  });
});
