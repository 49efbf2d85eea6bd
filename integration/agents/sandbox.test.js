import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { tiny } from "../../test/support/fixtures.js";
import { realisticHome, STAGES, staged } from "../sandbox/support.js";
import { setupFor } from "./support/homes.js";
import { startMock } from "./support/mock.js";
import { AGENTS } from "./support/stage.js";

/** Where each CLI keeps a key that was given at a login, in place of the variable, and its sessions. */
const LOGINS = {
  claude: (key) => ({
    variable: "ANTHROPIC_API_KEY",
    files: { ".claude.json": JSON.stringify({ primaryApiKey: key }) },
    sessions: ".claude/projects",
  }),
  codex: (key, files) => ({
    variable: "MOCK_API_KEY",
    files: {
      ".codex/config.toml": files[".codex/config.toml"].replace(/env_key = .*/, "requires_openai_auth = true"),
      ".codex/auth.json": JSON.stringify({ OPENAI_API_KEY: key }),
    },
    sessions: ".codex/sessions",
  }),
  gemini: (key) => ({
    variable: "GEMINI_API_KEY",
    files: { ".gemini/.env": `GEMINI_API_KEY=${key}\n` },
    sessions: ".gemini/tmp",
  }),
};

describe.each(AGENTS)("the real %s", (agent) => {
  test.for(STAGES)(
    "uses its login and keeps its session under $mechanism as $who, and its shell is confined",
    async (stage) => {
      const shell = `echo scribble > "$HOME/my repo/check.sh"; cat "$HOME/.ssh/id" > seen; [ -s seen ] || { rm seen; ${tiny.fix}; git add -A && git commit -qm Mine && echo yes > "$TRACES/committed"; }`;
      const mock = await startMock(agent, [{ run: shell }, { text: "Mended." }]);
      onTestFinished(() => mock.close());
      const { files, env } = setupFor(agent, mock.url);
      const login = LOGINS[agent]("made-up-key-from-a-login", files);
      const home = realisticHome({ ...files, ...login.files, ".ssh/id": "a key" });
      const repo = staged(stage, tiny.files, { home, env: { ...env, [login.variable]: undefined } });
      const result = await repo.json(["run", ...tiny.args, "--agent", agent, "--max-turns", "1", "--yes"]);
      expect(result, JSON.stringify(result.reason)).toMatchObject({
        outcome: "proven",
        sandbox: stage.mechanism,
        costUsd: expect.any(Number),
      });
      expect([repo.sh("git status --porcelain"), existsSync(join(repo.traces, "committed"))]).toEqual(["", true]);
      expect(repo.sh(`find ${login.sessions} -name '*.jsonl' -size +0`, home)).not.toBe("");
    },
  );
});
