import { describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { guardsOf, project } from "../../support/project.js";

const verdict = (met) => `echo '{"criteria": [{"number": 1, "met": ${met}, "reason": "it lacks a comment"}]}'`;
const judged = (script) => [
  ...tiny.args,
  "--verifier-cmd",
  `cat > "$HOME/question"; echo x >> "$HOME/asked"; ${script}`,
];

describe.concurrent("the judge", () => {
  test("can veto a green commit, which is fed back, and is not asked twice about one tree", async () => {
    const repo = project(tiny.files);
    const judge = `echo tampered > answer.txt; if [ -f comment ]; then ${verdict(true)}; else ${verdict(false)}; fi; echo '{"cost_usd": 0.5}'`;
    const result = await repo.run(
      `${tiny.fix}; [ $TURN -lt 3 ] || touch comment; echo '{"cost_usd": 1}'`,
      judged(judge),
    );
    expect(result).toMatchObject({ outcome: "proven", turns: 3, costUsd: 4 });
    expect([repo.trace("asked"), guardsOf(result).judge, repo.sh(`git show ${result.branch}:answer.txt`)]).toEqual([
      "x\nx\n",
      "passed",
      "42",
    ]);
    expect(repo.prompt(2)).toContain("it lacks a comment");
    expect(repo.trace("question")).toMatch(/\+42[\s\S]*1\. Find the answer/);
  });

  test("is never asked about a red commit", async () => {
    const repo = project(tiny.files);
    expect((await repo.run(tiny.miss, [...judged(verdict(true)), "--max-turns", "1"])).outcome).toBe("max-turns");
    expect(repo.trace("asked")).toBe("");
  });

  test.each([
    ["prose", "echo 'Looks good to me!'"],
    ["an answer about nothing", `echo '{"criteria": []}'`],
    ["a crash after a yes", `${verdict(true)}; exit 3`],
  ])("has not approved with %s", async (_, script) => {
    expect(await project(tiny.files).run(tiny.fix, judged(script))).toMatchObject({
      code: 3,
      outcome: "needs-review",
      turns: 1,
      rules: ["judge"],
    });
  });

  test("is not asked past the budget, and is after resume raises it", async () => {
    const repo = project(tiny.files);
    expect((await repo.run(`${tiny.fix}; echo '{"cost_usd": 5}'`, judged(verdict(true)))).outcome).toBe("budget");
    expect(await repo.json(["resume", "--max-budget", "6"])).toMatchObject({ outcome: "proven", turns: 1 });
  });
});
