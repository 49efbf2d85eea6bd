import { describe, expect, test } from "vitest";
import { doesTheTask, fileTask, gateTask, planFiles, statusesAt } from "../../support/plans.js";
import { sed } from "../../support/project.js";
import { KEEP_BOTH, shop } from "./support.js";

describe.concurrent("the merge queue", () => {
  test("leaves what cannot land as it was, goes on with the rest, and lets resume take it up", async () => {
    const repo = shop();
    const limited = { args: ["--max-turns", "2"] };
    const a = await repo.add("a", "list.txt", limited);
    const b = await repo.add("b", "b.txt", { ...limited, gate: "grep -q b b.txt && test ! -e poison" });
    await repo.add("c");
    repo.commit("echo mine >> list.txt; touch poison");

    const { code, outcomes, runs } = await repo.land("--all");
    expect([code, outcomes]).toEqual([1, ["conflict", "max-turns", "landed"]]);
    expect(runs[0]).toMatchObject({ commit: null, violations: [{ rule: "conflict", file: "list.txt", line: 2 }] });
    expect([repo.tip(a.branch), repo.tip(b.branch)]).toEqual([a.commit, b.commit]);
    const status = await repo.json(["status", a.runId]);
    expect(status).toMatchObject({ outcome: "proven", commit: a.commit, proof: a.proof, turns: 2, merge: "conflicts" });
    // The tip has moved since it was tried, for the third run has landed.
    expect([status.landing, status.next]).toEqual([null, [`donewhen land ${a.runId}`]]);
    expect((await repo.json(["report", a.runId])).violations).toEqual([]);

    // The turns are the run's, so another try gets none.
    repo.later("a", KEEP_BOTH("list.txt"));
    expect((await repo.land(a.runId)).outcomes).toEqual(["conflict"]);
    const advised = `donewhen resume ${a.runId} --rebase --max-turns 12`;
    expect((await repo.json(["status", a.runId])).next).toEqual([advised]);
    const { error } = await repo.json(["resume", a.runId, "--rebase"]);
    expect([error.code, error.fix, repo.tip(a.branch)]).toEqual(["no-turn-left", `Raise them: ${advised}`, a.commit]);
    const resumed = await repo.json(["resume", a.runId, "--rebase", "--max-turns", "3", "--hint", "Keep both"]);
    expect(resumed).toMatchObject({ outcome: "proven", turns: 3, branch: a.branch });
    expect(repo.trace("prompt-a")).toContain("Keep both");
    expect((await repo.land(a.runId)).runs).toMatchObject([{ outcome: "landed", commit: resumed.commit }]);
    expect(repo.sh("cat list.txt")).toBe("start\nmine\na");
  });

  test("never overwrites an edit, an untracked file or an ignored one, and keeps the others", async () => {
    const repo = shop();
    for (const [word, file] of [["a", "list.txt"], ["b"], ["c"], ["d"], ["e"]]) await repo.add(word, file);
    repo.sh(`echo mine >> list.txt; echo mine > b.txt; echo mine > c.txt; echo c.txt > .git/info/exclude
      echo d > d.txt; echo staged >> other.txt; git add other.txt; git config merge.autoStash true`);
    const { outcomes, runs } = await repo.land("--all");
    expect(outcomes).toEqual(["conflict", "conflict", "conflict", "landed", "landed"]);
    expect(runs[0].reason.message).toBe("It would overwrite what you have not committed: list.txt");
    expect(repo.sh("cat list.txt b.txt c.txt; git status --short; git stash list")).toBe(
      "start\nmine\nmine\nmine\n M list.txt\nM  other.txt\n?? b.txt",
    );
  });

  test("an acceptance holds while its lines are the same", async () => {
    const repo = shop();
    const held = { gate: "true", args: ["--refactor"] };
    const [a, b] = [await repo.add("a", "list.txt", held), await repo.add("b", "list.txt", held)];
    expect((await repo.land(a.runId)).runs).toMatchObject([{ outcome: "needs-review", commit: null }]);
    for (const { runId } of [a, b]) await repo.json(["accept", runId]);
    repo.commit("echo mine >> list.txt");
    repo.later("a", KEEP_BOTH("list.txt"));
    repo.later("b", `${KEEP_BOTH("list.txt")}; echo more >> list.txt`);
    expect(await repo.land("--all")).toMatchObject({ code: 3, outcomes: ["landed", "needs-review"] });
    expect(await repo.json(["verify", "main", "--yes"])).toMatchObject({ outcome: "proven", acceptedBy: /Tester/ });
    expect(repo.tip(b.branch)).toBe(b.commit);

    const accepted = await repo.json(["accept", b.runId]);
    expect((await repo.land(b.runId)).runs).toMatchObject([{ outcome: "landed", commit: accepted.commit }]);
    expect([repo.sh("cat list.txt"), await repo.verified("main")]).toEqual(["start\nmine\na\nb\nmore", "proven"]);
  });

  test("status knows a squash, also once its lines have changed again", async () => {
    const repo = shop();
    const [a, b] = [await repo.add("a", "list.txt"), await repo.add("b")];
    repo.commit("echo mine >> other.txt");
    repo.commit(`git merge -q --squash ${a.branch}`);
    repo.commit("echo replaced > list.txt");
    expect(await repo.merges()).toEqual({ a: "merged", b: "clean" });
    expect((await repo.land(a.runId)).runs).toMatchObject([{ outcome: "merged", commit: null }]);
    repo.sh(`git checkout -q ${b.branch}`);
    expect(await repo.merges()).toEqual({ a: "merged", b: "clean" });
    expect((await repo.land("--all")).error.code).toBe("no-branch");
    repo.sh(`git checkout -q main; git branch -qD ${b.branch}`);
    expect(await repo.merges()).toEqual({ a: "merged", b: null });
  });

  test("a conflict that git cannot mark is for a person, and so is undoing a run that has landed", async () => {
    const repo = shop();
    const a = await repo.add("a", "other.txt");
    await repo.add("b", "list.txt");
    await repo.add("c", "list.txt");
    repo.later("c", "printf 'start\\nc\\n' > list.txt");
    repo.commit("rm other.txt");
    const { outcomes, runs } = await repo.land("--all");
    expect(outcomes).toEqual(["conflict", "landed", "needs-review"]);
    expect(runs.map(({ violations }) => violations?.map(({ rule }) => rule))).toEqual([
      ["conflict"],
      undefined,
      ["earlier-gate-red"],
    ]);
    repo.later("a", "");
    await repo.land(a.runId);
    expect((await repo.json(["status", a.runId])).next[1]).toBe(`donewhen accept ${a.runId}`);
  });

  test("--all passes over older and foreign work, and nothing unproven lands", async () => {
    const repo = shop();
    await repo.add("a");
    repo.sh(`rm "$HOME/later-a"; git switch -qc side`);
    const again = await repo.add("a");
    repo.commit("echo side > side.txt");
    await repo.add("b");
    repo.sh("git switch -q main");
    expect((await repo.text(["status"])).stdout).toContain("its base is on side");
    const c = await repo.add("c");
    repo.sh(`git switch -q ${c.branch}; echo more >> c.txt; git commit -qam More; git switch -q main`);
    const d = await repo.add("d");
    repo.sh(`echo '{}' > '${d.proof}'`);
    const { runs, stderr } = await repo.land(d.runId);
    expect(runs, stderr).toMatchObject([{ commit: null, error: { code: "bad-proof" } }]);
    await repo.json(["discard", d.runId, "--yes"]);
    const all = await repo.land("--all");
    expect(all.runs).toMatchObject([
      { runId: again.runId, outcome: "landed" },
      { runId: c.runId, outcome: "refused" },
    ]);
    expect(all.stderr).toMatch(/has done the same work since[\s\S]*its base is on side/);
    expect(repo.sh("git ls-files")).toBe("a.txt\nlist.txt\nother.txt");
    expect(await repo.json(["status", c.runId])).toMatchObject({
      next: [],
      obstacle: { message: expect.stringContaining("has changed since") },
    });
    await repo.json(["discard", c.runId, "--yes"]);
    expect((await repo.land()).stderr).toContain("its base is on side");
  });

  test("a tip that fails by itself costs no turn, with or without a conflict", async () => {
    const testOf = (name, file) =>
      `require("node:test")("${name}", () => require("assert").match(require("fs").readFileSync("${file}", "utf8"), /^${name}$/m));`;
    const repo = shop({ "old.test.cjs": testOf("start", "other.txt"), "a.test.cjs": testOf("a", "list.txt") });
    const run = await repo.add("a", "list.txt", { gate: "node --test" });
    repo.later("a", KEEP_BOTH("list.txt"));
    for (const change of ["echo broken > other.txt", "echo mine >> list.txt"]) {
      repo.commit(change);
      const { runs } = await repo.land();
      expect(runs).toMatchObject([
        { outcome: "broken-gate", reason: { message: expect.stringContaining("without this work: start.") } },
      ]);
      const status = await repo.json(["status", run.runId]);
      expect(status).toMatchObject({ outcome: "proven", commit: run.commit, turns: 1, next: [] });
    }
    repo.commit("echo start > other.txt");
    expect((await repo.land()).outcomes).toEqual(["landed"]);
  });

  test("clean takes whatever status calls merged, and status knows it afterwards", async () => {
    const repo = shop();
    const [a, b, c] = [await repo.add("a"), await repo.add("b"), await repo.add("c")];
    repo.sh(`git switch -q ${b.branch}; git commit -q --amend -m Reworded; git switch -q main`);
    await repo.land(b.runId);
    expect((await repo.text(["land", b.runId, c.runId, "--yes"])).stdout).toContain("main: 1 of 1. Merged already: 1.");
    repo.sh("git rebase -q --signoff main^");
    repo.commit(`git merge -q --squash ${a.branch}`);
    expect((await repo.text(["status"])).stdout).toMatch(/Next\n {2}donewhen clean\n$/);

    repo.sh(`git switch -q ${a.branch}`);
    expect((await repo.json(["clean"])).kept).toEqual([{ runId: a.runId, branch: a.branch, reason: "checked-out" }]);
    repo.sh("git switch -q main");
    expect((await repo.json(["clean"])).kept).toEqual([]);
    repo.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
    expect((await repo.json(["status"])).runs.map(({ merge }) => merge)).toEqual([null, null, null]);
    const { stdout } = await repo.text(["status"]);
    expect([stdout.match(/ merged /g).length, stdout.includes("Next")]).toEqual([3, false]);
    for (const { runId } of [a, b, c]) await repo.json(["discard", runId, "--yes"]);
    expect(repo.sh("git for-each-ref refs/heads/donewhen refs/donewhen/cleaned")).toBe("");
  });

  test("a sparse checkout stays sparse", async () => {
    const repo = shop({ "in/a": "", "out/b.txt": "start\n" });
    await repo.add("b", "out/b.txt");
    repo.sh("git sparse-checkout set in");
    expect((await repo.land()).outcomes).toEqual(["landed"]);
    expect(repo.sh("ls; git status --short")).toBe("in\nlist.txt\nother.txt");
  });

  test("a plan lands task by task, and its commits verify once they are signed off", async () => {
    const tasks = [
      fileTask(1, "one"),
      fileTask(2, "two", { blockedBy: [1] }),
      gateTask(3, "cat one.txt two.txt", { blockedBy: [2] }),
    ];
    const repo = shop(planFiles(tasks));
    const run = await repo.run(doesTheTask(), ["plan.md"]);
    repo.commit(`${sed('s/"never"/"today"/', "plan.md.tasks.json")}`);
    const tip = repo.tip();
    expect((await repo.land()).runs).toMatchObject([{ runId: run.runId, outcome: "landed" }]);
    expect([repo.tip("main~3"), repo.turns(), statusesAt(repo, "main")]).toEqual([tip, 2, Array(3).fill("completed")]);
    expect(repo.sh("git show main:plan.md.tasks.json")).not.toContain("never");
    expect((await repo.json(["report", run.runId])).violations).toEqual([]);
    repo.sh("git rebase -q --signoff main~4");
    expect(await repo.json(["verify", "main", "--yes"])).toMatchObject({ outcome: "proven", criteria: { total: 3 } });
  });
});
