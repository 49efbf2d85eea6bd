import { expect, test } from "vitest";
import { backlog, FINISH } from "../../test/features/backlog/support.js";
import { onTerminal } from "./terminal.js";

test("one yes starts the queue, a table shows each run, and Ctrl-C leaves all of it to go on", async () => {
  const repo = backlog({ a: {}, b: {}, c: {} });
  const script = `[ -e "$HOME/go" ] || sleep 60; ${FINISH}`;
  const terminal = onTerminal(repo, repo.args(script, ["issues", "--jobs", "2"]).slice(0, -1));
  await terminal.shows(/Run these commands\?/);
  terminal.type("y\r");
  await terminal.shows(
    /0\/3 ended · 2 running.*\s+issues\/a\.md +turn 1\/30.*\s+issues\/b\.md +turn 1\/30.*\s+issues\/c\.md +queued/,
  );
  terminal.type("\x03");
  expect(await terminal.exited).toBe(4);
  expect(terminal.raw).toContain("\x1b[4A\x1b[JStopping…");
  expect(terminal.text().match(/^interrupted +issues/gm)).toHaveLength(3);
  repo.sh('touch "$HOME/go"');
  expect((await repo.queue(script)).outcomes).toEqual(["proven", "proven", "proven"]);
});
