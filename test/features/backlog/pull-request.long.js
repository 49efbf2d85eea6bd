import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { readNote } from "../../../src/engine/store/stored-note.ts";
import { openDraftPull } from "../../../src/github/pulls.ts";
import { githubServer, refusal, reply } from "../../support/github-server.js";
import { scratch } from "../../support/scratch.js";
import { backlog, bodyOf, FINISH, onGithub } from "./support.js";

const remoteRefs = (repo) => repo.sh(`git -C "$HOME/remote.git" for-each-ref --format='%(refname)'`).split("\n");

test("labelled issues get one draft each, only with --pr, and an outsider's needs its digest", async () => {
  const repo = backlog({ a: null, b: null });
  const github = await onGithub(repo, {
    "acme/shop#1": {
      title: "Finish a",
      body: bodyOf("a").replace("says done", "says done, which fixes #9"),
      labels: ["go"],
    },
    "acme/shop#2": { title: "Finish b", body: bodyOf("b"), labels: ["go"], authorAssociation: "NONE" },
  });
  const first = await repo.queue(FINISH, ["--label", "go"]);
  expect([first.code, first.outcomes, repo.calls()]).toEqual([3, ["proven", "not-ready"], ["a"]]);
  expect([github.requests.map(({ method }) => method), remoteRefs(repo)]).toEqual([
    ["GET", "GET"],
    ["refs/heads/main"],
  ]);

  const more = ["--label", "go", "--pr", "--trust-digest", /sha256:\w+/.exec(first.issues[1].error.fix)[0]];
  const { code, issues } = await repo.queue(FINISH, more);
  expect([code, issues.map(({ pullRequest }) => pullRequest)]).toEqual([0, github.pulls.map(({ url }) => url)]);
  expect(github.pulls[0]).toMatchObject({ title: "Finish a", head: "donewhen/finish-a", base: "main", draft: true });
  expect(github.pulls[0].body).toContain(`donewhen verify ${issues[0].commit}`);
  expect(github.pulls[0].body.match(/fixes #\d/gi)).toEqual(["Fixes #1"]);
  for (const { branch, commit } of issues)
    expect(remoteRefs(repo)).toEqual(
      expect.arrayContaining([`refs/heads/${branch}`, expect.stringContaining(`refs/donewhen/proofs/${commit}-`)]),
    );

  // One was closed by a person. Of the other there is no note, as after a crash.
  github.pulls[0].state = "closed";
  repo.sh(`rm '${dirname(issues[1].proof)}/pull-request.json'`);
  expect((await repo.queue(FINISH, more)).issues).toEqual(issues);
  expect(github.requests.filter(({ method }) => method === "POST")).toHaveLength(2);
});

test("a failed push keeps the proof, and the next try leaves somebody else's branch alone", async () => {
  const repo = backlog({ a: {} });
  const github = await onGithub(repo);
  const theirs = repo.sh(`theirs=$(git commit-tree -p HEAD -m Theirs HEAD^{tree}); echo $theirs
    git push -q origin $theirs:refs/heads/donewhen/finish-a; mv "$HOME/remote.git" "$HOME/away"`);
  const failed = await repo.json(["run", "issues/a.md", "--pr", "--yes", "--agent-cmd", repo.agent(FINISH)]);
  expect(failed).toMatchObject({
    code: 4,
    outcome: "proven",
    pullRequest: null,
    pullRequestError: { code: "push-failed" },
  });
  repo.sh('mv "$HOME/away" "$HOME/remote.git"');
  const { code, stdout } = await repo.text(["resume", "--pr"]);
  expect([code, repo.calls(), github.pulls[0].head]).toEqual([
    0,
    ["a"],
    `donewhen/finish-a-${failed.commit.slice(0, 8)}`,
  ]);
  expect(stdout).toContain(github.pulls[0].url);
  expect(repo.sh('git -C "$HOME/remote.git" rev-parse donewhen/finish-a')).toBe(theirs);
});

test("commits that were never pushed stop --pr before anything is spent, and on resume too", async () => {
  const repo = backlog({ a: {} });
  const github = await onGithub(repo);
  repo.sh("git commit -q --allow-empty -m Private; git update-ref refs/remotes/backup/main HEAD");
  const args = ["run", "issues/a.md", "--yes", "--agent-cmd", repo.agent(FINISH)];
  expect([await repo.json([...args, "--pr"]), repo.calls()]).toMatchObject([
    { code: 2, error: { code: "unpushed" } },
    [],
  ]);
  await repo.json(args);
  expect((await repo.json(["resume", "--pr"])).pullRequestError.code).toBe("unpushed");
  expect(remoteRefs(repo)).toEqual(["refs/heads/main"]);
  repo.sh('git push -q "$HOME/remote.git" main');
  expect((await repo.json(["resume", "--pr"])).pullRequest).toBe(github.pulls[0].url);
});

test("a proof that was edited gets no pull request, and nothing is pushed", async () => {
  const repo = backlog({ a: {} });
  const github = await onGithub(repo);
  const [{ proof }] = (await repo.queue(FINISH)).issues;
  repo.sh(`sed -i.bak 's/"turns": 1/"turns": 0/' '${proof}'`);
  expect(await repo.json(["resume", "--pr"])).toMatchObject({ code: 4, pullRequestError: { code: "proof-edited" } });
  expect([github.pulls, remoteRefs(repo)]).toEqual([[], ["refs/heads/main"]]);
});

test("files in Git LFS are uploaded before the branch", async () => {
  const repo = backlog({ a: {} });
  await onGithub(repo);
  const script = '#!/bin/sh\n[ $1 = version ] || echo "$@" $(git ls-remote origin "donewhen/*") > "$HOME/lfs"\n';
  repo.env.PATH = scratch({ "git-lfs": script }) + delimiter + repo.env.PATH;
  repo.sh("mkdir -p .git/lfs/objects/7a");
  const { code, commit } = await repo.json(["run", "issues/a.md", "--pr", "--yes", "--agent-cmd", repo.agent(FINISH)]);
  expect([code, repo.trace("lfs")]).toEqual([0, `push -- origin ${commit}\n`]);
});

test("GitHub's refusals are explained, and one that exists already is the answer", async () => {
  let answer;
  const github = await githubServer({}, { intercept: () => answer });
  const access = { baseUrl: github.url, host: "github.com" };
  const head = {
    repository: { host: "github.com", owner: "acme", name: "shop" },
    access,
    owner: "fork",
    branch: "日本語",
    commit: "1",
  };
  const open = () => openDraftPull(head, { title: "T", body: "B", base: "main" }, { env: {}, lang: "en" });
  expect(await open()).toBe(await open());
  expect(github.pulls.map((pull) => pull.head)).toEqual(["fork:日本語"]);
  for (const [handler, pattern] of [
    [reply(422, { errors: [{ message: "Draft pull requests are not supported" }] }), /refused.*not supported/],
    [reply(422, { errors: [{ field: "base", code: "invalid" }] }), /base: invalid/],
    [refusal(403, "Resource not accessible by integration"), /did not let the token/],
    [refusal(403, "You have exceeded a secondary rate limit"), /rate limit has been reached/],
  ]) {
    answer = handler;
    await expect(open()).rejects.toThrow(pattern);
  }
});

test("notes of version 1 are read, and newer ones refused", () => {
  const read = (path) => readNote(path, z.looseObject({}), "en");
  const formats = join(import.meta.dirname, "..", "..", "formats");
  expect(read(join(formats, "pull-request-1.json")).url).toBe("https://github.com/acme/shop/pull/1001");
  expect(read(join(formats, "frozen-as-1.json")).keys).toHaveLength(1);
  const path = join(scratch({}), "note.json");
  writeFileSync(path, '{"version": 2}');
  expect(() => read(path)).toThrow(/newer donewhen/);
});
