import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { resealed, saved } from "../../support/forgery.js";
import { doesTheTask, fileTask, planFiles } from "../../support/plans.js";
import { project, proofOf } from "../../support/project.js";

async function expectRefused(repo, source, rule) {
  const report = await repo.json(["report", source, "--html", "../page.html"]);
  expect(report).toMatchObject({ proof: null, rules: [rule] });
  expect(report.markdown).toMatch(/^#+ .*\n\n\*\*refused\*\*/);
  expect(readFileSync(join(repo.desk, "page.html"), "utf8")).toContain("<title>Refused");
  return report.markdown;
}

describe("the report of a run", () => {
  const repo = project(tiny.files);
  let [run, proof, other] = [];
  beforeAll(async () => {
    run = await repo.run(tiny.fix, tiny.args);
    other = proofOf(await repo.run(`${tiny.fix}; echo > more.txt`, tiny.args));
    proof = proofOf(run);
  });
  const boasting = () => ({ ...proof, gates: [{ ...proof.gates[0], excerpt: "900 passed" }] });

  test.each([
    ["was edited", boasting, "proof-edited"],
    ["was edited and given a new digest", () => resealed(boasting()), "proof-edited"],
    ["was given another cost and a new digest", () => resealed({ ...proof, costUsd: 0 }), "proof-edited"],
    ["is another run's", () => other, "commit-changed"],
    ["is gone", () => undefined, "proof-missing"],
  ])("refuses a proof that %s", async (_, forge, rule) => {
    if (forge()) writeFileSync(run.proof, JSON.stringify(forge()));
    else rmSync(run.proof);
    expect(await expectRefused(repo, run.runId, rule)).not.toContain("900 passed");
  });

  test("refuses a copy with a new digest, and shows the true one", async () => {
    await expectRefused(repo, saved(resealed(boasting())), "proof-edited");
    writeFileSync(run.proof, JSON.stringify(proof));
    for (const source of [run.runId, run.commit])
      expect(await repo.json(["report", source])).toMatchObject({ proof, violations: [] });
  });
});

test("the report of a plan audits the proof of each task", async () => {
  const repo = project(planFiles([fileTask(1, "one"), fileTask(2, "two")]));
  const { runId, tasks } = await repo.run(doesTheTask(), ["plan.md"]);
  expect((await repo.json(["report", runId])).proof.commit).toBe(tasks[1].commit);
  writeFileSync(tasks[0].proof, JSON.stringify(resealed({ ...proofOf(tasks[0]), turns: 0 })));
  expect(await expectRefused(repo, runId, "proof-edited")).toMatch(/one: \*\*refused\*\*\n.*two: \*\*proven\*\*/);
});
