import { expect, test } from "vitest";
import { project } from "../../test/support/project.js";
import { onTerminal } from "./terminal.js";

test("init asks for the agent, shows what it will write, and asks nothing the second time", async () => {
  const repo = project({ Makefile: "test:\n\ttest -f done\n", "bin/codex": "#!/bin/sh\n" });
  repo.sh(
    'ln -s "$(command -v git)" "$(command -v script)" "$(command -v stty)" bin; git add -A; git commit -qm Tools',
  );
  const env = { PATH: `${repo.root}/bin` };
  const terminal = onTerminal(repo, ["init"], env);
  await terminal.shows(/Which coding agent.*codex \(installed\).*none/s);
  terminal.type("\r");
  await terminal.shows(/gate: make test.*mcp_servers\.donewhen.*Write this\?.*no/s);
  expect(repo.sh("git status --porcelain")).toBe("");
  terminal.type("\r");
  expect(await terminal.exited).toBe(0);
  expect(repo.sh("cat donewhen.yaml")).toContain("agent: codex");

  const again = onTerminal(repo, ["init"], env);
  expect(await again.exited).toBe(0);
  expect(again.text()).toContain(".codex/config.toml: already there");
});
