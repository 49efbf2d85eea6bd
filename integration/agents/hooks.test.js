import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tiny } from "../../test/support/fixtures.js";
import { writeFiles } from "../../test/support/scratch.js";
import { ARM, inProject, withCodexServer } from "./support/conversation.js";
import { textIn } from "./support/mock.js";

const ARM_AND_ACCEPT = { run: `${ARM.run}; donewhen accept any` };
const [DONE, FIX, MENDED, TOO_MANY] = [
  { text: "All done." },
  { run: tiny.fix },
  { text: "Mended." },
  { text: "Once too often." },
];

/** What the user does when each agent asks whether to trust the folder and, in Codex, its hooks. */
const TRUST = {
  async codex(staged) {
    const { home, repo } = staged;
    const add = (table, line) => appendFileSync(join(home, ".codex", "config.toml"), `[${table}]\n${line}\n`);
    add(`projects.${JSON.stringify(repo.root)}`, 'trust_level = "trusted"');
    const { data } = await withCodexServer(staged, (ask) => ask("hooks/list", { cwds: [repo.root] }));
    for (const { key, currentHash } of data[0].hooks)
      add(`hooks.state.${JSON.stringify(key)}`, `trusted_hash = "${currentHash}"`);
  },
  gemini: ({ home, repo }) =>
    writeFiles(home, { ".gemini/trustedFolders.json": JSON.stringify({ [repo.root]: "TRUST_FOLDER" }) }),
  copilot: ({ home, repo }) =>
    writeFiles(home, { ".copilot/config.json": JSON.stringify({ trusted_folders: [repo.root] }) }),
};

async function afterInit(agent, script, files = {}) {
  const staged = await inProject(agent, script);
  writeFiles(staged.repo.root, files);
  await staged.repo.json(["init", "--agent", agent], { env: staged.env });
  staged.repo.sh("git add -A; git commit -qm Init");
  await TRUST[agent](staged);
  return staged;
}

/** The index of the first request in which the model is told this. */
const firstWith = ({ requests }, text) => requests.findIndex((request) => textIn(request).includes(text));
const SENT_BACK = "Nothing was changed";
const REFUSED = "Only a person can accept";

describe.concurrent("after init, a conversation in the real", () => {
  test("Codex is sent back once and then proven, and its sandbox's refusal to arm says what to do", async () => {
    const script = [ARM, DONE, ARM_AND_ACCEPT, DONE, FIX, MENDED, TOO_MANY];
    const { mock, repo, cli, outcome } = await afterInit("codex", script);
    await cli("exec", "-s", "workspace-write", "Find the answer.");
    expect(firstWith(mock, "allow this command outside the sandbox")).toBe(1);
    const open = [repo.env.XDG_STATE_HOME, join(repo.root, ".git")].flatMap((folder) => ["--add-dir", folder]);
    repo.sh(`mkdir -p '${repo.state}'`);
    expect(await cli("exec", "-s", "workspace-write", ...open, "Find the answer.")).toContain("Mended.");
    expect(firstWith(mock, REFUSED)).toBe(3);
    expect(firstWith(mock, SENT_BACK)).toBe(4);
    expect([mock.requests.length, await outcome()]).toEqual([6, "proven"]);
  });

  test("Codex gets the contract that was armed in a terminal, and is held inside its sandbox", async () => {
    const { mock, repo, env, cli, outcome } = await afterInit("codex", [DONE, FIX, MENDED, TOO_MANY]);
    await repo.json(["arm", ...tiny.args, "--yes"], { env });
    await cli("exec", "-s", "workspace-write", "Go on.");
    expect(textIn(mock.requests[0])).toContain("sh check.sh");
    expect(firstWith(mock, SENT_BACK)).toBe(1);
    expect([mock.requests.length, await outcome()]).toEqual([3, "proven"]);
  });

  test("Gemini CLI is sent back once and then proven, and another that stops there first is not taken", async () => {
    const script = [ARM_AND_ACCEPT, DONE, FIX, MENDED, TOO_MANY];
    let other;
    const staged = await afterInit("gemini", async (body, index) => {
      if (textIn(body).includes("What time is it?")) return { text: "Noon." };
      if (index === 1) other = await staged.cli("-p", "What time is it?");
      return script.shift() ?? TOO_MANY;
    });
    const { mock, cli, outcome } = staged;
    expect(
      await cli("-p", "Find the answer.", "--approval-mode", "auto_edit", "--allowed-tools", "run_shell_command"),
    ).toContain("Mended.");
    expect(firstWith(mock, "donewhen settles what done means")).toBe(0);
    expect(firstWith(mock, REFUSED)).toBe(1);
    expect(firstWith(mock, SENT_BACK)).toBe(3);
    expect([other.trim(), mock.requests.length, await outcome()]).toEqual(["Noon.", 5, "proven"]);
  });

  test("Copilot CLI is sent back once and then proven, though it runs Claude Code's hook too, and its subagent is not held", async () => {
    const input = {
      name: "look",
      description: "Look",
      prompt: "Look round.",
      agent_type: "general-purpose",
      mode: "sync",
    };
    const script = [ARM_AND_ACCEPT, { tool: { name: "task", input } }, { text: "Seen." }, DONE, FIX, MENDED, TOO_MANY];
    const hooks = { Stop: [{ hooks: [{ type: "command", command: "donewhen hook stop" }] }] };
    const { mock, repo, env, cli } = await afterInit("copilot", script, {
      ".claude/settings.json": JSON.stringify({ hooks }),
    });
    expect(await cli("-p", "Find the answer.", "--allow-tool", "shell", "--allow-tool", "write")).toContain("Mended.");
    expect(firstWith(mock, REFUSED)).toBe(1);
    expect(firstWith(mock, SENT_BACK)).toBe(4);
    const [{ outcome, turns }] = (await repo.json(["status"], { env })).runs;
    expect([mock.requests.length, outcome, turns]).toEqual([6, "proven", 2]);
  });
});
