import { expect, test } from "vitest";
import { backlogCheck } from "../../../src/features/backlog/check.ts";
import { openWork } from "../../../src/features/qualify/source/work.ts";
import { refusal, reply } from "../../support/github-server.js";
import { backlog, bodyOf, FINISH, onGithub } from "./support.js";

const ready = (name, more) => ({ title: `Finish ${name}`, body: bodyOf(name), labels: ["go"], ...more });
const blockedBy = (count) => ({ issue_dependencies_summary: count === undefined ? undefined : { blocked_by: count } });
const blocker = (home, number, state) => ({ number, state, html_url: `https://github.com/${home}/issues/${number}` });
const BLOCKERS = [blocker("acme/shop", 8, "open"), blocker("acme/shop", 9, "closed"), blocker("acme/api", 3, "open")];
const contextIn = ({ root, env }) => ({ cwd: root, env, lang: "en" });
const shared = backlog({ a: null });

async function opened(fields, path, handler) {
  shared.sh('git remote remove origin 2>/dev/null || :; rm -rf "$HOME/remote.git"');
  const intercept = (request) => (request.path.includes(path) ? handler : undefined);
  await onGithub(shared, { "acme/shop#1": ready("a", fields) }, { intercept });
  return (await openWork("1", shared.root, contextIn(shared))).opened;
}

test.each([
  ["admin", reply(200, { permission: "admin" }), false],
  ["write", reply(200, { permission: "write", role_name: "maintain" }), false],
  ["read, as everyone has in public", reply(200, { permission: "read" }), true],
  ["refused", refusal(403, "Must have push access to view collaborator permission."), true],
  ["cut off", (response) => response.destroy(), true],
])("an author who is no known member, and whose permission is %s", async (_, handler, isOutsider) => {
  const { outsider } = await opened({ authorAssociation: "CONTRIBUTOR" }, "/collaborators/someone/permission", handler);
  expect(outsider?.author).toBe(isOutsider ? "someone" : undefined);
});

test.each([
  [2, reply(200, BLOCKERS), ["The issue is blocked by 2 open issues: #8, acme/api#3."]],
  [undefined, reply(200, BLOCKERS.slice(0, 2)), ["The issue is blocked by 1 open issue: #8."]],
  [1, refusal(403, "Resource not accessible"), ["The issue is blocked by 1 open issue."]],
  [undefined, reply(200, [BLOCKERS[1]]), []],
  [undefined, refusal(404, "Not Found"), []],
])("an issue whose own count of blockers is %s (%#)", async (count, handler, messages) => {
  const { holds } = await opened(blockedBy(count), "/dependencies/blocked_by", handler);
  expect(holds.map(({ message }) => message)).toEqual(messages);
});

test("an outage is not taken to mean that nothing blocks an issue", async () => {
  const opening = opened(blockedBy(undefined), "/dependencies/", refusal(429, "rate limit"));
  await expect(opening).rejects.toMatchObject({ code: "github-rate-limit" });
});

test("a server that has no dependencies is asked for them once", async () => {
  const repo = backlog({ a: null });
  const old = ready("a", { ...blockedBy(undefined), authorAssociation: "NONE" });
  const github = await onGithub(repo, { "acme/shop#1": old, "acme/shop#2": old, "acme/shop#3": old });
  const { issues } = await backlogCheck({ label: ["go"] }, contextIn(repo));
  expect([issues.map(({ verdict }) => verdict), github.requests.length]).toEqual([Array(3).fill("build-ready"), 2]);
});

test("a closed or blocked issue is not run, by any command, and a private member's is", async () => {
  const repo = backlog({ a: null, b: null, c: null });
  const issues = {
    "acme/shop#1": ready("a", { authorAssociation: "NONE" }),
    "acme/shop#2": ready("b", blockedBy(2)),
    "acme/shop#3": ready("c", { state: "closed" }),
  };
  const answers = { permission: { permission: "write" }, "blocked_by?per_page=100": BLOCKERS };
  const intercept = ({ path }) => answers[path.split("/").at(-1)] && reply(200, answers[path.split("/").at(-1)]);
  const github = await onGithub(repo, issues, { intercept });
  const queued = await repo.queue(FINISH, ["3", "--label", "go"]);
  expect([queued.outcomes, repo.calls()]).toEqual([["not-ready", "proven", "not-ready"], ["a"]]);
  expect(github.requests.filter(({ path }) => path.includes("blocked_by"))).toHaveLength(1);

  issues["acme/shop#1"].state = "closed";
  expect((await repo.queue(FINISH, ["1"])).outcomes).toEqual(["proven"]);
  expect(await repo.run(FINISH, ["3", "--gate", "false"])).toMatchObject({ code: 1, rules: ["issue-closed"] });
  expect(await repo.json(["arm", "2", "--yes"])).toMatchObject({ code: 1, rules: ["issue-blocked"] });
  const qualified = await repo.json(["qualify", "2"]);
  expect(qualified).toMatchObject({ code: 1, verdict: "needs-fix", blockers: [{ rule: "issue-blocked" }] });
  const checked = await backlogCheck({ issues: ["2", "3"] }, contextIn(repo));
  expect(checked.commonBlockers.map(({ rule }) => rule)).toEqual(["issue-blocked", "issue-closed"]);
});
