import { expect, test } from "vitest";
import { until } from "../../support/project.js";
import { backlog, costs, criteriaOf, FINISH, planOf } from "./support.js";

test("the ready issues run by priority after one yes, and stay proven until their text changes", async () => {
  const repo = backlog(
    { a: { priority: "low" }, b: { priority: "critical" }, c: { body: criteriaOf("c") } },
    { "issues/d.md": "\0\0\0" },
  );
  const asked = await repo.json(repo.args(FINISH, ["issues"]).slice(0, -1));
  expect([asked.code, repo.calls()]).toEqual([3, []]);
  expect(asked.question.text).toMatch(/grep -q done b\.txt.*grep -q done a\.txt/s);

  const first = await repo.queue(FINISH);
  expect([first.code, first.outcomes, repo.calls()]).toEqual([
    1,
    ["proven", "proven", "not-ready", "not-ready"],
    ["b", "a"],
  ]);
  expect(first.stderr).toContain("issues/a.md · proven");
  expect(first.stderr).not.toContain("\x1b");

  repo.sh(`git merge -q ${first.issues[0].branch}; git branch -qd ${first.issues[0].branch}
    sed -i.bak s/low/high/ issues/a.md; sed -i.bak 's/its word/the word/' issues/b.md`);
  const second = await repo.queue(FINISH, ["issues/a.md", "issues/b.md"]);
  expect([second.code, repo.calls()]).toEqual([0, ["b", "a", "b"]]);
  expect(second.issues.map(({ branch }) => branch)).toEqual([null, "donewhen/finish-b-2"]);
});

test("a second process leaves running issues alone, and after a crash it resumes them", async () => {
  const repo = backlog({ a: { files: ["shared.txt"] }, b: { files: ["shared.txt"] }, c: {} });
  const script = `[ -e "$HOME/go" ] || sleep 60; ${FINISH}`;
  const more = ["issues", "--jobs", "3"];
  const { child, done } = repo.start(repo.args(script, more));
  await until(() => repo.calls().length === 2);
  expect((await repo.queue(script, more)).outcomes).toEqual(["running", "running", "running"]);
  expect(repo.calls().sort()).toEqual(["a", "c"]);
  child.kill("SIGKILL");
  await done;
  repo.sh('touch "$HOME/go"');
  const { code, issues } = await repo.queue(script, more);
  expect([code, issues.map(({ turns }) => turns)]).toEqual([0, [2, 1, 2]]);
});

test("a run that used up its share gets what the others left, and the total holds on a second call", async () => {
  const repo = backlog({ a: {}, b: {} });
  const script = `if [ $NAME = b ]; then ${FINISH}; else echo x >> a.txt; fi; ${costs(0.25)}`;
  const more = (total) => ["issues", "--jobs", "2", "--total-budget", total, "--notify", 'cat >> "$HOME/notices"'];
  const first = await repo.queue(script, more("1"));
  expect([first.outcomes, first.costUsd, first.issues[0].turns]).toEqual([["budget", "proven"], 1, 3]);
  expect(repo.trace("notices").trim().split("\n")).toHaveLength(2);
  expect(await repo.queue(script, more("0.75"))).toMatchObject({ outcomes: ["budget", "proven"], costUsd: 0 });
  const third = await repo.queue(script, more("1"));
  expect([third.costUsd, third.issues[0].turns, third.issues[0].runId]).toEqual([0.25, 4, first.issues[0].runId]);
});

test("drafts count against the total, and a drafted issue is known again", async () => {
  const reply = JSON.stringify({ plan: planOf("a") });
  const repo = backlog({ a: { body: criteriaOf("a") }, b: {} }, { "reply.json": `${reply}\n` });
  const script = `if [ -e "$HOME/drafted" ]; then ${FINISH}; else touch "$HOME/drafted"; cat reply.json; fi; ${costs(0.5)}`;
  const first = await repo.queue(script, ["issues", "--plan", "--total-budget", "1"]);
  expect([first.outcomes, first.costUsd]).toEqual([["proven", "budget"], 1]);
  expect((await repo.queue(script, ["issues/a.md", "--plan"])).outcomes).toEqual(["proven"]);
  expect(repo.calls()).toHaveLength(2);
});

test("a run that gave up is only listed, until another agent is named", async () => {
  const repo = backlog({ a: {} });
  const stuck = "echo 'BLOCKED: no key'";
  expect([
    (await repo.queue(stuck)).code,
    (await repo.text(repo.args(stuck, ["issues"]))).stdout,
    repo.calls(),
  ]).toEqual([
    3,
    expect.stringMatching(/^blocked +issues\/a.md +donewhen\/finish-a.*\s+no key\s.*donewhen status/),
    ["a"],
  ]);
  expect((await repo.queue(FINISH)).outcomes).toEqual(["proven"]);
});
