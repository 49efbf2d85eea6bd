import { describe, expect, test } from "vitest";
import { withoutCredentials } from "../../../src/system/git/submodules.ts";
import { tiny } from "../../support/fixtures.js";
import { doesTheTask, fileTask, planFiles } from "../../support/plans.js";
import { project } from "../../support/project.js";

const ADD = "git -c protocol.file.allow=always submodule add -q";
const library = (name, more = ":") =>
  `git init -q "$HOME/${name}"; (cd "$HOME/${name}"; echo 42 > wanted.txt; ${more}; git add -A; git commit -qm ${name})`;
const ISSUE = "# [Bug] Wrong\n\n## Acceptance Criteria\n\n- [ ] `sh check.sh` exits 0\n";

/** Each fetch leaves its arguments in the trace `git.log`. */
function withLibrary(files, inLibrary) {
  const repo = project(files);
  repo.sh(`${library("other")}; ${library("lib", inLibrary)}; ${ADD} "$HOME/lib" lib; git commit -qm Submodule`);
  repo.env.GIT_TRACE = `${repo.home}/git.log`;
  return { ...repo, fetchesFrom: (name) => new RegExp(`upload-pack.*/${name}\\b`).test(repo.trace("git.log")) };
}

test.each([
  ["https://me:secret@example.com/lib.git", "https://example.com/lib.git"],
  ["https://secret@example.com/lib.git?token=secret", "https://example.com/lib.git"],
  ["ssh://git:p@ss@example.com/a@b.git", "ssh://example.com/a@b.git"],
  ["git@example.com:acme/lib.git", "git@example.com:acme/lib.git"],
])("%s is shown as %s", (url, shown) => {
  expect(withoutCredentials(url)).toBe(shown);
});

describe.concurrent("a submodule's address", () => {
  test("is shown at every yes, without its credentials", async () => {
    const repo = withLibrary({ ...tiny.files, "issues/1.md": ISSUE, "donewhen.yaml": "gate: sh check.sh\n" });
    repo.sh("git config -f .gitmodules submodule.lib.url ../lib.git; git commit -qam Relative");
    repo.sh("git remote add origin https://me:hunter2hunter2@127.0.0.1:1/acme/shop.git");
    const { commit } = await repo.check(tiny.fix, []);
    const commands = [
      ["run", "issues/1.md", "--agent-cmd", "true"],
      ["backlog", "run", "issues", "--agent-cmd", "true"],
      ["arm", "issues/1.md"],
      ["check", "--base", "main"],
      ["verify", commit],
    ];
    for (const args of commands)
      expect((await repo.json(args)).question.text).toMatch(
        /Submodules +https:\/\/127\.0\.0\.1:1\/acme\/lib\.git +\(lib\)/,
      );
  });

  test("that the work adds is not fetched from, and one that it changes is fetched from as it was", async () => {
    const repo = withLibrary(tiny.files);
    repo.sh(`git checkout -qb work; ${tiny.fix}; ${ADD} "$HOME/other" other
      git config -f .gitmodules submodule.lib.url "$HOME/other"; git commit -qam Work
      git clone -q . ../clone; : > "$HOME/git.log"`);
    const args = ["check", "--base", "origin/main", "--gate", "sh check.sh", "--yes"];
    const { violations } = await repo.json(args, { cwd: "../clone" });
    expect(violations).toMatchObject([{ rule: "submodule", file: "other" }]);
    expect([repo.fetchesFrom("lib"), repo.fetchesFrom("other")]).toEqual([true, false]);
  });

  test("that is nested is fetched from only if it could be shown", async () => {
    const repo = withLibrary(tiny.files, `${ADD} "$HOME/other" inner`);
    repo.sh('git clone -q . ../clone; : > "$HOME/git.log"');
    const unseen = await repo.run(tiny.fix, tiny.args, { cwd: "../clone" });
    expect([unseen.outcome, repo.fetchesFrom("other")]).toEqual(["broken-gate", false]);
    const seen = await repo.run("cp lib/inner/wanted.txt answer.txt", tiny.args);
    expect([seen.outcome, seen.stderr]).toEqual(["proven", expect.stringContaining("/other  (lib/inner)")]);
  });

  test("that an earlier task of a plan has changed is not fetched from", async () => {
    const tasks = [fileTask(1, "one", { files: ["one.txt", ".gitmodules"] }), fileTask(2, "two")];
    const repo = withLibrary(planFiles(tasks));
    repo.sh('git clone -q . ../clone; : > "$HOME/git.log"');
    const script = `${doesTheTask()}; git config -f .gitmodules submodule.lib.url "$HOME/other"`;
    const { outcome } = await repo.run(script, ["plan.md"], { cwd: "../clone" });
    expect([outcome, repo.fetchesFrom("other")]).toEqual(["proven", false]);
  });
});

test("a submodule that could not be filled is filled by the next check, once the user has it", async () => {
  const repo = withLibrary(tiny.files);
  repo.sh(`git checkout -qb work; ${tiny.fix}; git commit -qam Work
    git clone -q . ../clone; mv "$HOME/lib" "$HOME/moved"`);
  const check = () =>
    repo.json(["check", "--base", "origin/main", "--gate", "sh check.sh", "--yes"], { cwd: "../clone" });
  expect((await check()).outcome).toBe("broken-gate");
  repo.sh(`cd ../clone; git config submodule.lib.url "$HOME/moved"
    git -c protocol.file.allow=always submodule update -q --init`);
  expect((await check()).outcome).toBe("proven");
});
