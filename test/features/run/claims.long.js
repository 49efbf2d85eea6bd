import { describe, expect, test } from "vitest";
import { claim, duration, units } from "../../support/fixtures.js";
import { resealed, saved } from "../../support/forgery.js";
import { githubServer } from "../../support/github-server.js";
import { outcomesOf, planFiles, statusesAt, testedTask } from "../../support/plans.js";
import { project, proofOf, until, write } from "../../support/project.js";
import { shellUnits } from "../../support/shell-units.js";

const COUNTED = ["issue.md", "--gate", 'echo run >> "$HOME/gates" && node --test'];
const gateRuns = (repo) => repo.trace("gates").split("\n").length;

describe.concurrent("an agent's claims", () => {
  test("that cannot be read are fed back with their line, and mending them alone is enough", async () => {
    const repo = project(shellUnits.files);
    const broken = write(".agent/evidence.json", '{\n"AC-1" ["reads hours"]}');
    const result = await repo.run(
      `if [ $TURN = 1 ]; then\n${shellUnits.whole}${broken}else\n${shellUnits.claims}fi`,
      shellUnits.args,
    );
    expect(result).toMatchObject({ outcome: "proven", turns: 2 });
    expect(repo.prompt(2)).toContain(".agent/evidence.json:2: This is not JSON (colon expected)");
    expect(repo.prompt(2)).not.toContain("same patch");
  });

  test("outlive kill -9 and the loss of the work tree, and hold no secret", async () => {
    const secret = "correct-horse-battery-staple";
    const repo = project(shellUnits.files, { env: { API_TOKEN: secret } });
    const agent = `case $TURN in
1) ${shellUnits.half}${claim(["reads hours"], ["reads days", secret])};;
2) touch "$HOME/working"; sleep 300;;
*) cp .agent/evidence.json "$HOME/found"; ${shellUnits.whole};;
esac`;
    const { child, done } = repo.start(["run", ...shellUnits.args, "--agent-cmd", repo.agent(agent), "--yes"]);
    await until(() => repo.sh("ls $HOME").includes("working"));
    child.kill("SIGKILL");
    await done;
    repo.sh(`rm -rf '${repo.state}/work'`);
    expect(await repo.json(["resume"])).toMatchObject({ outcome: "proven", turns: 3 });
    expect(JSON.parse(repo.trace("found"))["AC-1"]).toEqual(shellUnits.claimed["AC-1"]);
    expect(Object.values(repo.stored()).filter((text) => text.includes(secret))).toEqual([]);
  });

  test("that the base has committed do not count, and a person's review is then the evidence", async () => {
    const repo = project({ ...shellUnits.files, ".agent/evidence.json": JSON.stringify(shellUnits.claimed) });
    const held = await repo.run(shellUnits.whole, shellUnits.args);
    expect(held).toMatchObject({ code: 3, turns: 2, rules: ["criterion-open"], criteria: { checked: 0 } });
    expect(repo.sh(`git diff --name-only main ${held.branch}`)).not.toContain(".agent");

    const proof = proofOf(held);
    const unchecked = proof.guards.map((one) => (one.id === "criteria" ? { ...one, status: "not-checked" } : one));
    const verify = (given) => repo.json(["verify", given, "--yes"]);
    const forged = resealed({ ...proof, guards: unchecked, findings: [], outcome: "proven" });
    expect(await verify(saved(forged))).toMatchObject({ code: 1, rules: ["result-changed"] });

    const accepted = await repo.json(["accept", held.runId]);
    expect(proofOf(accepted).criteria.map(({ evidence }) => evidence)).toEqual(
      Array(2).fill("the review of Tester <tester@example.com>"),
    );
    expect(await verify(held.branch)).toMatchObject({ code: 0, criteria: { checked: 2 } });
    expect([(await repo.json(["report", held.runId])).code, accepted.stderr]).toEqual([0, ""]);
  });
});

describe.concurrent("check with an issue", () => {
  test("checks a pairing without running the gates again", async () => {
    const [filed, paired] = [project(units.files), project(units.files)];
    filed.sh(write("../claims.json", JSON.stringify(units.claimed)));
    const results = await Promise.all([
      filed.check(units.whole, [...COUNTED, "--evidence", "../claims.json"]),
      paired.check(units.whole, [...COUNTED, "--answer", "AC-1=reads hours", "--answer", "AC-2=reads days"]),
    ]);
    expect([...results.map(({ outcome }) => outcome), gateRuns(paired)]).toEqual(["proven", "proven", gateRuns(filed)]);
  });

  test("takes the Plan of a closed GitHub issue, and its proof verifies against that issue", async () => {
    const repo = project(duration.files);
    const [title, ...body] = duration.issue.split("\n");
    const github = await githubServer({
      "acme/shop#7": { title: title.slice(2), body: body.join("\n"), state: "closed" },
    });
    repo.env.GITHUB_API_URL = github.url;
    repo.sh("git remote add origin https://github.com/acme/shop.git");
    const result = await repo.check(duration.fix, ["7"]);
    expect(proofOf(result)).toMatchObject({
      outcome: "proven",
      contract: { issue: { number: 7 }, tests: [{ id: "T-001" }] },
    });
    expect((await repo.json(["verify", result.proof, "--expect", "7", "--yes"])).code).toBe(0);
  });

  test("names what is wrong with its input, and runs nothing", async () => {
    const files = { "bad.json": '{\n"AC-1": [}', "other.json": '{"AC-9": "x"}', ...planFiles([testedTask(1, "days")]) };
    const repo = project({ ...units.files, ...files });
    await repo.check(units.whole, ["issue.md"]);
    const errorOf = async (...args) => (await repo.json(["check", "--base", "main", "--yes", ...args])).error;
    const errors = await Promise.all([
      ...["bad.json", "other.json", "absent.json", "src"].map((file) => errorOf(...COUNTED, "--evidence", file)),
      errorOf("--gate", "true", "--evidence", "other.json"),
      errorOf("plan.md"),
    ]);
    expect(errors.map(({ code }) => code)).toEqual(
      "bad-evidence bad-evidence file-not-found not-a-file usage not-an-issue".split(" "),
    );
    expect([errors[0].message, repo.trace("gates")]).toEqual([expect.stringContaining("bad.json:2"), ""]);
  });
});

