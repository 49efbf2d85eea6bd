import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { doesTheTask, fileTask, planFiles } from "../../support/plans.js";
import { project } from "../../support/project.js";

const WHERE = 'pwd > "$HOME/tree"';
const FILES = {
  ...tiny.files,
  "check.sh": `mkdir -p out; echo made > out/report; ${tiny.files["check.sh"]}`,
  ".gitignore": "*.local\nout/\ndeps/\n.env\n",
};
const ARGS = [...tiny.args, "--max-turns", "1", "--setup", "mkdir -p deps; echo x > deps/lib", "--carry", ".env"];
const SUBMODULE = `git init -q ../lib; echo 1 > ../lib/f; git -C ../lib add f; git -C ../lib commit -qm Lib
git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm Lib`;

/** A run that has ended and left its work tree, with files of set-up, carrying and the gate in it. */
async function ended(agent = "", before = "") {
  const repo = project(FILES);
  repo.sh(`echo A=1 > .env\n${before}`);
  const run = await repo.run(`${WHERE}; ${tiny.miss}; sh check.sh; ${agent}`, ARGS);
  expect(run.outcome).toBe("max-turns");
  const tree = repo.trace("tree").trim();
  const keptPaths = async () => (await repo.json(["clean"])).kept[0]?.workTrees?.[0].paths;
  return { repo, run, tree, keptPaths };
}

describe.concurrent("clean keeps a work tree, and names what only it holds", () => {
  test("a file beside the tree, which only an agent with no sandbox can write", async () => {
    const { keptPaths } = await ended("echo a > ../notes", "echo 'sandbox: off' > donewhen.yaml");
    expect(await keptPaths()).toEqual(["../notes"]);
  });

  test.each([
    ["a stash", "echo a > a; git add a; git stash -q -- a", "refs/stash", "a"],
    ["another branch", "git switch -qc idea; git commit -q --allow-empty -m Idea; git switch -q -", "refs/heads/idea"],
    ["an abandoned commit", "echo a > a; git add a; git commit -qm A; git reset -q HEAD~; rm a", "a"],
    ["a tag", "git tag -a v1 -m Words", "refs/tags/v1"],
    ["a file that was committed and removed", "echo a > a; git add a; git commit -qm A; git rm -q a", "a"],
    ["a file that was only staged", "echo a > a; git add a; rm a", "a"],
    ["an ignored file", "echo a > notes.local", "notes.local"],
    ["an edit of a carried file", "echo B=2 >> .env", ".env"],
    ["a nested repository", "git init -q in; echo a > in/a; git -C in add a; git -C in commit -qm A", "in/.git"],
  ])("the agent's: %s", async (_, script, ...paths) => {
    const { tree, keptPaths } = await ended(script);
    expect([await keptPaths(), existsSync(tree)]).toEqual([paths, true]);
  });

  test.each([
    [
      "a commit that was left behind",
      "echo mine > answer.txt; git commit -qam Mine; git reset -q --hard HEAD~; echo 'guess 1' > answer.txt",
      "answer.txt",
    ],
    ["a staged version", "echo mine > answer.txt; git add answer.txt; echo 'guess 1' > answer.txt", "answer.txt"],
    ["a file in the gate's folder", "echo mine > out/notes", "out/notes"],
    ["a file, where our excludes are gone", "echo mine > mine; rm ../../excludes", "mine"],
  ])("the user's: %s", async (_, script, path) => {
    const { repo, tree, keptPaths } = await ended();
    repo.sh(script, tree);
    expect(await keptPaths()).toEqual([path]);
  });

  test.each([
    ["nothing", "true", undefined],
    ["an edit", "echo 2 > lib/f", ["lib/f"]],
    ["a new file", "echo 2 > lib/g", ["lib/g"]],
    ["a stash", "echo 2 > lib/f; git -C lib stash -q", ["lib/.git"]],
  ])("in a submodule: %s", async (_, script, paths) => {
    const { repo, tree, keptPaths } = await ended("", SUBMODULE);
    repo.sh(script, tree);
    expect(await keptPaths()).toEqual(paths);
  });

  test.each(["git branch -D $B", "git branch -f $B main"])("the run's own commit, after %s", async (script) => {
    const { repo, run, tree, keptPaths } = await ended();
    repo.sh(`B=${run.branch}; ${script}`);
    expect([await keptPaths(), existsSync(tree)]).toEqual([[], true]);
  });
});

