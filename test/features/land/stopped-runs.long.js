import { appendFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { journalOf } from "../../support/project.js";
import { shop } from "./support.js";

describe.concurrent("a run that has stopped", () => {
  test("resume says that the base has moved, keeps an unread hint, and moves the work with --rebase", async () => {
    const repo = shop();
    const gate = "grep -q a a.txt && test -e key";
    const run = await repo.add("a", "a.txt", { gate, first: "echo BLOCKED: no key", args: ["--max-turns", "1"] });
    expect(run.outcome).toBe("blocked");
    repo.commit("touch key");

    const plain = await repo.json(["resume", "--hint", "First"]);
    expect(plain).toMatchObject({ outcome: "max-turns", commit: run.commit, notes: [{ rule: "hint" }] });
    expect(plain.stderr).toMatch(
      new RegExp(`^! HEAD has moved.*\\n.*donewhen resume ${run.runId} --rebase\\nResuming`),
    );

    const moved = await repo.json(["resume", "--rebase", "--hint", "Second"]);
    expect(moved).toMatchObject({ outcome: "proven", turns: 1, branch: run.branch, notes: [{ rule: "hint" }] });
    expect([repo.tip(`${run.branch}^`), await repo.verified(run.branch)]).toEqual([repo.tip(), "proven"]);
    expect((await repo.json(["resume", run.runId, "--hint", "Third"])).stderr).toContain("The hint was not used");
  });

  test("a branch that still holds the markers is not called clean", async () => {
    const repo = shop();
    const { runId } = await repo.add("a", "list.txt", { args: ["--max-turns", "2"] });
    repo.commit("echo mine >> list.txt");
    expect(await repo.json(["resume", runId, "--rebase"])).toMatchObject({ outcome: "max-turns", turns: 2 });
    expect(await repo.merges()).toEqual({ a: "conflicts" });
  });

  test("discard shows what will be lost, needs a yes, and spares what is the user's", async () => {
    const repo = shop();
    const [a, b, c] = [
      await repo.add("a"),
      await repo.add("b"),
      await repo.add("c", "c.txt", { gate: "false", args: ["--max-turns", "1"] }),
    ];
    repo.sh(`cd '${repo.state}'/work/*/${c.runId}/tree/* && echo mine > by-hand.txt`);
    const asked = await repo.json(["discard", c.runId]);
    expect(asked.code).toBe(3);
    expect(asked.question.text).toMatch(
      /not merged, in 1 file: c\.txt\n.*only copy of: by-hand\.txt\n.*donewhen\/add-c/,
    );
    expect(await repo.merges()).toHaveProperty("c", "clean");

    await repo.land(a.runId);
    repo.sh(`git switch -q ${b.branch}; git commit -q --allow-empty -m Mine; git switch -q main`);
    const results = [];
    for (const { branch } of [a, b, c]) results.push(await repo.json(["discard", branch, "--yes"]));
    expect(results.map(({ keptBranches }) => keptBranches)).toEqual([[], [b.branch], []]);
    expect([repo.sh("git branch --format='%(refname:short)'"), repo.stored()]).toEqual([`${b.branch}\nmain`, {}]);
    expect(await repo.verified("main")).toBe("proven");
  });

  test("discard takes the proof of unmerged work, and a run whose journal is damaged", async () => {
    const repo = shop();
    await repo.json(["discard", (await repo.add("a")).runId, "--yes"]);
    expect(repo.sh("git for-each-ref --format='%(refname)'")).toBe("refs/heads/main");
    const { runId } = await repo.add("b");
    appendFileSync(journalOf(repo), "damaged\n");
    expect(await repo.json(["discard", runId, "--yes"])).toMatchObject({ code: 0, branches: [] });
    expect(repo.stored()).toEqual({});
  });
});
