import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE } from "../../test/features/loop/support.js";
import { project } from "../../test/support/project.js";
import { onTerminal } from "./terminal.js";

test("design asks for the goal and a missing gate, shows its reasons, and takes one round of adjustments", async () => {
  const repo = project({ "a.txt": "" });
  const terminal = onTerminal(repo, ["loop", "design"]);
  await terminal.shows(/What do you want done/);
  terminal.type("Get the tests green\r");
  await terminal.shows(/None was found here/);
  terminal.type("make test || true\r");
  await terminal.shows(/hides its exit code.*None was found here/s);
  terminal.type("make test\r");
  await terminal.shows(/from "tests".*make test.*anything to adjust.*Enter: ok/s);
  terminal.type("5\r");
  await terminal.shows(/how much may it spend/);
  terminal.type("$2, 8 turns\r");
  expect(await terminal.exited).toBe(0);
  expect(repo.sh("cat .agent/loop-design-history/*")).toMatch(/Gate: `make test`.*Max budget: \$2\n- Max turns: 8/s);
});

test("Enter saves the spec as it is, and Ctrl-C saves nothing", async () => {
  const repo = project(PACKAGE);
  for (const [key, code] of [
    ["\x03", 3],
    ["\r", 0],
  ]) {
    const terminal = onTerminal(repo, ["loop", "design", "処理を速くする", "--lang", "ja"]);
    await terminal.shows(/言い換え.*調整したいところ.*Enter: ok.*›/s);
    terminal.type(key);
    expect([await terminal.exited, existsSync(join(repo.root, ".agent"))]).toEqual([code, code === 0]);
  }
});