describe.concurrent("clean, and branches", () => {
  test("only a branch of the user's makes a run merged", async () => {
    const repo = project(tiny.files);
    const { branch, logs } = await repo.run(tiny.fix, tiny.args);
    for (const look of [
      `git checkout -q --detach ${branch}`,
      `git checkout -q ${branch}`,
      "git checkout -qb donewhen/next",
    ]) {
      repo.sh(look);
      expect(await repo.json(["clean"])).toMatchObject({ removed: [], kept: [{ branch, reason: "unmerged" }] });
    }
    repo.sh(`git checkout -q main; git merge -q ${branch}; git checkout -q --detach HEAD~`);
    expect(await repo.json(["clean"])).toMatchObject({ removed: [{ branch, folders: [logs] }], kept: [] });
  });

  test("a merged run goes whole, though its agent committed drafts and git has pruned a branch since", async () => {
    const drafts = "echo one > answer.txt; git commit -qam One; echo two > answer.txt; git add .; echo 3 > answer.txt";
    const old = "git switch -qc old; git commit -q --allow-empty -m Old; git switch -q main";
    const { repo, run } = await ended(drafts, old);
    repo.sh(
      `git merge -q ${run.branch}; git branch -D old; git reflog expire --expire=now --all; git gc -q --prune=now`,
    );
    expect(await repo.json(["clean"])).toMatchObject({ removed: [{ branch: run.branch }], kept: [] });
    expect(existsSync(join(repo.state, "work"))).toBe(false);
  });
});

describe.concurrent("nothing else removes unkept work either", () => {
  test("accept", async () => {
    const repo = project(tiny.files);
    const { runId, outcome } = await repo.run(`${WHERE}; ${tiny.fix}`, [...tiny.args, "--refactor"]);
    const tree = repo.trace("tree").trim();
    repo.sh("echo mine > mine", tree);
    const accepted = await repo.json(["accept", runId]);
    expect([outcome, accepted.outcome, repo.sh("cat mine", tree)]).toEqual(["needs-review", "proven", "mine"]);
    expect(accepted.stderr).toContain(tree);
  });

  test("the end of a proven run", async () => {
    const repo = project(FILES);
    const { outcome, stderr } = await repo.run(`${WHERE}; ${tiny.fix}; echo a > a.local`, tiny.args);
    expect([outcome, repo.sh("cat a.local", repo.trace("tree").trim())]).toEqual(["proven", "a"]);
    expect(stderr).toContain("a.local");
  });

  test("the next task of a plan", async () => {
    const repo = project({ ...planFiles([fileTask(1, "a"), fileTask(2, "b")]), ".gitignore": "*.local\n" });
    const { outcome } = await repo.run(`${doesTheTask()}; [ $name = b ] || echo idea > a.local`, ["plan.md"]);
    const { workTrees } = (await repo.json(["clean"])).kept[0];
    expect([outcome, workTrees.map(({ folder }) => repo.sh("cat a.local", folder))]).toEqual(["proven", ["idea"]]);
  });

  test("but a plan that left none leaves no folder", async () => {
    const repo = project(planFiles([fileTask(1, "a"), fileTask(2, "b")]));
    const { outcome } = await repo.run(`${doesTheTask()}; git add -A; git commit -qm Work`, ["plan.md"]);
    expect([outcome, existsSync(join(repo.state, "work"))]).toEqual(["proven", false]);
  });

  test("resume, where our excludes are gone", async () => {
    const repo = project(tiny.files);
    await repo.run(`${WHERE}; [ $TURN = 1 ] || ${tiny.fix}`, [...tiny.args, "--max-turns", "1"]);
    repo.sh("echo mine > mine; rm ../../excludes", repo.trace("tree").trim());
    const { branch } = await repo.json(["resume", "--max-turns", "2"]);
    expect(repo.sh(`git show ${branch}:mine`)).toBe("mine");
  });
});
