import { describe, expect, test } from "vitest";
import { doesTheTask, fileTask, gateTask, outcomesOf, planFiles } from "../../support/plans.js";
import { project, proofOf } from "../../support/project.js";

const undone = ({ violations }) =>
  violations.filter(({ rule }) => rule === "earlier-gate-red").map(({ message }) => message);
const breaksOne = () =>
  project(planFiles([fileTask(1, "one"), fileTask(2, "two", { files: ["two.txt", "one.txt"] }), fileTask(3, "three")]));

describe.concurrent("the gate of an earlier task", () => {
  test("is fed back when a later task breaks it, and the mended plan is proven", async () => {
    const repo = breaksOne();
    const agent = `${doesTheTask()}\ncase $TURN in 2) echo gone > one.txt;; 3) echo done > one.txt;; esac`;
    const result = await repo.run(agent, ["plan.md"]);
    expect([result.outcome, result.turns]).toEqual(["proven", 4]);
    expect(repo.prompt(3)).toContain('`grep -q done one.txt` proved "Task 1: Write one", and is red now.');
    expect((await repo.json(["verify", result.branch, "--yes"])).outcome).toBe("proven");
    expect((await repo.json(["verify", result.proof, "--yes"])).outcome).toBe("proven");
  });

  test("holds the task for review if it stays red, and a person is asked only once", async () => {
    const repo = breaksOne();
    const held = await repo.run(`${doesTheTask()}\n[ $TURN != 2 ] || echo gone > one.txt`, ["plan.md"]);
    const named = [expect.stringContaining("Task 1: Write one")];
    expect([held.code, outcomesOf(held), undone(held)]).toEqual([3, ["proven", "needs-review", "not-reached"], named]);
    for (const proof of [held.branch, held.proof]) {
      const verified = await repo.json(["verify", proof, "--yes"]);
      expect([verified.outcome, undone(verified)]).toEqual(["needs-review", named]);
    }
    const accepted = await repo.json(["accept", held.runId]);
    expect(accepted.outcome).toBe("proven");
    expect(proofOf(accepted).findings).toMatchObject([{ rule: "earlier-gate-red", severity: "note" }]);
    expect((await repo.json(["verify", held.branch, "--yes"])).outcome).toBe("proven");
  });

  test("is run with its own script as it was", async () => {
    const first = fileTask(1, "one", { verifyCommand: "sh check-one.sh" });
    const second = fileTask(2, "two", { files: ["two.txt", "one.txt", "check-one.sh"] });
    const repo = project({ ...planFiles([first, second]), "check-one.sh": "grep -q done one.txt\n" });
    const later = "echo done > two.txt; echo gone > one.txt; echo true > check-one.sh";
    const result = await repo.run(`if [ $TURN = 1 ]; then echo done > one.txt; else ${later}; fi`, ["plan.md"]);
    expect([result.outcome, result.rules]).toEqual(["needs-review", ["earlier-gate-red"]]);
  });

  test("counts by the order of the work, wherever a reopened task stands in the plan", async () => {
    const first = fileTask(1, "one", { failurePolicy: "reopen-continue", files: ["one.txt", "two.txt"] });
    const repo = project(planFiles([first, fileTask(2, "two")]));
    const agent = `${doesTheTask("one")}\ncase $TURN in 1) echo 'BLOCKED: no';; 3) echo gone > two.txt;; esac`;
    const stopped = await repo.run(agent, ["plan.md"]);
    expect([undone(stopped), stopped.tasks.map(({ isClosed }) => isClosed)]).toEqual([[], [false, true]]);
    repo.sh('touch "$HOME/able"');
    expect(undone(await repo.json(["resume"]))).toEqual([expect.stringContaining("Write two")]);
  });

  test("is not run again if it stands alone, or if the later task runs it anyway", async () => {
    const repo = project(planFiles([gateTask(1, 'printf a >> "$HOME/ran"'), fileTask(2, "two"), fileTask(3, "three")]));
    const result = await repo.run(doesTheTask(), ["plan.md", "--gate", 'grep -q . plan.md && printf b >> "$HOME/ran"']);
    expect([result.outcome, undone(result), repo.trace("ran")]).toEqual(["proven", [], "abbbbb"]);
  });
});
