import { describe, expect, test } from "vitest";
import { claim, units } from "../../support/fixtures.js";
import { resealed, saved } from "../../support/forgery.js";
import { project, proofOf, write } from "../../support/project.js";

const openIn = ({ violations }) =>
  violations.filter(({ rule }) => rule === "criterion-open").map(({ message }) => /^AC-\d+/.exec(message)[0]);

describe.concurrent("claims", () => {
  test("half the work is sent back, and verify repeats the claims of the whole", async () => {
    const repo = project(units.files);
    const agent = `if [ $TURN = 1 ]; then\n${units.half}${claim(["reads hours"])}else\n${units.whole}${units.claims}fi`;
    const result = await repo.run(agent, [...units.args, "--scope", "src", "--scope", "test"]);
    expect(result).toMatchObject({ outcome: "proven", turns: 2, criteria: { checked: 2 } });
    expect(repo.prompt(2).split("# Turn")[1]).toMatch(/\(criterion-open\):\n```text\nAC-2/);
    expect(repo.sh(`git diff --name-only main ${result.branch}`)).toBe("src/minutes.js\ntest/minutes.test.js");
    const proof = proofOf(result);
    expect(proof).toMatchObject({ version: 2, claims: units.claimed });
    const verify = (given) => repo.json(["verify", given, "--yes"]);
    expect(await verify(result.branch)).toMatchObject({ code: 0, criteria: { checked: 2 } });
    const forged = resealed({ ...proof, claims: { ...proof.claims, "AC-2": { tests: ["reads zero"] } } });
    expect(await verify(saved(forged))).toMatchObject({ code: 1, rules: ["result-changed"] });
  });

  test("check holds a commit to an issue, with claims from a file or from answers", async () => {
    const repo = project(units.files);
    const held = await repo.check(units.whole, units.args);
    expect([held.code, ...openIn(held)]).toEqual([3, "AC-1", "AC-2"]);
    expect(proofOf(held).turnedGreen.map(({ name }) => name)).toEqual(["reads hours", "reads days"]);

    const check = (...args) => repo.json(["check", ...units.args, "--base", "main", "--yes", ...args]);
    repo.sh(write("../claims.json", '{"ac1": "reads hours", "AC-02": ["reads days"], "AC-3": "x"}'));
    const [filed, paired] = await Promise.all([
      check("--evidence", "../claims.json"),
      check("--answer", "AC-1=reads hours", "--answer", "AC-2=reads zero"),
    ]);
    expect([filed.code, proofOf(filed).claims]).toEqual([0, units.claimed]);
    expect(filed.stderr).toContain("name no criterion: AC-3");
    expect([paired.code, ...openIn(paired)]).toEqual([3, "AC-2"]);
    expect(proofOf(paired).claims).toEqual({ ...units.claimed, "AC-2": { tests: ["reads zero"] } });
  });
});
