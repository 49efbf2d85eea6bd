import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { doesTheTask, fileTask, gateTask, planFiles } from "../support/plans.js";
import { project } from "../support/project.js";

const undone = ({ notes }) => notes.filter(({ rule }) => rule === "earlier-gate-red").map(({ message }) => message);

describe.concurrent("at the end of a plan", () => {
  test("a gate that a later task broke is named by run, status, report and verify", async () => {
    const repo = project(
      planFiles([fileTask(1, "one"), fileTask(2, "two"), fileTask(3, "three", { files: ["three.txt", "one.txt"] })]),
    );
    const result = await repo.run(`${doesTheTask()}\n[ $TURN != 3 ] || echo gone > one.txt`, ["plan.md"]);
    const named = [expect.stringMatching(/grep -q done one.txt` proved "Task 1: Write one"/)];
    expect([result.outcome, undone(result)]).toEqual(["proven", named]);
    expect(undone((await repo.json(["status"])).runs[0])).toEqual(named);
    expect(undone(await repo.json(["verify", result.branch, "--yes"]))).toEqual(named);
    const { markdown, html } = await repo.json(["report", "--html", "../page.html"]);
    for (const text of [markdown, readFileSync(html, "utf8")]) expect(text).toContain("is red on the plan");
  });

  test("a reopened task counts as the last work, wherever it stands in the plan", async () => {
    const first = fileTask(1, "one", { failurePolicy: "reopen-continue", files: ["one.txt", "two.txt"] });
    const repo = project(planFiles([first, fileTask(2, "two")]));
    const agent = `${doesTheTask("one")}\ncase $TURN in 1) echo 'BLOCKED: no';; 3) echo gone > two.txt;; esac`;
    const stopped = await repo.run(agent, ["plan.md"]);
    expect([undone(stopped), stopped.tasks.map(({ isClosed }) => isClosed)]).toEqual([[], [false, true]]);
    repo.sh('touch "$HOME/able"');
    expect(undone(await repo.json(["resume"]))).toEqual([expect.stringContaining("Write two")]);
  });

  test("neither a gate that stands alone nor one that the last task passed is run again", async () => {
    const repo = project(planFiles([gateTask(1, 'printf a >> "$HOME/ran"'), fileTask(2, "two"), fileTask(3, "three")]));
    const result = await repo.run(doesTheTask(), ["plan.md", "--gate", 'grep -q . plan.md && printf b >> "$HOME/ran"']);
    expect([result.outcome, undone(result), repo.trace("ran")]).toEqual(["proven", [], "abbbbb"]);
  });
});
