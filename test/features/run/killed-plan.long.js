import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { doesTheTask, fileTask, gateTask, outcomesOf, planFiles, statusesAt } from "../../support/plans.js";
import { project } from "../../support/project.js";

const TASKS = [fileTask(1, "one"), gateTask(2, "false", { failurePolicy: "log-continue" }), fileTask(3, "three")];
const EVENTS = 21;

describe.concurrent("a plan's resume loses nothing", () => {
  test.each(Array.from({ length: EVENTS }, (_, at) => at + 1))("after kill -9 at event %i", async (nth) => {
    const repo = project(planFiles(TASKS));
    const env = {
      DIE: `kill:${nth}`,
      NODE_OPTIONS: `--require "${join(import.meta.dirname, "../../support/die-after.cjs")}"`,
    };
    const first = await repo.text(["run", "plan.md", "--agent-cmd", repo.agent(doesTheTask()), "--yes"], { env });
    const result = await repo.json(["resume"]);
    expect([first.signal, result.branch, repo.turns()]).toEqual(["SIGKILL", "donewhen/three-files", 2]);
    expect(outcomesOf(result)).toEqual(["proven", "refused", "proven"]);
    expect(statusesAt(repo, result.branch)).toEqual(Array(3).fill("completed"));
    expect(repo.sh(`git rev-list --count main..${result.branch}`)).toBe("3");
  });
});
