import { expect, test } from "vitest";
import { findBase } from "../../../../src/features/run/check/base.ts";
import { openRepository } from "../../../../src/system/git/repository.ts";
import { project } from "../../../support/project.js";

const TOOLS = `commit() { git commit -q --allow-empty -m "$1"; }
theirs() { git -c user.email=other@example.com commit -q --allow-empty -m "$1"; }
remote() { git config "remote.$1.url" "https://example.com/$1.git"; git update-ref "refs/remotes/$1/$2" HEAD; }
default() { remote "$1" "$2"; git symbolic-ref "refs/remotes/$1/HEAD" "refs/remotes/$1/$2"; }
branch() { git switch -qc "$1"; commit Work; }
`;

async function baseAfter(script) {
  const repo = project({ "a.txt": "" });
  repo.sh(TOOLS + script);
  const repository = await openRepository(repo.root, repo.env, "en");
  const { commit, from } = await findBase(undefined, [repo.sh("git rev-parse HEAD")], repository);
  return [repo.sh(`git log -1 --format=%s ${commit}`), from];
}

test.each([
  ["a branch, with no remote", "branch work", "Start", "main"],
  [
    "a branch that main has since moved past",
    "branch work; git switch -q main; commit Later; git switch -q work",
    "Start",
    "main",
  ],
  ["main, with no remote", "commit Last", "Last", "main"],
  ["main, with commits that are not pushed", "default origin main; commit Work", "Start", "origin/main"],
  ["a branch that is pushed", "default origin main; branch work; remote origin work", "Start", "origin/main"],
  [
    "a branch from commits of main that are not pushed",
    "default origin main; commit Local; branch work",
    "Local",
    "main",
  ],
  [
    "a branch from the remote, past a stale main",
    "git switch -qc work; commit New; default origin main; commit Work",
    "New",
    "origin/main",
  ],
  ["a remote with no HEAD", "git branch -m master; remote origin master; commit Work", "Start", "origin/master"],
  [
    "a default branch of another name",
    "remote origin main; git switch -qc next; commit Next; default origin next; branch work",
    "Next",
    "origin/next",
  ],
  [
    "a branch in a fork that is behind",
    "default origin main; git switch -qc work; theirs New; remote upstream main; commit Work",
    "New",
    "upstream/main",
  ],
  [
    "a branch in a fork whose upstream was not fetched",
    "remote upstream main; theirs New; default origin main; branch work",
    "New",
    "origin/main",
  ],
  [
    "a fork's main, with the work pushed to it",
    "remote upstream main; commit Work; default origin main",
    "Start",
    "upstream/main",
  ],
  [
    "a fork's main, which was synced",
    "remote upstream main; theirs New; default origin main; commit Work",
    "New",
    "origin/main",
  ],
  [
    "a branch that was also pushed to deploy",
    "default origin main; branch work; remote deploy main; commit More",
    "Start",
    "origin/main",
  ],
  ["a remote of another name", "default github main; commit Work", "Start", "github/main"],
  ["a detached HEAD", "git switch -q --detach; commit Work", "Start", "main"],
  ["the only branch, of no usual name", "git branch -m dev; commit Last", "Last", "dev"],
  ["a branch off a first branch of no usual name", "git branch -m dev; branch work", "Start", "dev"],
  [
    "a clone of a checkout that was on the work's branch",
    'remote origin main; branch work; default origin work; git config remote.origin.url "$PWD"',
    "Start",
    "origin/main",
  ],
])("the base of %s", async (_, script, subject, from) => {
  expect(await baseAfter(script)).toEqual([subject, from]);
});

test.each([
  ["no-base", "git switch -q --detach; git branch -qD main"],
  ["no-merge-base", "git switch -q --orphan work; commit Work"],
])("%s is an error that says what to do", async (code, script) => {
  await expect(baseAfter(script)).rejects.toMatchObject({
    code,
    problem: { fix: expect.stringMatching(/--base|fetch/) },
  });
});
