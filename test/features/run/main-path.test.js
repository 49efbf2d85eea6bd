import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { duration, tiny } from "../../support/fixtures.js";
import { guardsOf, project, proofOf, sed, write } from "../../support/project.js";

describe.concurrent("an issue goes in, a proven branch comes out", () => {
  test("from a Plan, with the user's checkout, index, branch and stash untouched", async () => {
    const repo = project({ ...duration.files, "issue.md": duration.issue });
    repo.sh(
      "echo stashed >> .gitignore && git stash -q && echo staged > a && git add a && echo dirty >> a && echo new > b",
    );
    const snapshot = () =>
      repo.sh("git status --porcelain -b; git stash list; git ls-files -s; cat a b .git/config; git worktree list");
    const before = snapshot();
    const agent = `git stash clear; git config user.name Agent; git branch -qD main
      if [ $TURN = 1 ]; then echo 'All done.'; else\n${duration.fix}fi; echo '{"cost_usd": 0.25}'`;
    const result = await repo.run(agent, ["issue.md"]);

    expect(result).toMatchObject({
      code: 0,
      outcome: "proven",
      turns: 2,
      costUsd: 0.5,
      branch: "donewhen/hours-are-read-as-minutes",
      violations: [],
      criteria: { checked: 2, total: 2 },
    });
    expect(snapshot()).toBe(before);
    expect(repo.sh(`git log --format='%H %an %s' main..${result.branch}`)).toBe(
      `${result.commit} Tester [Bug] Hours are read as minutes`,
    );
    expect(repo.sh(`git diff --name-only main ${result.branch}`)).toBe("src/minutes.js");
    expect(
      JSON.parse(
        repo.sh(
          `git show $(git for-each-ref --format='%(refname)' 'refs/donewhen/proofs/${result.commit}-*'):proof.json`,
        ),
      ),
    ).toEqual(proofOf(result));
    expect(proofOf(result).criteria.map(({ statement }) => statement)).toEqual([
      'AC: `minutes("2h")` returns `120` — PROVEN BY test "reads hours" (test/minutes.test.js:13)',
      'AC: `minutes("45m")` still returns `45` — PROVEN BY test "reads minutes" (test/minutes.test.js:5), kept',
    ]);
    expect(guardsOf(result)).toMatchObject({ falsified: "passed", "planned-tests": "passed", judge: "not-checked" });
    expect(repo.prompt(2)).toContain("2 !== 120");
    expect(repo.prompt(2)).not.toContain(repo.state);
    expect(result.stderr).toContain("node --test");
  });

  test("an ordinary issue with --gate and a green base wants a test that fails on the old code", async () => {
    const repo = project({ ...duration.green, "issue.md": "# Read hours\n\n`2h` should be 120 minutes.\n" });
    const agent = `${duration.fix}[ $TURN = 1 ] && exit\n${write("test/minutes.test.js", duration.passing + duration.failing)}`;
    const result = await repo.run(agent, ["issue.md", "--gate", "node --test"]);
    expect(result).toMatchObject({ outcome: "proven", turns: 2, costUsd: null });
    expect(repo.prompt(2)).toContain("no-biting-test");
  });

  test("the summary says what to type next, in plain lines when piped", async () => {
    const repo = project(tiny.files);
    const { code, stdout, stderr } = await repo.text([
      "run",
      ...tiny.args,
      "--agent-cmd",
      tiny.fix,
      "--yes",
      "--max-turns=1",
    ]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^proven: .* 1 turn · cost unknown$/m);
    expect(stdout).toMatch(/^ {2}donewhen land \d{8}-/m);
    expect(stderr).toContain("turn 1/1 · green");
    expect(stdout + stderr).not.toContain("\u001b");
    repo.sh("git merge -q --ff-only donewhen/find-the-answer && sh check.sh");
  });

  test("speaks Japanese by the locale, and works in a Japanese path", async () => {
    const repo = project(tiny.files, { name: "私の リポジトリ", env: { LANG: "ja_JP.UTF-8" } });
    const { code, stdout } = await repo.text([
      "run",
      "--goal",
      "答えを直す",
      "--gate",
      "sh check.sh",
      "--agent-cmd",
      tiny.fix,
      "--yes",
    ]);
    expect(code).toBe(0);
    expect(stdout).toContain("適用できる検査をすべて通りました");
    expect(stdout).toContain("git show donewhen/答えを直す");
  });

  test("an agent script that is not committed runs from a copy, and stays off the branch", async () => {
    const repo = project(tiny.files);
    repo.sh(`${write("my-agent", `#!/bin/sh\ncd "$(dirname "$0")"\n${tiny.fix}`)}chmod +x my-agent`);
    const result = await repo.json(["run", ...tiny.args, "--agent-cmd", "./my-agent", "--yes"]);
    expect(result.outcome).toBe("proven");
    expect(repo.sh(`git diff --name-only main ${result.branch}; cat answer.txt`)).toBe("answer.txt\n0");
  });

  test("later edits to the issue and the settings change nothing", async () => {
    const repo = project({ ...duration.files, "issue.md": duration.issue });
    const agent = `${sed("s/^test_command.*/test_command: true/", `'${repo.root}/issue.md'`)}; echo 'gate: "true"' > '${repo.root}/donewhen.yaml'`;
    expect((await repo.run(agent, ["issue.md", "--max-turns", "1"])).outcome).toBe("max-turns");
    const resumed = await repo.json(["resume", "--max-turns", "2"]);
    expect(resumed).toMatchObject({ outcome: "max-turns", code: 1, turns: 2 });
    expect(resumed.rules).toContain("gate-red");
  });

  test("set-up runs in both folders, again only when a lockfile changes, and leaves nothing on the branch", async () => {
    const repo = project({ ...tiny.files, "requirements.txt": "one\n" });
    const setup = 'echo ran >> "$HOME/setups"; mkdir deps; cp requirements.txt deps/';
    const agent = `cat deps/requirements.txt >> "$HOME/seen"; wc -l < "$HOME/setups" >> "$HOME/counts"
      ${tiny.miss}; [ $TURN = 3 ] || exit 0; echo two > requirements.txt; ${tiny.fix}`;
    const result = await repo.run(agent, [
      "--goal",
      "x",
      "--gate",
      "cmp deps/requirements.txt requirements.txt && sh check.sh",
      "--setup",
      setup,
    ]);
    expect(result).toMatchObject({ outcome: "proven", turns: 3 });
    expect([repo.trace("seen"), repo.trace("counts"), repo.trace("setups")]).toEqual([
      "one\none\none\n",
      "2\n2\n2\n",
      "ran\nran\nran\n",
    ]);
    expect(repo.sh(`git diff --name-only main ${result.branch}`)).toBe("answer.txt\nrequirements.txt");
  });

  test("the demo sends back a deleted test and half of the work, and ends with each criterion beside its test", async () => {
    const repo = project(tiny.files);
    const { code, stdout, stderr } = await repo.text(["demo"], { env: { TMPDIR: repo.home } });
    expect(code).toBe(0);
    expect(stderr).toMatch(
      /scripted[\s\S]*turn 1\/3 · turned back[\s\S]*no longer runs[\s\S]*turn 2\/3 · green, but sent back\n.*AC-2 is open[\s\S]*turn 3\/3 · green\n/,
    );
    expect(stdout).toMatch(
      /Branch +donewhen\/[\s\S]*AC-1 .*\n +PROVEN BY test "a hyphen.*\n.*AC-2 .*\n +PROVEN BY test "a long name/,
    );
    expect(existsSync(/ cd (.*)/.exec(stdout)[1])).toBe(true);
    expect(stdout).toMatch(/^(?:(?: +cd .*|.{0,100})\n){1,23} +donewhen check\n$/);
  });

  test("--version is the package's", async () => {
    const { version } = JSON.parse(readFileSync(join(import.meta.dirname, "../../../package.json"), "utf8"));
    expect((await project(tiny.files).text(["--version"])).stdout).toBe(`${version}\n`);
  });
});

describe.concurrent("what a run costs in whole gates", () => {
  const counted = ["--gate", 'echo run >> "$HOME/gates"; node --test'];
  const gates = (repo) => repo.trace("gates").split("\n").length - 1;

  test("a red turn is one, and a proof two", async () => {
    const repo = project(duration.files);
    const agent = `wc -l < "$HOME/gates" >> "$HOME/counts"; if [ $TURN -lt 3 ]; then echo "// $TURN" >> src/minutes.js; else\n${duration.fix}fi`;
    expect((await repo.run(agent, ["--goal", "x", ...counted])).outcome).toBe("proven");
    expect([repo.trace("counts"), gates(repo)]).toEqual(["1\n2\n3\n", 4]);
  });

  test("new and changed tests add none", async () => {
    const repo = project(duration.green);
    const change = { "src/minutes.js": duration.fixed, "test/minutes.test.js": duration.passing + duration.failing };
    const result = await repo.check(change, [...counted, "--new-tests"]);
    expect(guardsOf(result)).toMatchObject({ yardstick: "passed", "tests-bite": "passed", falsified: "passed" });
    expect(gates(repo)).toBe(2);
  });

  test("changed settings add one, and a turn that changes nothing none", async () => {
    const repo = project(duration.files);
    const agent = `[ $TURN -lt 3 ] && exit; echo fund=false > .npmrc\n${duration.fix}`;
    expect((await repo.run(agent, ["--goal", "x", ...counted])).outcome).toBe("proven");
    expect(gates(repo)).toBe(3);
  });
});
