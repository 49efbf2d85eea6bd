import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterAll } from "vitest";
import { createRedactor } from "../../../src/system/redact.ts";
import { bareEnv, scratch, writeFiles } from "../../../test/support/scratch.js";
import { setupFor } from "./homes.js";
import { startMock } from "./mock.js";

export const AGENTS = ["claude", "codex", "gemini"];

const mocks = [];
afterAll(() => {
  for (const mock of mocks.splice(0)) mock.close();
});

/**
 * A mock that plays the script (see `startMock`), and a whole environment in which the real CLI talks only to it.
 * The mock lives in this process, so start whatever uses it asynchronously.
 */
export async function mockedAgent(agent, script) {
  const mock = await startMock(agent, script);
  mocks.push(mock);
  const { files, env } = setupFor(agent, mock.url);
  const home = scratch(files);
  return { mock, home, env: bareEnv(home, { ...env, TMPDIR: scratch() }) };
}

/** As `mockedAgent`, with a repository, and a request that starts in its subfolder. `scriptFor` gets its root. */
export async function staged(agent, scriptFor, more = {}) {
  const tree = join(scratch(), "作業 tree");
  writeFiles(tree, { "app/note.txt": "the-content-of-the-note" });
  const { mock, home, env } = await mockedAgent(agent, scriptFor(tree));
  execFileSync("git", ["init", "-q"], { cwd: tree, env });
  const steps = [];
  const request = {
    prompt: "Do the task.",
    folder: join(tree, "app"),
    scratch: scratch(),
    log: join(home, "agent.log"),
    env,
    redactor: createRedactor(env),
    lang: "en",
    timeoutMs: 120_000,
    budgetUsd: 5,
    onStep: (step) => steps.push(step),
    ...more,
  };
  return { choice: { kind: "cli", name: agent }, request, mock, tree, home, steps };
}
