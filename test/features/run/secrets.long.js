import { describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { gateTask, planFiles } from "../../support/plans.js";
import { project } from "../../support/project.js";

const [IN_SHELL, IN_FILE] = ["shell-value-Kd9Hs4Xe8", "file-value-Vb7Qw2Ny5"];
const TOKEN = `ghp_${"a1B2".repeat(9)}`;

function withSecrets(files = {}) {
  const repo = project({ ...tiny.files, ".gitignore": "local/\n", ...files }, { env: { SHOP_TOKEN: IN_SHELL } });
  repo.sh(`mkdir local; echo '{"password": "${IN_FILE}"}' > local/settings.json`);
  return repo;
}
const args = [...tiny.args, "--carry", "local"];
const GATE = ["--gate", "sh check.sh"];

describe.concurrent("a secret", () => {
  test("that the agent writes is a violation, and reaches no commit, log or prompt", async () => {
    const repo = withSecrets();
    const agent = `${tiny.fix}; cp local/settings.json copy.lock; printf 'kept\\n\\0%s' "$SHOP_TOKEN" > dump.bin; touch "$SHOP_TOKEN"`;
    const result = await repo.run(agent, [...args, "--max-turns", "2"]);
    expect([result.outcome, result.rules]).toEqual(["max-turns", ["secret-committed"]]);
    expect(result.violations.map(({ file, line }) => [file, line])).toEqual([
      [expect.stringMatching(/^\[redacted-\w+\]$/), undefined],
      ["copy.lock", 1],
      ["dump.bin", 2],
    ]);
    const history = repo.sh("git log --all --reflog -p --text");
    expect(history).toContain("kept");
    const records = Object.entries(repo.stored()).filter(([path]) => path.includes("/runs/"));
    expect([history, repo.prompt(2), result.stderr, ...records.flat()].join()).not.toMatch(/shell-value|file-value/);
  });

  test("that the agent takes out again is not held against it", async () => {
    const agent = `${tiny.fix}; if [ $TURN = 1 ]; then echo "$SHOP_TOKEN" > debug.txt; else rm debug.txt; fi`;
    expect(await withSecrets().run(agent, args)).toMatchObject({ outcome: "proven", turns: 2 });
  });

  test.each([
    ["in a shell that does not know it", [], { SHOP_TOKEN: "" }],
    ["after clean", [["clean"]], {}],
  ])("is still a violation when the run is resumed %s", async (_, between, env) => {
    const repo = withSecrets();
    const agent = `if [ $TURN = 1 ]; then ${tiny.fix}; echo "token = $SHOP_TOKEN" > conf.txt; fi`;
    await repo.run(agent, [...args, "--max-turns", "1"]);
    for (const command of between) await repo.json(command);
    const result = await repo.json(["resume", "--max-turns", "2", "--yes"], { env });
    expect([result.outcome, result.rules]).toEqual(["max-turns", ["secret-committed"]]);
    expect(repo.sh("git log --all -p")).not.toContain(IN_SHELL);
  });

  test("that the base holds is no secret", async () => {
    const repo = withSecrets({ "example.txt": `${IN_SHELL} ${TOKEN}\n` });
    expect((await repo.run(`${tiny.fix}; (echo a; cat example.txt) > other.txt`, args)).outcome).toBe("proven");
  });

  test("in a file that the settings carry is masked by gate run too", async () => {
    const plan = planFiles([gateTask(1, "cut -d'\"' -f4 local/settings.json")]);
    const { stdout } = await withSecrets({ ...plan, "donewhen.yaml": "carry: [local]\n" }).text([
      "gate",
      "run",
      "plan.md",
      "-y",
    ]);
    expect(stdout).toContain('exit 0: "[redacted]"');
  });

  test("that only looks like one is held for review", async () => {
    const result = await withSecrets().run(`${tiny.fix}; printf 'a\\n${TOKEN}\\n' > sample.txt`, args);
    expect(result).toMatchObject({ outcome: "needs-review", violations: [{ rule: "secret-like", line: 2 }] });
  });

  test.each([
    ["the commit", `echo ${IN_SHELL} > a.txt`],
    ["an earlier commit", `echo ${IN_SHELL} > a.txt; git add -A; git commit -qm Oops; rm a.txt`],
    ["a commit message", `git commit -q --allow-empty -m "Use ${IN_SHELL}"`],
  ])("in %s is refused by check", async (_, change) => {
    const result = await withSecrets().check(`${change}; ${tiny.fix}`, GATE);
    expect([result.outcome, result.rules]).toEqual(["refused", ["secret-committed"]]);
    expect(JSON.stringify(result)).not.toContain(IN_SHELL);
  });
});
