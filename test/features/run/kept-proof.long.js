import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { resealed, saved } from "../../support/forgery.js";
import { project } from "../../support/project.js";

const kept = (name) => join(import.meta.dirname, "..", "..", "formats", name);

/** A repository with the two commits that the kept proof is about. */
function withHistory(name = "proof-1-verifiable.history") {
  const repo = project({ "README.md": "\n" });
  repo.sh(`git fast-import --quiet < '${kept(name)}'; git switch -q base`);
  return repo;
}

describe.concurrent("a proof of the first release", () => {
  test("still verifies, and against its issue", async () => {
    const args = ["verify", kept("proof-1-verifiable.json"), "--expect", "issue.md", "--yes"];
    expect(await withHistory().json(args)).toMatchObject({
      code: 0,
      outcome: "proven",
      criteria: { total: 2 },
      notes: [{ rule: "criterion-open", message: expect.stringMatching(/^AC-2/) }],
    });
  });

  test("with a guard of a later one says that this was not repeated", async () => {
    const repo = withHistory();
    const proof = JSON.parse(readFileSync(kept("proof-1-verifiable.json"), "utf8"));
    proof.guards.push({ id: "later", condition: null, status: "passed", detail: "" });
    const { code, notes } = await repo.json(["verify", saved(resealed(proof)), "--yes"]);
    expect([code, notes.at(-1)]).toMatchObject([0, { rule: "not-checked", message: expect.stringContaining("later") }]);
  });

  test("of an issue is said to have run in another folder than the verifier's", async () => {
    const args = ["verify", kept("proof-1-verifiable.json"), "--expect", "../issue.md"];
    expect((await withHistory().json(args, { cwd: "src" })).stderr).toContain("The gates ran in ./,");
  });
});

test("a proof of version 2 still verifies, with its claims", async () => {
  const verified = await withHistory("proof-2.history").json([
    "verify",
    kept("proof-2.json"),
    "--expect",
    "issue.md",
    "--yes",
  ]);
  expect(verified).toMatchObject({ code: 0, outcome: "proven", criteria: { checked: 2 } });
});
