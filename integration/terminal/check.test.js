import { expect, test } from "vitest";
import { units } from "../../test/support/fixtures.js";
import { project, proofOf } from "../../test/support/project.js";
import { onTerminal } from "./terminal.js";

test("a person pairs one open criterion with a test that turned green, and skips the other", async () => {
  const repo = project(units.files);
  repo.sh(`git switch -qc work\n${units.whole}git commit -qam Units`);
  const terminal = onTerminal(repo, ["check", ...units.args, "--base", "main", "--yes"]);
  await terminal.shows(/AC-1: A duration[\s\S]*❯ None of these[\s\S]*reads hours[\s\S]*reads days/);
  terminal.type("\u001b[B");
  await terminal.shows(/❯ reads hours/);
  terminal.type("\r");
  await terminal.shows(/AC-2: A duration[\s\S]*❯ None of these/);
  terminal.type("\r");
  expect(await terminal.exited).toBe(3);
  const { claims, criteria } = proofOf((await repo.json(["status"])).runs[0]);
  expect(claims).toEqual({ "AC-1": { tests: ["reads hours"] } });
  expect(criteria.map(({ evidence }) => evidence)).toEqual([expect.stringContaining("reads hours"), null]);
});
