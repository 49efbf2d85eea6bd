import { createServer } from "node:http";
import { describe, expect, test } from "vitest";
import { duration } from "../../support/fixtures.js";
import { doesTheTask, fileTask, gateTask, outcomesOf, planFiles, statusesAt } from "../../support/plans.js";
import { project, proofOf, sed, write } from "../../support/project.js";

const planned = (tasks, files = {}) => project({ ...planFiles(tasks), ...files });

describe.concurrent("donewhen run <plan>", () => {
  test("takes the open tasks in dependency order, one commit and one proof each, and a clone verifies them all", async () => {
    const repo = planned([
      fileTask(1, "old", { status: "completed" }),
      fileTask(2, "late", { blockedBy: [3] }),
      fileTask(3, "early", { blockedBy: [1] }),
      gateTask(4, "cat early.txt late.txt", { blockedBy: [2] }),
    ]);
    const cheat = sed("s/pending/completed/", "plan.md.tasks.json");
    const result = await repo.run(`${doesTheTask()}\n${cheat}\necho '{"cost_usd": 0.25}'`, ["plan.md"]);
    expect(result).toMatchObject({
      code: 0,
      outcome: "proven",
      branch: "donewhen/three-files",
      turns: 2,
      costUsd: 0.5,
      criteria: { checked: 3, total: 3 },
    });
    expect(repo.sh(`git log --reverse --format=%s main..${result.branch}`).split("\n")).toEqual([
      "Task 3: Write early",
      "Task 2: Write late",
      "Task 4: Check it",
    ]);
    expect(statusesAt(repo, result.tasks[0].commit)).toEqual(["completed", "pending", "completed", "pending"]);
    expect(statusesAt(repo, result.branch)).toEqual(Array(4).fill("completed"));
    expect(proofOf(result.tasks[1]).base).toBe(result.tasks[0].commit);
    expect(repo.prompt(1)).toMatch(/The goal of 3[\s\S]*No tabs/);
    expect(repo.sh("git status --porcelain")).toBe("");

    repo.sh("git clone -q . ../clone");
    const verify = (...args) => repo.json(["verify", result.branch, "--yes", ...args], { cwd: "../clone" });
    expect(await verify("--expect", "plan.md")).toMatchObject({ code: 0, criteria: { total: 3 } });
    repo.sh(sed("s/grep -q done early/grep -qx done early/", "../clone/plan.md*"));
    expect((await verify("--expect", "plan.md")).violations[0].message).toContain("Write early: --gate");
    const ref = repo.sh(`git for-each-ref --format='%(refname)' 'refs/donewhen/proofs/${result.tasks[0].commit}-*'`);
    repo.sh(`git update-ref -d ${ref}; git -C ../clone update-ref -d ${ref}`);
    expect(await verify()).toMatchObject({ code: 1, rules: ["unproven-commit"] });
    expect((await repo.json(["report"])).markdown).toMatch(/^# Three files[\s\S]*## Task 3[\s\S]*## Task 4/);
  });

  test("stops at the task that a limit ends, and resume goes on from it", async () => {
    const repo = planned([fileTask(1, "one"), fileTask(2, "two"), fileTask(3, "three")]);
    const stopped = await repo.run(doesTheTask("two"), ["plan.md.tasks.json", "--max-turns", "2"]);
    expect([stopped.code, ...outcomesOf(stopped)]).toEqual([1, "proven", "max-turns", "not-reached"]);
    expect(statusesAt(repo, stopped.branch)).toEqual(["completed", "in_progress", "pending"]);
    repo.sh('touch "$HOME/able"');
    const resumed = await repo.json(["resume", "--max-turns", "4"]);
    expect(resumed).toMatchObject({ outcome: "proven", turns: 4, branch: stopped.branch });
    expect(resumed.tasks[0].commit).toBe(stopped.tasks[0].commit);
    expect(repo.sh(`git rev-list --count main..${resumed.branch}`)).toBe("3");
  });

  test("reopen-continue sets the work aside and skips what depends on it, until a resume", async () => {
    const repo = planned([
      fileTask(1, "one", { failurePolicy: "reopen-continue" }),
      fileTask(2, "two", { blockedBy: [1] }),
      fileTask(3, "three"),
    ]);
    const result = await repo.run(`${doesTheTask("one")}\n[ $TURN != 1 ] || echo 'BLOCKED: no key'`, ["plan.md"]);
    expect([result.outcome, ...outcomesOf(result)]).toEqual(["blocked", "blocked", "not-reached", "proven"]);
    expect(statusesAt(repo, result.branch)).toEqual(["in_progress", "pending", "completed"]);
    expect(repo.sh(`git ls-tree --name-only ${result.branch}`)).not.toContain("one.txt");
    expect(repo.sh(`git show ${result.tasks[0].setAsideOn}:one.txt`)).toBe("half");
    repo.sh('touch "$HOME/able"');
    const resumed = await repo.json(["resume"]);
    expect([resumed.outcome, ...statusesAt(repo, resumed.branch)]).toEqual(["proven", ...Array(3).fill("completed")]);
    expect((await repo.json(["verify", resumed.branch, "--yes"])).code).toBe(0);
  });

  test("a logged failure lets the plan go on, and is never proven", async () => {
    const repo = planned([
      gateTask(1, "exit 7", { failurePolicy: "log-continue" }),
      fileTask(2, "two", { blockedBy: [1] }),
    ]);
    const result = await repo.run(doesTheTask(), ["plan.md"]);
    expect([result.code, result.outcome, result.proof, ...outcomesOf(result)]).toEqual([
      1,
      "refused",
      null,
      "refused",
      "proven",
    ]);
    const [logged] = JSON.parse(repo.sh(`git show ${result.branch}:plan.md.tasks.json`)).tasks;
    expect(logged).toMatchObject({ status: "completed", gateFailure: expect.stringContaining("exited 7") });
    expect((await repo.json(["resume"])).outcome).toBe("refused");
  });

  test.each([
    ["per-target", "a b c"],
    ["one-then-all", "a"],
  ])(
    "a gate alone runs once for each target that %s allows, with no agent, and again on a resume",
    async (gateScope, ran) => {
      const command = 'printf "%s " "$TARGET" >> "$HOME/ran"; [ "$TARGET" != a ] || [ -e "$HOME/up" ]';
      const repo = planned([gateTask(1, command, { gateScope, gateTargets: ["a", "b", "c"] })]);
      const result = await repo.json(["run", "plan.md", "--yes"]);
      expect([result.outcome, repo.trace("ran").trim()]).toEqual(["refused", ran]);
      expect(statusesAt(repo, result.branch)).toEqual(["in_progress"]);
      repo.sh('touch "$HOME/up"; rm "$HOME/ran"');
      expect([(await repo.json(["resume"])).outcome, repo.trace("ran").trim()]).toEqual(["proven", "a b c"]);
    },
  );

  test("a request passes on a 2xx status with its evidence words", async ({ onTestFinished }) => {
    const server = createServer(({ url }, reply) =>
      reply.writeHead(url === "/down" ? 503 : 200).end("Status: HEALTHY"),
    );
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    onTestFinished(() => server.close());
    const get = (path) => `GET http://127.0.0.1:${server.address().port}/${path}`;
    const logged = { failurePolicy: "log-continue" };
    const repo = planned([
      gateTask(1, get("up"), { requireEvidenceTokens: [["healthy", "ok"]] }),
      gateTask(2, get("up"), { requireEvidenceTokens: [["health"]], ...logged }),
      gateTask(3, get("down"), logged),
      gateTask(4, "echo unhealthy", { requireEvidenceTokens: [["healthy"]] }),
    ]);
    const result = await repo.json(["run", "plan.md", "--yes"]);
    expect(outcomesOf(result)).toEqual(["proven", "refused", "refused", "refused"]);
    expect(result.violations.map(({ message }) => message)).toEqual([
      expect.stringContaining("lacks the evidence: health"),
      expect.stringContaining("answered 503"),
      expect.stringContaining("lacks the evidence: healthy"),
    ]);
  });

  test("what a person must confirm waits for accept, which goes on with the plan", async () => {
    const repo = planned([gateTask(1, "(inspect) the dashboard"), fileTask(2, "two")]);
    const held = await repo.run(doesTheTask(), ["plan.md"]);
    expect([held.code, held.turns, ...outcomesOf(held)]).toEqual([3, 0, "needs-review", "not-reached"]);
    expect(statusesAt(repo, held.branch)).toEqual(["in_progress", "pending"]);
    const accepted = await repo.json(["accept", held.runId]);
    expect([accepted.code, ...statusesAt(repo, accepted.branch)]).toEqual([0, "completed", "completed"]);
    expect(await repo.json(["verify", accepted.branch, "--yes"])).toMatchObject({
      code: 0,
      acceptedBy: expect.any(String),
    });
  });

  test.each([
    ["echo 'AC: The check exits 0 — PROVEN BY my run'", "needs-review"],
    ["echo 'All good'", "refused"],
  ])("a subagent gets its brief unchanged, and its word passes nothing: %s", async (reply, outcome) => {
    const subagentBrief = "Open `site`, and $(say) what you see.";
    const repo = planned([gateTask(1, "(subagent)", { subagentBrief })]);
    expect(await repo.run(reply, ["plan.md"])).toMatchObject({
      outcome,
      turns: 0,
      rules: expect.arrayContaining(["subagent"]),
    });
    expect(repo.prompt(1).startsWith(subagentBrief)).toBe(true);
  });

  test("a listed test file asks for a test that bites, unless it is there and red", async () => {
    const task = (files) => [fileTask(1, "hours", { files, verifyCommand: "node --test" })];
    const lazy = planned(task(["src/minutes.js:1-3", "test/hours.test.js"]), duration.green);
    expect(await lazy.run(duration.fix, ["plan.md", "--max-turns", "1"])).toMatchObject({ rules: ["no-biting-test"] });
    const red = planned(task(["src/minutes.js", "test/minutes.test.js"]), duration.files);
    expect((await red.run(duration.fix, ["plan.md"])).outcome).toBe("proven");
  });

  test("a change outside the task's files is turned back", async () => {
    const result = await planned([fileTask(1, "one")]).run(`${doesTheTask()}\n${write("x.js", "x")}`, [
      "plan.md",
      "--max-turns",
      "1",
    ]);
    expect(result.rules).toEqual(["out-of-scope"]);
  });

  test("nothing runs while any open task lacks its how, or without a yes", async () => {
    const marks = 'touch "$HOME/ran"; false';
    const repo = planned([
      fileTask(1, "one", { verifyCommand: marks }),
      fileTask(2, "two", { verifyCommand: undefined }),
      gateTask(3, "true", { requiresUserSpecification: true }),
    ]);
    const result = await repo.run("", ["plan.md"]);
    expect(result).toMatchObject({
      code: 1,
      outcome: "not-ready",
      rules: ["command-missing", "specification-required"],
    });
    const ready = planned([fileTask(1, "one"), fileTask(2, "two", { verifyCommand: marks })]);
    const asked = await ready.json(["run", "plan.md", "--agent-cmd", "true"]);
    expect([
      asked.code,
      asked.question.text.includes(marks),
      ready.sh("ls $HOME").includes("ran"),
      ready.sh("git branch --list 'donewhen/*'"),
    ]).toEqual([3, true, false, ""]);
  });

  test("a later task that is green already keeps what the earlier ones proved", async () => {
    const repo = project({ "plan.md": planFiles([fileTask(1, "one"), fileTask(2, "one")])["plan.md"] });
    const result = await repo.run(doesTheTask(), ["plan.md"]);
    expect([result.outcome, result.commit, repo.turns()]).toEqual(["vacuous", result.tasks[0].commit, 1]);
    expect(repo.sh(`git diff --name-only main ${result.branch}`)).toBe("one.txt");
  });
});
