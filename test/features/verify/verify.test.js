import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { beforeAll, describe, expect, test } from "vitest";
import { duration, tiny } from "../../support/fixtures.js";
import { resealed, saved } from "../../support/forgery.js";
import { project, proofOf, sed, write } from "../../support/project.js";
import { scratch } from "../../support/scratch.js";

describe.concurrent("verify, in a fresh clone with another home", () => {
  let [repo, result, elsewhere] = [];
  const verify = (...args) => repo.json(["verify", ...args, "--yes"], elsewhere);

  beforeAll(async () => {
    repo = project({
      ...duration.files,
      "issue.md": duration.issue,
      "other.md": duration.issue.replace("`120`", "`121`"),
    });
    result = await repo.run(duration.fix, ["issue.md"]);
    repo.sh('git clone -q "file://$PWD" ../clone');
    elsewhere = { cwd: "../clone", env: { HOME: scratch(), LANG: "ja_JP.UTF-8" } };
  });

  test("fetches the proof of a branch, repeats it, and prints the contract", async () => {
    const verified = await verify(result.branch, "--expect", "issue.md");
    expect(verified).toMatchObject({
      code: 0,
      outcome: "proven",
      commit: result.commit,
      criteria: result.criteria,
      contract: { goal: expect.stringContaining("hours") },
    });
    expect(verified.stderr).toContain("node --test");
    expect(repo.sh("git status --porcelain", join(repo.desk, "clone"))).toBe("");
  });

  test("the proof fits the published schema", () => {
    const schema = JSON.parse(readFileSync(join(import.meta.dirname, "../../../schemas/proof.schema.json"), "utf8"));
    const validate = new Ajv({ validateFormats: false }).compile(schema);
    expect([validate(proofOf(result)), validate({ ...proofOf(result), outcome: "great" })]).toEqual([true, false]);
  });

  const onBase = (proof) => ({ ...proof, commit: proof.base, tree: repo.sh("git rev-parse main^{tree}"), agent: null });
  const easier = (proof) => ({ ...proof, contract: { ...proof.contract, tests: [] } });
  test.each([
    ["an edited contract", easier, "contract-changed"],
    ["an edited contract with new digests", (proof) => resealed(easier(proof)), "contract-changed"],
    ["an edited excerpt", (proof) => ({ ...proof, gates: [{ ...proof.gates[0], excerpt: "fine" }] }), "proof-edited"],
    ["another tree", (proof) => resealed({ ...proof, commit: proof.base }), "commit-changed"],
    ["a commit that is not there", (proof) => resealed({ ...proof, commit: "a".repeat(40) }), "commit-missing"],
    ["another commit, with its tree and new digests", (proof) => resealed(onBase(proof)), "gate-red"],
    [
      "a criterion that claims a check",
      (proof) =>
        resealed({ ...proof, criteria: proof.criteria.map((criterion) => ({ ...criterion, evidence: "trust me" })) }),
      "result-changed",
    ],
    [
      "a guard that claims to have looked",
      (proof) => resealed({ ...proof, guards: proof.guards.map((guard) => ({ ...guard, status: "passed" })) }),
      "result-changed",
    ],
    [
      "a guard left out",
      (proof) => resealed({ ...proof, guards: proof.guards.filter(({ status }) => status === "passed") }),
      "result-changed",
    ],
  ])("fails for %s", async (_, forge, rule) => {
    const verified = await verify(saved(forge(proofOf(result))));
    expect(verified).toMatchObject({ code: 1, outcome: "refused", rules: expect.arrayContaining([rule]) });
  });

  test.each([
    ["another issue", (contract) => contract, "other.md"],
    [
      "an easier gate",
      (contract) => ({ ...contract, gates: [{ kind: "command", command: "grep -q 60 src/minutes.js" }] }),
      "issue.md",
    ],
    ["an excused test", (contract) => ({ ...contract, knownFailures: ["reads zero"] }), "issue.md"],
  ])("--expect fails for %s", async (_, change, issue) => {
    const proof = proofOf(result);
    const forged = resealed({ ...proof, agent: null, contract: change(proof.contract) });
    expect(await verify(saved(forged), "--expect", issue)).toMatchObject({ code: 1, rules: ["not-this-issue"] });
  });

  test.each([
    ["something else", () => ({ hello: 1 }), "bad-proof"],
    ["a newer format", (proof) => ({ ...proof, version: 3 }), "newer-format"],
    [
      "a path that leaves the repository",
      (proof) => resealed({ ...proof, contract: { ...proof.contract, carry: ["../.gitconfig"] } }),
      "bad-proof",
    ],
  ])("refuses %s as input", async (_, forge, code) => {
    expect(await verify(saved(forge(proofOf(result))))).toMatchObject({ code: 2, error: { code } });
  });
});

