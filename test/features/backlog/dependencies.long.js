import { describe, expect, test } from "vitest";
import { reply } from "../../support/github-server.js";
import { sed } from "../../support/project.js";
import { writeFiles } from "../../support/scratch.js";
import { backlog, bodyOf, dependent, FINISH, issueOf, onGithub } from "./support.js";

const SEEING = `grep -l done ?.txt | tr -d '\\n' > "$HOME/saw-$NAME"; ${FINISH}`;

describe.concurrent("issues that depend on others", () => {
  test("start from their proven work, wait while it fails, and land in order", async () => {
    const repo = backlog({ a: null, b: null, c: {}, d: {} }, { ...dependent("a", "b, c"), ...dependent("b", "d") });
    const failing = `if [ $NAME = c -a ! -e "$HOME/able" ]; then exit 1; fi; ${SEEING}`;
    const first = await repo.queue(failing, ["issues", "--jobs", "3"]);
    expect(first.outcomes).toEqual(["not-ready", "proven", "agent-error", "proven"]);
    expect(first.issues[0].violations).toMatchObject([{ rule: "issue-blocked", message: /issues\/c\.md/ }]);

    repo.sh('touch "$HOME/able"');
    const { outcomes, issues, land } = await repo.queue(failing);
    expect([outcomes, land]).toEqual([Array(4).fill("proven"), "donewhen land --all"]);
    expect([repo.trace("saw-b"), repo.trace("saw-a")]).toEqual(["d.txt", "b.txtc.txtd.txt"]);
    expect((await repo.json(["land", issues[0].runId, "--yes"])).runs).toMatchObject([{ outcome: "blocked" }]);
    expect(await repo.json(["land", "--all", "--yes"])).toMatchObject({ code: 0 });
    expect(repo.sh("git rev-list --count main; git log -1 --format=%s; cat ?.txt")).toBe(
      "5\n[Feature] Finish a\ndone\ndone\ndone\ndone",
    );
    const calls = repo.calls().length;
    expect([(await repo.queue(failing)).land, repo.calls().length]).toEqual([null, calls]);
  });

  test("find those outside the queue, and start anew when one of them does", async () => {
    const repo = backlog(
      { a: null, b: {}, c: null, d: null },
      {
        ...dependent("a", "b"),
        ...dependent("c", "nothing"),
        ...dependent("d", "old"),
        "completed/old.md": issueOf("z"),
      },
    );
    const alone = await repo.queue(SEEING, ["issues/a.md", "issues/c.md", "issues/d.md"]);
    expect(alone.outcomes).toEqual(["not-ready", "not-ready", "proven"]);
    expect(alone.issues[1].violations).toMatchObject([{ line: 2, message: /"nothing"/ }]);
    await repo.queue(SEEING, ["issues/b.md"]);
    const [before] = (await repo.queue(SEEING, ["issues/a.md"])).issues;
    expect([before.outcome, repo.trace("saw-a")]).toEqual(["proven", "b.txt"]);

    repo.sh("echo 'One more thing.' >> issues/b.md");
    const { issues } = await repo.queue(SEEING, ["issues/a.md", "issues/b.md"]);
    expect(repo.sh(`git rev-parse ${issues[0].branch}^`)).toBe(issues[1].commit);
    expect(issues[0].runId).not.toBe(before.runId);
  });

  test("every command that is printed for a diamond lands it", async () => {
    const needs = { ...dependent("b", "a"), ...dependent("c", "a"), ...dependent("d", "b, c") };
    const repo = backlog({ a: {}, b: null, c: null, d: null, e: null }, needs);
    const follow = (command) => repo.json([...command.split(" ").slice(1), "--yes"]);
    const first = await repo.queue(FINISH);
    expect(first.stderr).toMatch(/Base +the work of issues\/b\.md, issues\/c\.md, on top of \w{12}/);
    const ids = first.issues.map(({ runId }) => runId);
    const together = `donewhen land ${ids.join(" ")}`;
    expect((await follow(`donewhen land ${ids[3]}`)).runs[0].next).toEqual([together]);
    expect((await repo.json(["status", ids[3]])).next).toEqual([together]);

    repo.sh("echo done > a.txt; echo mine >> a.txt; git commit -qam Mine");
    const failed = (await follow(together)).runs;
    expect(failed.map(({ outcome }) => outcome)).toEqual(["vacuous", "blocked", "blocked", "blocked"]);
    expect(failed[3]).toMatchObject({
      next: [],
      reason: { message: expect.stringContaining(`It waits for ${ids[0]},`) },
    });
    expect((await repo.text(["status"])).stdout).not.toContain("Next");
    repo.sh("git revert --no-edit HEAD");
    expect((await repo.text(["status"])).stdout).toMatch(/Next\n {2}donewhen land --all\n$/);
    expect((await follow("donewhen land --all")).code).toBe(0);

    await repo.json(["clean"]);
    repo.sh("git reset -q --hard HEAD~2; git reflog expire --expire=now --all; git gc -q --prune=now");
    writeFiles(repo.root, dependent("e", "d"));
    const again = await repo.queue(FINISH);
    expect(again.issues.map(({ branch }) => branch)).toEqual([null, null, null, null, "donewhen/finish-e"]);
    expect(repo.sh("git show donewhen/finish-e:c.txt")).toBe("done");
    expect((await repo.text(["status"])).stdout).toContain(`Next\n  ${again.land}\n`);
    expect((await follow(again.land)).code).toBe(0);
    expect([repo.sh("cat ?.txt"), repo.calls()]).toEqual([Array(5).fill("done").join("\n"), [..."abcde"]]);
  });

  test("an issue that was squashed, cleaned and ticked is not run again", async () => {
    const repo = backlog({ a: {}, b: null });
    const [a] = (await repo.queue(FINISH)).issues;
    repo.sh(`git merge -q --squash ${a.branch}; ${sed("s/- \\[ \\]/- [x]/", "issues/a.md")}; git commit -qam 'a (#1)'`);
    expect(repo.sh("cat issues/a.md")).toContain("- [x]");
    expect((await repo.json(["discard", a.runId])).question.text).toContain("will run it again");
    expect((await repo.json(["clean"])).removed).toMatchObject([{ branch: a.branch }]);
    writeFiles(repo.root, dependent("b", "a"));
    expect([(await repo.queue(FINISH)).outcomes, repo.calls()]).toEqual([
      ["proven", "proven"],
      ["a", "b"],
    ]);
  });

  test("on GitHub, follow blocked_by, and their pull requests are stacked", async () => {
    const repo = backlog({ a: null, b: null });
    const issue = (name, count) => ({
      title: `Finish ${name}`,
      body: bodyOf(name),
      labels: ["go"],
      issue_dependencies_summary: { blocked_by: count },
    });
    const blockers = [{ number: 2, state: "open", html_url: "https://github.com/acme/shop/issues/2" }];
    const intercept = ({ path }) => (path.includes("blocked_by") ? reply(200, blockers) : undefined);
    const github = await onGithub(repo, { "acme/shop#1": issue("a", 1), "acme/shop#2": issue("b", 0) }, { intercept });
    const { outcomes } = await repo.queue(SEEING, ["--label", "go", "--pr"]);
    expect([outcomes, repo.trace("saw-a")]).toEqual([["proven", "proven"], "b.txt"]);
    expect(github.pulls.map(({ head, base }) => [head, base])).toEqual([
      ["donewhen/finish-b", "main"],
      ["donewhen/finish-a", "donewhen/finish-b"],
    ]);
  });
});