describe.concurrent("a plan's task with an open criterion", () => {
  const planned = (files, task) =>
    project({ ...files, ...planFiles([task(1, "hours"), task(2, "days", { blockedBy: [1] })]) });
  const args = ["plan.md", "--gate", shellUnits.gate];
  const agent = (
    second,
    first = shellUnits.half,
  ) => `if grep -q 'goal of 1' "$HOME/prompt-$TURN"; then\n${first}${claim(["reads hours"])}else
[ ! -e .agent/evidence.json ] || [ -e "$HOME/begun" ] || touch "$HOME/leaked"; touch "$HOME/begun"\n${second}\nfi`;
  const both = claim(["reads days"], ["reads days"]);

  test("lets the next one start, and is ticked by accept", async () => {
    const repo = planned(shellUnits.files, shellUnits.task);
    const held = await repo.run(agent(shellUnits.whole + both), args);
    expect([held.code, held.turns, ...outcomesOf(held)]).toEqual([3, 3, "needs-review", "proven"]);
    expect([repo.sh("ls $HOME").includes("leaked"), ...statusesAt(repo, held.branch)]).toEqual([
      false,
      "in_progress",
      "completed",
    ]);
    const verify = () => repo.json(["verify", held.branch, "--yes"]);
    expect(await verify()).toMatchObject({ code: 3, rules: ["criterion-open"], criteria: { checked: 3, total: 4 } });
    const resumed = await repo.json(["resume", "--hint", "Again"]);
    expect(resumed).toMatchObject({
      code: 3,
      turns: 3,
      commit: held.commit,
      stderr: expect.stringContaining("not used"),
    });

    const accepted = await repo.json(["accept", held.runId]);
    expect([accepted.code, ...outcomesOf(accepted)]).toEqual([0, "proven", "proven"]);
    expect(statusesAt(repo, held.branch)).toEqual(["completed", "completed"]);
    expect(repo.sh(`git rev-list main..${held.branch}`)).toBe(`${accepted.commit}\n${held.tasks[0].commit}`);
    expect(await verify()).toMatchObject({ code: 0, criteria: { checked: 4 }, acceptedBy: expect.any(String) });
    for (const command of ["status", "report", "accept"]) expect((await repo.json([command, held.runId])).code).toBe(0);
  });

  test("is signed off together with a held last one", async () => {
    const repo = planned(shellUnits.files, shellUnits.task);
    const held = await repo.run(agent(shellUnits.whole), [...args, "--new-tests"]);
    expect([...outcomesOf(held), ...statusesAt(repo, held.branch)].join()).toBe(
      "needs-review,needs-review,in_progress,in_progress",
    );
    expect((await repo.json(["accept", held.runId])).code).toBe(0);
    expect(statusesAt(repo, held.branch)).toEqual(["completed", "completed"]);
    expect((await repo.json(["verify", held.branch, "--yes"])).code).toBe(0);
  });

  test("does not hide a later task's limit, and stays ticked when that one goes on", async () => {
    const repo = planned(duration.green, testedTask);
    const stopped = await repo.run(agent(`if [ $TURN -gt 3 ]; then\n${units.whole}${both}fi`, units.half), [
      "plan.md",
      "--gate",
      "node --test",
      "--max-turns",
      "3",
    ]);
    expect([stopped.outcome, ...outcomesOf(stopped)]).toEqual(["max-turns", "needs-review", "max-turns"]);
    const accepted = await repo.json(["accept", stopped.runId]);
    expect([accepted.turns, ...outcomesOf(accepted), ...statusesAt(repo, stopped.branch)].join()).toBe(
      "3,proven,max-turns,completed,in_progress",
    );
    expect((await repo.json(["resume", "--max-turns", "5"])).outcome).toBe("proven");
    expect(statusesAt(repo, stopped.branch)).toEqual(["completed", "completed"]);
    expect((await repo.json(["verify", stopped.branch, "--yes"])).code).toBe(0);
  });
});
