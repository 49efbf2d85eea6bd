import { expect, test } from "vitest";
import { backlog, criteriaOf, FINISH } from "../../features/backlog/support.js";
import { doesTheTask, fileTask, planFiles } from "../../support/plans.js";
import { project } from "../../support/project.js";

const rowsOf = ({ criteria }) => criteria.items.map(({ task, id, status }) => [task, id, status]);

test("each task of a plan numbers its own criteria, in run, status and verify", async () => {
  const repo = project(planFiles([fileTask(1, "one"), fileTask(2, "two")]));
  const result = await repo.run(doesTheTask(), ["plan.md"]);
  const rows = ["1", "2"].map((task) => [task, "AC-1", "proven"]);
  expect(rowsOf(result)).toEqual(rows);
  expect(rowsOf(await repo.json(["verify", result.branch, "--yes"]))).toEqual(rows);
  expect((await repo.text(["status", result.runId])).stdout).toMatch(/✓ Task 2 AC-1 .*\n +PROVEN BY/);
});

test("a backlog lists the criteria of an issue that it did not start", async () => {
  const { issues } = await backlog({ c: { body: criteriaOf("c") } }).queue(FINISH);
  expect(issues).toMatchObject([{ outcome: "not-ready", criteria: { items: [{ id: "AC-1", evidence: null }] } }]);
});
