import { expect, test } from "vitest";
import { tiny } from "../../test/support/fixtures.js";
import { isRunning, project, proofOf, until, WITH_REAL_IDS } from "../../test/support/project.js";
import { onTerminal } from "./terminal.js";

const COLOUR = new RegExp(`${"\u001b"}\\[3\\dm`);

test("asks for a yes, then shows a live line with the turn, time, cost and what is running", async () => {
  const repo = project(tiny.files);
  const agent = `echo '{"cost_usd": 0.25}'; [ $TURN = 1 ] && exit; until [ -f "$HOME/go" ]; do sleep 0.1; done; ${tiny.fix}`;
  const terminal = onTerminal(repo, ["run", ...tiny.args, "--agent-cmd", repo.agent(agent)]);
  await terminal.shows(/sh check\.sh[\s\S]*Run these commands\?/);
  expect(repo.turns()).toBe(0);
  terminal.type("\r");
  await terminal.shows(/turn 2\/30 · 0:\d\d · \$0\.25 · the agent is working/);
  repo.sh('touch "$HOME/go"');
  expect(await terminal.exited).toBe(0);
  expect(terminal.raw).toMatch(COLOUR);
  expect(proofOf((await repo.json(["status"])).runs[0]).approval.by).toBe("prompt");
});

test("runs nothing on a no", async () => {
  const repo = project(tiny.files);
  const terminal = onTerminal(repo, ["run", ...tiny.args, "--agent-cmd", repo.agent(tiny.fix), "--lang", "ja"]);
  await terminal.shows(/実行しますか/);
  terminal.type("n");
  await terminal.shows(/❯ no（いいえ）/);
  terminal.type("\r");
  expect([await terminal.exited, repo.turns()]).toEqual([1, 0]);
});

test("Ctrl-C ends the agent and says how to go on; NO_COLOR is honoured", async () => {
  const repo = project(tiny.files);
  const terminal = onTerminal(
    repo,
    ["run", ...tiny.args, "--agent-cmd", 'echo $$ > "$HOME/pid"; sleep 300', "--yes", ...WITH_REAL_IDS],
    {
      NO_COLOR: "1",
    },
  );
  await until(() => repo.trace("pid") !== "");
  terminal.type("\u0003");
  expect([await terminal.exited, isRunning(repo.trace("pid"))]).toEqual([4, false]);
  expect(terminal.text()).toMatch(/interrupted[\s\S]*donewhen resume/);
  expect(terminal.raw).not.toMatch(COLOUR);
});
