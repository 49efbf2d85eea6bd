import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { isRunning, journalOf, project, until, WITH_REAL_IDS } from "../../support/project.js";

describe.concurrent("a run that is stopped in a turn", () => {
  const lingering = `if [ $TURN = 1 ]; then echo kept > first.txt; setsid sleep 300 & echo "$! $$" > "$HOME/pids"; exec env -i sleep 300; fi; ${tiny.fix}`;

  async function inFirstTurn() {
    const repo = project(tiny.files);
    const run = repo.start([
      "run",
      ...tiny.args,
      "--agent-cmd",
      `exec ${repo.agent(lingering)}`,
      ...WITH_REAL_IDS,
      "--yes",
      "--json",
    ]);
    await until(() => repo.trace("pids").endsWith("\n"));
    return { repo, run, alive: () => repo.trace("pids").trim().split(" ").filter(isRunning) };
  }

  test.each(["SIGINT", "SIGTERM", "SIGHUP"])(
    "by %s ends its agent, and keeps the work on its branch",
    async (signal) => {
      const { repo, run, alive } = await inFirstTurn();
      run.child.kill(signal);
      const { code, stdout } = await run.done;
      const { outcome, branch } = JSON.parse(stdout);
      expect([code, outcome, alive()]).toEqual([4, "interrupted", []]);
      expect(repo.sh(`git show ${branch}:first.txt`)).toBe("kept");
      expect(await repo.json(["resume"])).toMatchObject({ outcome: "proven", turns: 2, branch });
    },
  );

  test("cannot be resumed while it lives; once killed, resume first ends its agent", async () => {
    const { repo, run, alive } = await inFirstTurn();
    expect((await repo.json(["status"])).runs).toMatchObject([{ outcome: "running", turns: 1 }]);
    expect(await repo.json(["resume"])).toMatchObject({ code: 2, error: { code: "run-is-active" } });
    expect((await repo.json(["clean"])).kept).toMatchObject([{ reason: "running" }]);
    run.child.kill("SIGKILL");
    await run.done;
    expect(alive()).toHaveLength(2);
    expect((await repo.json(["status"])).runs).toMatchObject([{ outcome: "interrupted" }]);

    const both = await Promise.all([repo.json(["resume"]), repo.json(["resume"])]);
    expect(both.map(({ outcome, error }) => outcome ?? error.code)).toContain("proven");
    expect([alive(), repo.turns()]).toEqual([[], 2]);
  });
});

describe.concurrent("stored runs", () => {
  test("two runs of one goal at once get two branches", async () => {
    const repo = project(tiny.files);
    const meet = (own, other) =>
      `touch "$HOME/${own}"; until [ -f "$HOME/${other}" ]; do sleep 0.05; done; ${tiny.fix}; touch ${own}`;
    const results = await Promise.all(
      [meet("a", "b"), meet("b", "a")].map((agent) => repo.json(["run", ...tiny.args, "--agent-cmd", agent, "--yes"])),
    );
    expect(results.map(({ branch }) => branch).sort()).toEqual([
      "donewhen/find-the-answer",
      "donewhen/find-the-answer-2",
    ]);
    expect(results.map(({ branch }) => repo.sh(`git diff --name-only main ${branch}`))).toEqual([
      "a\nanswer.txt",
      "answer.txt\nb",
    ]);
    expect((await repo.json(["status"])).runs.map(({ outcome }) => outcome)).toEqual(["proven", "proven"]);
  });

  test("a branch that the user has checked out is left to them", async () => {
    const repo = project(tiny.files);
    const first = await repo.run(`${tiny.miss}; [ $TURN = 1 ] || ${tiny.fix}`, [...tiny.args, "--max-turns", "1"]);
    repo.sh(`git switch -q ${first.branch}`);
    expect(await repo.json(["resume", "--max-turns", "2"])).toMatchObject({
      outcome: "proven",
      branch: `${first.branch}-2`,
    });
    expect(repo.sh("git rev-parse HEAD; git status --porcelain")).toBe(first.commit);
  });

  test("clean removes work trees and merged branches, and never unmerged work", async () => {
    const repo = project(tiny.files);
    const goal = (name) => ["--goal", name, "--gate", "sh check.sh", "--max-turns", "1"];
    const where = (name) => `pwd > "$HOME/${name}"; echo "note ${name}" >> .agent/progress.md`;
    const edited = await repo.run(`${tiny.miss}; ${where("edited")}`, goal("edited"));
    const unmerged = await repo.run(`${tiny.fix}; touch own`, goal("unmerged"));
    const merged = await repo.run(`${tiny.fix}; touch more`, goal("merged"));
    const failed = await repo.run(`${tiny.miss}; ${where("failed")}; [ $TURN = 4 ] || ${tiny.fix}`, goal("failed"));
    repo.sh(`git merge -q ${merged.branch}; echo mine > "$(cat "$HOME/edited")/by-hand.txt"`);

    expect((await repo.json(["clean"])).code).toBe(0);
    expect(repo.sh("git branch --format='%(refname:short)'").split("\n")).toEqual([
      edited.branch,
      failed.branch,
      unmerged.branch,
      "main",
    ]);
    expect(repo.sh('cat "$(cat "$HOME/edited")/by-hand.txt"; [ -d "$(cat "$HOME/failed")" ] || echo gone')).toBe(
      "mine\ngone",
    );
    expect((await repo.json(["verify", unmerged.proof, "--yes"])).outcome).toBe("proven");
    expect((await repo.json(["resume", failed.runId, "--max-turns", "2"])).outcome).toBe("proven");
    expect(repo.prompt(5)).toContain("note failed");
  });

  test("a damaged, edited or newer journal is named, and never run", async () => {
    const repo = project(tiny.files);
    const { runId } = await repo.run(tiny.miss, [...tiny.args, "--max-turns", "1"]);
    const [path, text] = [journalOf(repo), readFileSync(journalOf(repo), "utf8")];
    appendFileSync(path, "not json\n");
    expect((await repo.json(["resume", runId])).error).toMatchObject({ code: "bad-journal", line: 9 });
    writeFileSync(path, text.replace("sh check.sh", "true"));
    expect((await repo.json(["resume"])).error.message).toContain("edited after it was frozen");
    writeFileSync(path, text.replace('"version":2', '"version":3'));
    expect(await repo.json(["status"])).toMatchObject({
      code: 0,
      runs: [],
      stderr: expect.stringContaining("newer donewhen"),
    });
  });
});