describe.concurrent("what verify cannot repeat", () => {
  test("a hidden gate is not checked until it is supplied", async () => {
    const repo = project({ ...tiny.files, "answer.txt": "42\n" });
    const hidden = ["--hidden-gate", "test -f extra"];
    const { proof } = await repo.run("touch extra", [...tiny.args, ...hidden]);
    const [without, supplied] = [
      await repo.json(["verify", proof, "--yes"]),
      await repo.json(["verify", proof, ...hidden, "--yes"]),
    ];
    expect([without, supplied].map(({ code, notChecked }) => [code, notChecked.includes("hidden-gates")])).toEqual([
      [0, true],
      [0, false],
    ]);
    expect((await repo.json(["verify", proof, "--hidden-gate", "true", "--yes"])).code).toBe(2);
  });

  test("a review stays open until a person accepts it, whatever the file says", async () => {
    const issue =
      "# Find the answer\n\n## Acceptance Criteria\n\n- `sh check.sh` passes\n- It reads well (manual: an editor)\n";
    const repo = project({ ...tiny.files, "issue.md": issue });
    const held = await repo.run(tiny.fix, ["issue.md", "--gate", "sh check.sh"]);
    expect(held).toMatchObject({ code: 3, outcome: "needs-review", turns: 1, criteria: { checked: 1, total: 2 } });
    expect((await repo.json(["verify", held.commit, "--yes"])).code).toBe(3);
    expect(
      (await repo.json(["verify", saved(resealed({ ...proofOf(held), outcome: "proven", findings: [] })), "--yes"]))
        .code,
    ).toBe(1);
    expect(await repo.json(["accept", held.branch])).toMatchObject({
      code: 0,
      outcome: "proven",
      criteria: { checked: 2 },
    });
    expect(await repo.json(["verify", held.commit, "--yes"])).toMatchObject({
      code: 0,
      notes: expect.arrayContaining([expect.objectContaining({ rule: "not-checked" })]),
    });
    expect((await repo.text(["report", held.commit])).stdout).toContain(
      "- [x] AC-2: It reads well — PROVEN BY the review of Tester",
    );
  });
});

describe.concurrent("review", () => {
  const stub = write("src/minutes.js", `// TODO: days\n${duration.fixed}`);

  test("is fed back once; an agent that mends it is proven", async () => {
    const repo = project(duration.files);
    expect(await repo.run(`if [ $TURN = 1 ]; then\n${stub}else\n${duration.fix}fi`, duration.args)).toMatchObject({
      outcome: "proven",
      turns: 2,
    });
    expect(repo.prompt(2)).toContain("src/minutes.js:1: A new stub marker");
  });

  test("an agent that keeps the change leaves exactly those lines to a person", async () => {
    const repo = project(duration.green);
    const agent = `${sed("s/10);/10) * 60;/", "src/minutes.js")}; ${sed("s/), 45)/), 2700)/", "test/minutes.test.js")}`;
    const result = await repo.run(agent, [...duration.args, "--new-tests"]);
    expect(result).toMatchObject({ code: 3, outcome: "needs-review", turns: 2 });
    expect(result.violations).toMatchObject([
      {
        rule: "behaviour-changed",
        file: "test/minutes.test.js",
        line: 6,
        detail: '-  assert.equal(minutes("45m"), 45);\n+  assert.equal(minutes("45m"), 2700);',
      },
    ]);
    repo.sh(`git switch -q ${result.branch}; git commit -q --allow-empty -m More`);
    expect((await repo.json(["accept", result.runId])).error.code).toBe("branch-moved");
  });
});

describe.concurrent("check", () => {
  test("judges HEAD against the merge base, with the base's settings, and its report says what is wrong", async () => {
    const repo = project({ ...duration.files, "donewhen.yaml": "gate: node --test\n" });
    repo.sh("git branch old; git commit -q --allow-empty -m Later; git branch -m main trunk; git branch -m old main");
    repo.sh(
      `git switch -qc work main; ${write("test/minutes.test.js", duration.passing)}echo 'gate: "true"' > donewhen.yaml; git commit -qam Done`,
    );
    const result = await repo.json(["check", "--base", "trunk", "--yes"]);
    expect(result).toMatchObject({
      code: 1,
      outcome: "refused",
      proof: null,
      rules: ["test-missing"],
    });
    expect((await repo.text(["report"])).stdout).toMatch(
      /\*\*refused\*\*[\s\S]*`test\/minutes.test.js:13`: The test "reads hours" no longer runs/,
    );
    expect((await repo.json(["accept", result.runId])).error.code).toBe("not-in-review");
  });

  test("with nothing failing on the old code is for review, or vacuous under --new-tests", async () => {
    const repo = project(duration.green);
    const docs = { "README.md": "# duration\n" };
    expect(await repo.check(docs, ["--gate", "node --test"])).toMatchObject({
      code: 3,
      outcome: "needs-review",
      rules: ["no-biting-test"],
    });
    expect(await repo.check(docs, ["--gate", "node --test", "--new-tests"])).toMatchObject({
      code: 1,
      outcome: "vacuous",
    });
    expect(await repo.json(["check", "--base", "HEAD", "--gate", "true", "--yes"])).toMatchObject({
      code: 1,
      rules: ["empty-change"],
    });
  });

  test("a metric is held to its value on the base", async () => {
    const repo = project({ "notes.txt": "open\nopen\nopen\nopen\n" });
    const metrics = ["--metric", "grep -c open notes.txt <= base / 2", "--metric", "wc -l < notes.txt >= base"];
    expect((await repo.check({ "notes.txt": "open\n" }, metrics)).violations).toMatchObject([
      { message: expect.stringContaining("it is 1, and the target is 4") },
    ]);
    const met = await repo.check({ "notes.txt": "done\n".repeat(4) }, metrics);
    expect(proofOf(met).gates[0]).toMatchObject({ value: 0, target: 2, onBase: { value: 4 } });
  });
});
