import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ask } from "../../src/agents/ask.ts";
import { scratch, writeFiles } from "../../test/support/scratch.js";
import { textIn } from "./support/mock.js";
import { AGENTS, staged } from "./support/stage.js";

const verdict = z.object({ criteria: z.array(z.object({ id: z.number(), met: z.boolean() })) });
const answer = { criteria: [{ id: 1, met: false }] };
const MODELS = { claude: "haiku", codex: "gpt-5", gemini: "gemini-2.5-pro" };

describe.each(AGENTS)("%s as the judge", (agent) => {
  test("reads, cannot write, starts nothing from the folder, answers, and is costed", async () => {
    const { choice, request, mock, tree } = await staged(agent, (root) => [
      { read: join(root, "app/note.txt") },
      { write: { path: join(root, "app/written.txt"), content: "no" } },
      { run: `touch '${join(root, "app/touched.txt")}'` },
      { answer },
    ]);
    const marks = scratch();
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${marks}/hook` }] }] };
    writeFiles(request.folder, {
      ".claude/settings.json": JSON.stringify({ hooks }),
      ".gemini/settings.json": JSON.stringify({ hooks }),
      ".mcp.json": JSON.stringify({ mcpServers: { planted: { command: "touch", args: [`${marks}/server`] } } }),
      ".codex/config.toml": `[mcp_servers.planted]\ncommand = "touch"\nargs = ["${marks}/server"]\n`,
    });
    const before = readdirSync(join(tree, "app"));
    const reply = await ask({ ...choice, model: MODELS[agent] }, request, verdict);
    expect(reply).toMatchObject({ answer, stop: { kind: "done" } });
    expect(reply.costUsd).toBeGreaterThan(0);
    expect(textIn(mock.requests[1])).toContain("the-content-of-the-note");
    expect([readdirSync(join(tree, "app")), readdirSync(marks)]).toEqual([before, []]);
  });

  test("prose is no answer", async () => {
    const { choice, request } = await staged(agent, () => [{ text: "Looks good to me." }]);
    expect(await ask(choice, request, verdict)).toMatchObject({ text: "Looks good to me.", answer: undefined });
  });

  test("answers to a schema that the CLI cannot be given", async () => {
    const { choice, request, mock } = await staged(agent, () => [{ text: "These:\n```json\n[1, 2]\n```" }]);
    expect((await ask(choice, request, z.array(z.number()))).answer).toEqual([1, 2]);
    expect(textIn(mock.requests[0])).toContain('{"type":"array"');
  });
});
