import { expect, test } from "vitest";
import { backlogCheck } from "../../../src/features/backlog/check.ts";
import { renderBacklog } from "../../../src/features/backlog/show-check.ts";
import { refusal } from "../../support/github-server.js";
import { writeFiles } from "../../support/scratch.js";
import { backlog, bodyOf, criteriaOf, issueOf, onGithub } from "./support.js";

const check = (repo, options) => backlogCheck(options, { cwd: repo.root, env: repo.env, lang: "en" });
const verdicts = ({ issues }) => issues.map(({ ref, verdict }) => `${ref} ${verdict}`);
const vague = (name) => issueOf(name).replace("contains `done`", "loads quickly");

const repo = backlog(
  { a: {} },
  {
    "issues/10.md": vague("b"),
    "issues/9.MD": `\ufeff${vague("c").replaceAll("\n", "\r\n")}`,
    "issues/broken.md": "---\nlabels: [oops\n---\n# T\n",
    "issues/later/d.md": issueOf("d", { body: "Some day.\n" }),
    "issues/README.md": "# Our issues\n",
    "issues/.drafts/e.md": issueOf("e"),
    "issues/notes.txt": "",
  },
);

test("a folder gives each issue once, in natural order, past one that cannot be read", async () => {
  const result = await check(repo, { issues: ["issues", "./issues/a.md", "gone.md"] });
  expect(verdicts(result)).toEqual([
    "issues/9.MD needs-fix",
    "issues/10.md needs-fix",
    "issues/a.md build-ready",
    "issues/broken.md unreadable",
    "issues/later/d.md needs-plan",
    "gone.md unreadable",
  ]);
  expect(result.issues[3].error.code).toBe("bad-front-matter");
  expect(result.commonBlockers.map(({ rule, issues }) => `${rule} ${issues}`)).toEqual([
    "ac-unverifiable 2",
    "ac-missing 1",
  ]);
  expect(renderBacklog(result, { lang: "en", paint: (_, text) => text })).toMatch(/lack a Plan.*--gate.*--plan[^\n]*$/);
});

test("long, short, empty and binary files keep their order from one batch to the next", async () => {
  const long = (lines) => `${issueOf("a")}\n## Notes\n\n${"A line of notes.\n".repeat(lines)}`;
  writeFiles(repo.root, {
    "sizes/1.md": long(4000),
    "sizes/2.md": "",
    "sizes/3.md": "\0\0\0",
    "sizes/4.md": long(16_000).replace("contains `done`", "loads quickly"),
    "sizes/5.md": issueOf("a"),
  });
  expect(verdicts(await check(repo, { issues: ["sizes"] }))).toEqual([
    "sizes/1.md build-ready",
    "sizes/2.md needs-plan",
    "sizes/3.md unreadable",
    "sizes/4.md needs-fix",
    "sizes/5.md build-ready",
  ]);
});

test("the table is by verdict, and the exit code says whether all are ready", async () => {
  const { code, stdout } = await repo.text(["backlog", "check", "issues"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^build-ready \(1\).*needs-fix \(2\).*unreadable \(1\).*2 issues +ac-unverifiable.*1 of 5/s);
  expect((await repo.json(["backlog", "check", "issues/a.md"])).code).toBe(0);
  await expect(check(repo, {})).rejects.toMatchObject({ code: "usage" });
  await expect(check(repo, { issues: ["isues"] })).rejects.toMatchObject({ code: "file-not-found" });
});

test("a label gives its open issues from every page, and no pull request", async () => {
  const label = "good first & 準備OK";
  const open = (fields) => ({ title: "[Feature] Finish a", body: bodyOf("a"), labels: [label], ...fields });
  const issues = {
    "acme/shop#1": open({ pull_request: {} }),
    "acme/shop#2": open({ pull_request: {} }),
    "acme/shop#3": open(),
    "acme/shop#4": open({ labels: ["other"] }),
    "acme/shop#5": open({ title: 5 }),
    "acme/shop#6": open({ state: "closed" }),
    "acme/shop#7": open({ body: criteriaOf("a") }),
  };
  let isLimited = false;
  const intercept = ({ path }) =>
    isLimited && path.includes("after=")
      ? refusal(403, "API rate limit exceeded", { "retry-after": "120" })
      : undefined;
  const github = await onGithub(repo, issues, { pageSize: 2, intercept });
  expect(verdicts(await check(repo, { label: [label] }))).toEqual(["#3 build-ready", "#5 unreadable", "#7 needs-plan"]);
  expect(github.requests.map(({ method }) => method)).toEqual(["GET", "GET", "GET"]);
  expect((await repo.json(["backlog", "check", "5", "7"])).code).toBe(4);
  isLimited = true;
  await expect(check(repo, { label: [label] })).rejects.toMatchObject({ code: "github-rate-limit" });
});

test("a file that a Plan calls new is looked for", async () => {
  writeFiles(repo.root, { "new.md": issueOf("a").replace("- files: `a.txt`", "- files: `a.txt` (new)") });
  expect((await check(repo, { issues: ["new.md"] })).commonBlockers[0].rule).toBe("new-file-exists");
});
