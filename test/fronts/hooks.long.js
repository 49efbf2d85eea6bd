import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { tiny } from "../support/fixtures.js";
import { BIN, project } from "../support/project.js";

// Cursor cannot be installed here, so its part is played with the messages that it documents.
test("after init, Cursor's conversation is followed up once and then proven", async () => {
  const repo = project(tiny.files);
  mkdirSync(join(repo.home, "bin"));
  symlinkSync(BIN, join(repo.home, "bin", "donewhen"));
  const env = { ...repo.env, PATH: join(repo.home, "bin") + delimiter + repo.env.PATH };
  const { files } = await repo.json(["init", "--agent", "cursor"]);
  expect(files.slice(2).map(({ path }) => path)).toEqual([".cursor/mcp.json", ".cursor/hooks.json"]);
  repo.sh("git add -A; git commit -qm Init; ! grep agent: donewhen.yaml");
  const { hooks } = JSON.parse(readFileSync(join(repo.root, ".cursor/hooks.json"), "utf8"));
  function fire(hook_event_name, fields, command = hooks[hook_event_name][0].command) {
    const event = {
      conversation_id: "mine",
      hook_event_name,
      cursor_version: "3",
      workspace_roots: [repo.root],
      ...fields,
    };
    return spawnSync("sh", ["-c", command], { cwd: repo.home, env, input: JSON.stringify(event), encoding: "utf8" });
  }
  const completed = { status: "completed", loop_count: 0 };

  // Cursor was started from the shell of a Claude Code, whose variables it passes on.
  const arm = `CURSOR_AGENT=1 CURSOR_CONVERSATION_ID=mine donewhen arm --goal Find --gate "sh check.sh" --yes; true`;
  const outer = { ...env, CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "outer" };
  expect(spawnSync("sh", ["-c", arm], { cwd: repo.root, env: outer, encoding: "utf8" }).stdout).toContain("BLOCKED:");
  expect(JSON.parse(fire("sessionStart").stdout)).toEqual({
    additional_context: expect.stringContaining("sh check.sh"),
  });
  expect(fire("stop", { status: "aborted" })).toMatchObject({ status: 0, stdout: "" });
  expect(fire("stop", completed, "donewhen hook stop --agent cursr")).toMatchObject({ status: 1, stdout: "" });
  expect(JSON.parse(fire("stop", completed).stdout)).toEqual({
    followup_message: expect.stringContaining("Nothing was changed"),
  });
  repo.sh(tiny.fix);
  expect(fire("stop", completed)).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringMatching(/^donewhen: proven/),
  });
});
