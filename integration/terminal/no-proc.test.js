// As on macOS, processes are read through the real `ps`.
import { expect, test } from "vitest";
import { tiny } from "../../test/support/fixtures.js";
import { on } from "../../test/support/other-system.js";
import { isRunning, project, until, WITH_REAL_IDS } from "../../test/support/project.js";

test("with no /proc, a run is held from any time zone and locale, and a dead one's jobs are ended", async () => {
  const repo = project(tiny.files);
  const stay = `setsid sleep 120 & echo "$! $$" > "$HOME/pids"; exec env -i sleep 120`;
  const args = ["run", ...tiny.args, "--agent-cmd", `exec ${repo.agent(stay)}`, "--yes", ...WITH_REAL_IDS];
  const run = repo.start(args, on("no-proc", { TZ: "JST-9", LC_ALL: "ja_JP.UTF-8" }));
  await until(() => repo.trace("pids").endsWith("\n"));
  const alive = () => repo.trace("pids").trim().split(" ").filter(isRunning).length;
  const elsewhere = on("no-proc", { TZ: "EST5" });
  expect([(await repo.json(["resume"], elsewhere)).error.code, alive()]).toEqual(["run-is-active", 2]);
  run.child.kill("SIGKILL");
  await run.done;
  expect([(await repo.json(["status"], elsewhere)).runs[0].outcome, alive()]).toEqual(["interrupted", 0]);
});
