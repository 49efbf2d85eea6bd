import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, test } from "vitest";
import { tiny } from "../../test/support/fixtures.js";
import { ARM, inProject } from "./support/conversation.js";
import { textIn } from "./support/mock.js";

const ROOT = join(import.meta.dirname, "..", "..");

async function staged(script) {
  const { cli: claude, ...rest } = await inProject("claude", script);
  const talk = (...flags) =>
    claude("-p", "Find the answer.", "--allowedTools", "Bash", "--output-format", "json", ...flags);
  return { ...rest, claude, talk };
}

describe.concurrent("the plugin, in the real Claude Code", () => {
  test("is valid, and once installed from this repository holds the conversation until the work is proven", async () => {
    const script = [ARM, { text: "All done." }, { run: tiny.fix }, { text: "Mended." }, { text: "Once too often." }];
    const { mock, claude, talk, outcome } = await staged(script);
    for (const folder of [ROOT, join(ROOT, "plugin")]) await claude("plugin", "validate", "--strict", folder);
    await claude("plugin", "marketplace", "add", ROOT);
    await claude("plugin", "install", "donewhen@donewhen");
    expect(JSON.parse(await talk()).result).toBe("Mended.");
    for (const skill of ["qualify", "specify-gate", "intake", "loop-design", "grade"])
      expect(textIn(mock.requests[0])).toContain(`donewhen:${skill}`);
    expect(textIn(mock.requests[2])).toMatch(/Nothing was changed/);
    expect([mock.requests.length, await outcome()]).toEqual([4, "proven"]);
  });

  test("a conversation that the host lets go is not proven, and gets its contract back after compaction", async () => {
    const { mock, env, talk, claude, outcome } = await staged([ARM, { text: "All done." }]);
    env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP = "1";
    const plugin = ["--plugin-dir", join(ROOT, "plugin")];
    const { session_id } = JSON.parse(await talk(...plugin));
    expect(await outcome()).toBe("armed");
    const held = mock.requests.length;
    await talk(...plugin);
    expect(mock.requests.length).toBe(held + 1);

    await claude("-p", "/compact", "--resume", session_id, ...plugin);
    const compacted = mock.requests.length;
    await talk("--resume", session_id, ...plugin);
    expect(textIn(mock.requests[compacted])).not.toContain("donewhen arm");
    expect(textIn(mock.requests[compacted])).toContain("sh check.sh");
  });

  test("holds a conversation across /clear, and gives it its contract back", async () => {
    const script = [ARM, { text: "All done." }, { text: "Really." }, { run: tiny.fix }, { text: "Mended." }];
    const { mock, repo, env, outcome } = await staged(script);
    const streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
    const args = ["-p", ...streams, "--allowedTools", "Bash", "--plugin-dir", join(ROOT, "plugin")];
    const child = spawn("claude", args, { cwd: repo.root, env: { ...env, CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: "1" } });
    const prompts = ["Find the answer.", "/clear", "Go on."];
    const say = (content) =>
      child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
    const sessions = new Set();
    say(prompts.shift());
    for await (const line of createInterface(child.stdout)) {
      const { type, session_id } = JSON.parse(line);
      if (type !== "result") continue;
      sessions.add(session_id);
      if (prompts.length > 0) say(prompts.shift());
      else child.stdin.end();
    }
    expect(textIn(mock.requests[3])).not.toContain("Really.");
    expect(textIn(mock.requests[3])).toContain("sh check.sh");
    expect([sessions.size, await outcome()]).toEqual([2, "proven"]);
  });

  test("serves its MCP tools, and a call gives no yes", async () => {
    const call = (name, input) => ({ tool: { name: `mcp__plugin_donewhen_donewhen__${name}`, input } });
    const run = call("run", { goal: "Find the answer", gate: ["touch ran"], agentCmd: "true" });
    const { mock, repo, claude } = await staged([
      call("criteria", { criteria: ["It all works"] }),
      run,
      { text: "Done." },
    ]);
    const allowed = ["--allowedTools", "mcp__plugin_donewhen_donewhen"];
    await claude("-p", "Check it.", "--plugin-dir", join(ROOT, "plugin"), ...allowed);
    expect(textIn(mock.requests[1])).toContain('"verifiable":false');
    expect(textIn(mock.requests[2].messages.at(-1))).toMatch(/"declined"|Only the user can answer/);
    expect(repo.sh("git branch --list 'donewhen/*'")).toBe("");
  });

  test("does not fire inside our own worker", async () => {
    const { mock, repo, env, claude } = await staged([{ run: tiny.fix }, { text: "Mended." }]);
    await claude("plugin", "marketplace", "add", ROOT);
    await claude("plugin", "install", "donewhen@donewhen");
    await repo.json(["arm", ...tiny.args, "--yes"], { env });
    const result = await repo.json(["run", ...tiny.args, "--agent", "claude", "--yes"], { env });
    expect([result.outcome, mock.requests.length]).toEqual(["proven", 2]);
    expect(textIn(mock.requests[0])).not.toContain("holds this conversation");
  });
});
