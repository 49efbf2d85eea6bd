import { describe, expect, test } from "vitest";
import { reply } from "../../support/github-server.js";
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
