import { expect, test } from "vitest";
import { tiny, units } from "../../test/support/fixtures.js";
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

test("a terminal asks once for a repository and its commands", async () => {
  const repo = project(tiny.files);
  repo.sh(tiny.fix);
  const args = ["check", "--gate", "sh check.sh"];
  async function answered(given, key) {
    const terminal = onTerminal(repo, given);
    await terminal.shows(/Run these commands\?/);
    terminal.type(key);
    return terminal.exited;
  }
  expect(await answered(args, "y\r")).toBe(0);
  const again = onTerminal(repo, args);
  expect(await again.exited).toBe(0);
  expect(again.text()).not.toContain("Run these commands?");
  // An agent's shell has no terminal, and a person's yes is not its own.
  expect((await repo.json(args)).code).toBe(3);
  expect(await answered([...args, "--setup", "true"], "n\r")).not.toBe(0);
});
