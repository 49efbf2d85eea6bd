import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { changesInCheckout } from "../../src/engine/work-tree/user-checkout.ts";
import { createBranch } from "../../src/system/git/branches.ts";
import { git, tryGit } from "../../src/system/git/git.ts";
import { headOf, openRepository, remoteUrls } from "../../src/system/git/repository.ts";
import { listTree } from "../../src/system/git/trees.ts";
import { tiny } from "../support/fixtures.js";
import { isRunning, project, until } from "../support/project.js";
import { scratch } from "../support/scratch.js";

const open = (repo, env = {}) => openRepository(repo.root, { ...repo.env, ...env }, "en");

/** An environment whose `git` runs these lines first. */
function gitThat(lines) {
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  return { PATH: scratch({ git: `#!/bin/sh\n${lines}\nexec '${real}' "$@"\n` }) + delimiter + process.env.PATH };
}

describe.concurrent("git as people have it", () => {
  test("one that is too old is named", async () => {
    const old = gitThat(`case "$*" in *--version) echo git version 2.30.2; exit;;
      *--path-format*) printf '%s\\n' --path-format=absolute "$PWD" .git sha1 ''; exit;; esac`);
    await expect(open(project(tiny.files), old)).rejects.toMatchObject({
      code: "no-git",
      problem: { message: expect.stringContaining("2.30.2"), fix: expect.stringContaining("2.31") },
    });
  });

  test("another user's repository gets the command that trusts it", async () => {
    const repo = project(tiny.files);
    const foreign = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", GIT_CONFIG_NOSYSTEM: "1" };
    const { problem } = await open(repo, foreign).catch((error) => error);
    repo.sh(problem.fix.split("run: ")[1]);
    expect((await open(repo, foreign)).root).toBe(repo.root);
  });

  test("settings, variables and replacements change nothing that is read", async () => {
    const repo = project({ "a.md": "1\n2\n3\n" });
    repo.sh(`printf '1\\nx\\n3\\n' > a.md; touch b.txt; git add -A; git commit -qm 日付を直す; git replace HEAD HEAD~
      git config i18n.logOutputEncoding Shift_JIS
      git remote add origin https://github.com/a/first; git remote set-url --add origin https://github.com/a/mirror`);
    const here = await open(repo, { GIT_LITERAL_PATHSPECS: "1", GIT_DIFF_OPTS: "-u3" });
    expect(await git(here, ["log", "-1", "--format=%s"])).toBe("日付を直す");
    expect([...(await listTree(here, "HEAD")).keys()]).toEqual(["a.md", "b.txt"]);
    expect(await git(here, ["diff-tree", "-p", "-U0", "HEAD~", "HEAD", "--", ":(literal)a.md"])).toContain(
      "@@ -2 +2 @@",
    );
    expect((await remoteUrls(here)).get("origin")).toBe("https://github.com/a/first");
  });

  test("a time limit ends git's helper too, and is named", async () => {
    const repo = project(tiny.files);
    const stuck = ["-c", 'alias.stuck=!sleep 600 & echo $! > "$HOME/pid"; wait', "stuck"];
    const { ok, stderr } = await tryGit(await open(repo), stuck, { timeoutMs: 1000 });
    expect([ok, stderr.trim()]).toEqual([false, "It had not ended after 1 s."]);
    await until(() => !isRunning(repo.trace("pid")));
  });

  test("a branch takes the next name only where its own is taken", async () => {
    const repo = project(tiny.files, { name: "it exists" });
    repo.sh("git branch donewhen/a; git branch donewhen/a-2/below; touch .git/refs/heads/donewhen/a-3.lock");
    const here = await open(repo);
    const { commit } = await headOf(here);
    expect(await createBranch(here, "a", commit, "run")).toBe("donewhen/a-4");
    const denied = gitThat(
      `case "$*" in *update-ref*) echo "Unable to create '$PWD': Permission denied" >&2; exit 128;; esac`,
    );
    await expect(createBranch(await open(repo, denied), "b", commit, "run")).rejects.toMatchObject({
      code: "git-failed",
    });
  });

  test.each([
    ["outside a sparse checkout is work", "git sparse-checkout set near; mkdir -p far", ["far/a"]],
    ["that the user has marked to be skipped is not", "git update-index --skip-worktree far/a", []],
  ])("an edit %s", async (_, prepare, paths) => {
    const repo = project({ "near/a": "1", "far/a": "1", "far/b": "1" });
    repo.sh(`${prepare}; echo 2 > far/a`);
    expect((await changesInCheckout(await open(repo), "HEAD")).map(({ path }) => path)).toEqual(paths);
  });

  test("what git takes for binary hides no source from the guards, and data is not read as source", async () => {
    const stub = "// TODO: finish\n";
    const change = { "answer.txt": "42\n", "marked.js": stub, "nul.ts": `// \0\n${stub}`, "data.bin": `\0\n${stub}` };
    const repo = project({ ...tiny.files, ".gitattributes": "*.js -diff\n" });
    const { violations } = await repo.check(change, ["--gate", "sh check.sh"]);
    expect(violations.map(({ rule, file }) => `${rule} ${file}`)).toEqual([
      "stub-marker marked.js",
      "stub-marker nul.ts",
    ]);
  });

  test("a file that was committed before its text attribute is no work of the agent's", async () => {
    const repo = project({ ...tiny.files, "old.csv": "a\r\nb\r\n" });
    repo.sh("echo '*.csv text' > .gitattributes; git add .gitattributes; git commit -qm Attribute");
    const { outcome, branch } = await repo.run(`touch -t 203001010000 old.csv; ${tiny.fix}`, tiny.args);
    expect([outcome, repo.sh(`git diff --name-only main ${branch}`)]).toEqual(["proven", "answer.txt"]);
  });

  test("a partial clone of a SHA-256 repository is proven and verified", async () => {
    const repo = project(tiny.files, { env: { GIT_DEFAULT_HASH: "sha256" } });
    repo.sh('git config uploadpack.allowFilter true; git clone -qn --filter=blob:none "file://$PWD" ../clone');
    const result = await repo.run(tiny.fix, tiny.args, { cwd: join("..", "clone") });
    expect([result.outcome, result.commit.length]).toEqual(["proven", 64]);
    expect((await repo.json(["verify", result.commit, "--yes"], { cwd: "../clone" })).outcome).toBe("proven");
  });
});
