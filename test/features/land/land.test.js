import { describe, expect, test } from "vitest";
import { KEEP_BOTH, shop } from "./support.js";

describe.concurrent("land", () => {
  test("proves each run on the tip, has a conflict mended, and leaves commits that verify", async () => {
    const repo = shop();
    const [a, b, c] = [await repo.add("a", "list.txt"), await repo.add("b"), await repo.add("c", "list.txt")];
    repo.later("c", `cp list.txt "$HOME/seen"; ${KEEP_BOTH("list.txt")}`);
    const start = repo.tip();
    expect(await repo.json(["land", "--all"])).toMatchObject({ code: 3, question: { id: "approve" } });
    expect(repo.tip()).toBe(start);

    const before = repo.gates();
    expect((await repo.land(a.runId)).runs).toMatchObject([{ runId: a.runId, outcome: "landed", commit: a.commit }]);
    expect(repo.gates()).toBe(before);
    expect(await repo.merges()).toEqual({ a: "merged", b: "clean", c: "conflicts" });
    expect((await repo.text(["status"])).stdout).toContain("Next\n  donewhen land --all\n");

    const { code, outcomes, runs } = await repo.land("--all");
    expect([code, outcomes]).toEqual([0, ["merged", "landed", "landed"]]);
    expect(repo.trace("seen")).toMatch(/^start\n<{7} \w+\na\n={7}\nc\n>{7} \w+\n$/);
    expect(repo.trace("prompt-c")).toMatch(/The base has moved[\s\S]*list\.txt:2: This file has a conflict/);
    expect(repo.sh("git log --format=%s; cat list.txt b.txt; git status --short")).toBe(
      "Add c\nAdd b\nAdd a\nStart\nstart\na\nc\nb",
    );
    expect([repo.tip(), repo.tip(c.branch), repo.tip(b.branch)]).toEqual([
      runs[2].commit,
      runs[2].commit,
      runs[1].commit,
    ]);
    expect([await repo.verified("main"), await repo.verified("main^")]).toEqual(["proven", "proven"]);
    expect(await repo.json(["report", c.runId])).toMatchObject({
      violations: [],
      proof: { commit: repo.tip(), turns: 2 },
    });
    await repo.json(["clean"]);
    expect(repo.sh("git branch --list 'donewhen/*'")).toBe("");
  });

  test("the agent's message is kept, and a commit that was only reworded lands and verifies in a clone", async () => {
    const repo = shop();
    const first = "git add -A; git commit -qsm 'feat: add a' -m 'Closes #9'";
    const [a, b] = [await repo.add("a", "a.txt", { first }), await repo.add("b")];
    const message =
      /^feat: add a\n\nC\u2060loses #9\n\nSigned-off-by: Tester <tester@example.com>\nDonewhen-Contract: \S+$/;
    expect(repo.sh(`git log -1 --format=%B ${a.branch}`)).toMatch(message);
    repo.sh(`git switch -q ${b.branch}; git commit -q --amend -sm 'feat: add b'; git switch -q main`);
    const reworded = repo.tip(b.branch);
    expect((await repo.land(b.runId, a.runId)).runs[0].commit).toBe(reworded);
    expect(repo.sh("git log -1 --format=%B")).toMatch(message);

    repo.sh(`git rebase -q main~2 --exec 'git commit -q --amend --no-edit --trailer Acked-by:Me'
    git init -qb main --bare "$HOME/remote"; git push -q "$HOME/remote" main 'refs/donewhen/proofs/*:refs/donewhen/proofs/*'
    git clone -q "file://$HOME/remote" "$HOME/clone"`);
    const verify = (name) => repo.json(["verify", name, "--yes"], { cwd: `${repo.home}/clone` });
    expect(await verify("main")).toMatchObject({
      outcome: "proven",
      commit: repo.tip(),
      notes: [{ rule: "reworded" }],
    });
    expect((await verify("main^")).outcome).toBe("proven");
    // The same tree on another base is another change.
    const squashed = repo.sh("git commit-tree -m Both -p main~2 'main^{tree}'");
    expect((await repo.json(["verify", squashed, "--yes"])).error.code).toBe("no-proof");
  });
});
