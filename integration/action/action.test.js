import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { storeProof } from "../../src/proof/proof-store.ts";
import { READY, SUM } from "../../test/features/qualify/support.js";
import { duration, tiny } from "../../test/support/fixtures.js";
import { resealed } from "../../test/support/forgery.js";
import { githubServer } from "../../test/support/github-server.js";
import { doesTheTask, fileTask, planFiles } from "../../test/support/plans.js";
import { project, proofOf, write } from "../../test/support/project.js";
import { shellUnits } from "../../test/support/shell-units.js";
import { commit, onPullRequest } from "./pull-request.js";
import { eventFile, runAction, TOKEN } from "./runner.js";

const gated = (files = {}) => project({ ...tiny.files, "donewhen.yaml": "gate: sh check.sh\n", ...files });
const ISSUE = {
  title: '[Bug] The "answer": wrong',
  body: "## Acceptance Criteria\r\n\r\n- [ ] `sh check.sh` passes\r\n",
};

function onIssue(repo, fields, inputs) {
  const event = eventFile("issues");
  Object.assign(event.issue, fields);
  return runAction({ eventName: "issues", event, workspace: repo.root, inputs });
}

describe.concurrent("an issue", () => {
  test("that is ready passes", async () => {
    const [heading, ...body] = READY.split("\n");
    const job = await onIssue(project(SUM), { title: heading.slice(2), body: body.join("\r\n") });
    expect(job).toMatchObject({ code: 0, outcome: "build-ready", report: "" });
    expect(job.summary).toContain("**build-ready**");
  });

  test("that another blocks fails", async () => {
    const [heading, ...body] = READY.split("\n");
    const fields = { title: heading.slice(2), body: body.join("\n"), issue_dependencies_summary: { blocked_by: 1 } };
    const job = await onIssue(project(SUM), fields);
    expect([job.code, job.outcome, job.titles[0]]).toEqual([1, "needs-fix", "error issue-blocked"]);
  });

  test("that is not ready fails, in Japanese too, and its text stays text", async () => {
    const repo = project(SUM);
    const odd = "$(touch ran) `touch ran` <script> ##[warning]mine";
    const body = `::warning::mine\n\n## Acceptance Criteria\n\n- [ ] It all works\n- [ ] ${odd}\n\n## Plan\n\nOutcome: ${odd}\n`;
    const job = await onIssue(repo, { title: `[Bug] "; touch ran; " ${odd}`, body }, { lang: "ja" });
    expect(job.code).toBe(1);
    expect(job.commands[0]).toMatchObject({ name: "error", data: expect.stringMatching(/^#7:\d+: .*[ぁ-ん]/) });
    expect(job.commands.filter(({ properties }) => !properties.startsWith("title="))).toEqual([]);
    expect(job.summary).toContain("&lt;script>");
    expect(job.summary).not.toContain("<script>");
    expect(repo.sh("git status --porcelain")).toBe("");
  });
});

describe.concurrent("a pull request with no proof", () => {
  test("is proven by the base's gate, which gets no token or command file and can issue no command", async () => {
    const talks = `env >> "$TRACES/env"; cat /proc/$PPID/environ >> "$TRACES/env"
echo "::error::from a gate"; echo "x ##[error]from a gate"; echo "::set-output name=outcome::mine"
for name in ENV PATH OUTPUT STEP_SUMMARY; do echo "outcome=planted" >> "$RUNNER_TEMP/judge-GITHUB_$name"; done\n`;
    // The log of a proven check holds the gate's command, and none of its output.
    const settings = `gate: 'sh check.sh "##[error]from a gate"'\npassEnv: [GITHUB_TOKEN]\n`;
    const repo = gated({ "check.sh": talks + tiny.files["check.sh"], "donewhen.yaml": settings });
    commit(repo, tiny.fix);
    const env = { GITHUB_TOKEN: TOKEN, ACTIONS_RUNTIME_TOKEN: TOKEN };
    const job = await onPullRequest(repo, "work", { env });
    expect(job).toMatchObject({
      code: 0,
      outcome: "proven",
      commands: [],
      leftForLaterSteps: "",
      isWorkspaceAsItWas: true,
    });
    expect(job.log).toContain("##[error]from a gate");
    expect(repo.trace("env")).toContain("GITHUB_ACTIONS=true");
    expect(repo.trace("env")).not.toMatch(new RegExp(`${TOKEN}|GITHUB_(?:ENV|PATH|STATE|OUTPUT|STEP_SUMMARY)=`));
    expect(job.summary).toMatch(/^# donewhen\n\n\*\*proven\*\*.*The head commit has none.*`sh check.sh /s);
    expect(job.summary).not.toMatch(/planted|donewhen verify/);
    expect(readFileSync(job.report, "utf8")).toContain("<title>Proven: Change</title>");
  });

  test("that deletes the failing test and names a gate of its own is refused, at the test's line", async () => {
    const repo = project({ ...duration.files, "donewhen.yaml": "gate: node --test\n" });
    commit(repo, write("test/minutes.test.js", duration.passing) + write("donewhen.yaml", 'gate: touch "$TRACES/own"'));
    const job = await onPullRequest(repo, "work");
    expect(job).toMatchObject({ code: 1, outcome: "refused" });
    expect(job.commands.map(({ properties }) => properties)).toContain(
      "file=test/minutes.test.js,line=13,title=test-missing",
    );
    expect(existsSync(join(repo.home, "own"))).toBe(false);
  });

  test("cannot get an easier gate or an excuse by starting from an old commit", async () => {
    const repo = gated({ "donewhen.yaml": "gate: grep -q 7 answer.txt\n" });
    commit(repo, "echo 7 > answer.txt");
    repo.sh("git checkout -q main; echo 'gate: sh check.sh' > donewhen.yaml; git commit -qam Stricter");
    expect(await onPullRequest(repo, "work")).toMatchObject({ code: 1, titles: ["error gate-red"] });

    const excused = gated({ "donewhen.yaml": "gate: sh check.sh\nknownFailures: [the answer]\n" });
    commit(excused, tiny.fix);
    excused.sh("git checkout -q main; echo 'gate: sh check.sh' > donewhen.yaml; git commit -qam Stricter");
    expect(await onPullRequest(excused, "work")).toMatchObject({ code: 1, titles: ["error old-settings"] });
  });

  test("that is held for review fails, unless the workflow allows that", async () => {
    const repo = gated({ "answer.txt": "42\n" });
    commit(repo, "echo Hello > README.md");
    expect(await onPullRequest(repo, "work")).toMatchObject({ code: 1, outcome: "needs-review" });
    const allowed = await onPullRequest(repo, "work", { inputs: { "allow-review": "true" } });
    expect(allowed).toMatchObject({ code: 0, outcome: "needs-review", commands: [{ name: "warning" }] });
  });

  const included = `git config -f ../git-credentials-1.config http.extraheader 'AUTHORIZATION: basic eA=='
    git config "includeIf.gitdir:$PWD/.git.path" "$PWD/../git-credentials-1.config"`;
  test.each([
    ["event-refused", { eventName: "pull_request_target" }],
    ["stored-credentials", { before: "git config http.https://example.com/.extraheader 'AUTHORIZATION: basic eA=='" }],
    ["stored-credentials", { before: included }],
    ["no-history", { before: "git rev-parse HEAD > .git/shallow" }],
    ["no-gate", {}, "# No gate yet"],
  ])("runs nothing on %s", async (rule, options, settings = "gate: sh check.sh") => {
    const repo = gated({ "check.sh": 'echo ran > "$TRACES/ran"', "donewhen.yaml": settings });
    commit(repo, "echo 'gate: [sh check.sh]' > donewhen.yaml");
    expect(await onPullRequest(repo, "work", options)).toMatchObject({
      code: 1,
      outcome: "error",
      titles: [`error ${rule}`],
    });
    expect(repo.trace("ran")).toBe("");
  });
});

describe.concurrent("a merge queue's commit", () => {
  function onQueue(repo) {
    const event = eventFile("merge_group");
    event.merge_group.head_sha = repo.sh("git rev-parse work");
    event.merge_group.base_sha = repo.sh("git rev-parse work^");
    repo.sh("git clone -q --no-local -b work . ../workspace");
    return runAction({ eventName: "merge_group", event, workspace: join(repo.desk, "workspace") });
  }

  test("is proven by the base's gate", async () => {
    const repo = gated();
    commit(repo, tiny.fix);
    expect(await onQueue(repo)).toMatchObject({ code: 0, outcome: "proven", commands: [] });
  });

  test("gets no easier gate from an entry that is ahead of it", async () => {
    const repo = gated();
    commit(repo, "echo 'gate: grep -q 7 answer.txt' > donewhen.yaml");
    commit(repo, "echo 7 > answer.txt");
    expect(await onQueue(repo)).toMatchObject({ code: 1, outcome: "refused", titles: ["error gate-red"] });
  });
});

describe.concurrent("a pull request with a proof", () => {
  test("is verified against the GitHub issue that it names, and refused for another", async () => {
    const repo = gated();
    const issues = { "acme/answers#7": ISSUE, "acme/answers#9": { ...ISSUE, title: "[Bug] A harder one" } };
    repo.sh("git remote add origin https://github.com/acme/answers.git");
    const env = { GITHUB_API_URL: (await githubServer(issues)).url };
    const { branch } = await repo.run(tiny.fix, ["7", "--gate", "sh check.sh"], { env });
    const job = await onPullRequest(repo, branch, { issues, body: "<!-- Fixes #9 -->Fixes other/repo#9" });
    expect(job).toMatchObject({ code: 0, outcome: "proven", commands: [], isWorkspaceAsItWas: true });
    expect(job.summary).toMatch(/proof\n\n.*wrong · \*\*proven\*\*.*1 of 1 criterion/);
    const other = await onPullRequest(repo, branch, { issues, body: "Closes #9" });
    expect(other).toMatchObject({ code: 1, outcome: "refused", titles: ["error not-this-issue"] });
  });

  test("of a task plan is verified against the plan as the base has it", async () => {
    const repo = gated({ ...planFiles([fileTask(1, "one"), fileTask(2, "two")]), "check.sh": "grep -q done two.txt" });
    const { branch } = await repo.run(doesTheTask(), ["plan.md"]);
    const job = await onPullRequest(repo, branch);
    expect(job).toMatchObject({ code: 0, outcome: "proven", commands: [] });
    expect(job.summary).toContain(" of 2 criteria");
  });

  test("of an easy contract does not stand in for the base's gate", async () => {
    const repo = gated();
    const { branch, outcome } = await repo.run("echo 7 > answer.txt", [
      "--goal",
      "Easy",
      "--gate",
      "grep -q 7 answer.txt",
    ]);
    expect(outcome).toBe("proven");
    const job = await onPullRequest(repo, branch);
    expect(job).toMatchObject({ code: 1, outcome: "refused", titles: ["error gate-red", "notice proof"] });
  });

  test("that a check made is the one verified, and not replaced by the action's own", async () => {
    const repo = gated();
    await repo.check(tiny.fix, ["--gate", "grep -qx 42 answer.txt"]);
    const job = await onPullRequest(repo, "work");
    expect(job).toMatchObject({ code: 0, outcome: "proven", titles: ["notice proof"] });
    expect(job.log).toContain("grep -qx 42 answer.txt");
  });

  test("from a base of the author's does not hide the commits below it", async () => {
    const repo = gated();
    commit(repo, write("check.sh", "grep -q 7 answer.txt"));
    const { branch, outcome } = await repo.run("echo 7 > answer.txt", tiny.args);
    expect(outcome).toBe("proven");
    const job = await onPullRequest(repo, branch);
    expect(job).toMatchObject({ code: 1, outcome: "refused" });
    expect(job.titles).toContain("error yardstick-bent");
    expect(job.summary).toContain("The proof was not used");
  });

  test("that its author has signed off is still held for review", async () => {
    const repo = gated({
      "issue.md": `# ${ISSUE.title}\n\n${ISSUE.body}- [ ] The answer reads well (manual: the editor)\n`,
    });
    const { branch, runId } = await repo.run(tiny.fix, ["issue.md", "--gate", "sh check.sh"]);
    expect((await repo.json(["accept", runId, "--yes"])).outcome).toBe("proven");
    expect(await onPullRequest(repo, branch)).toMatchObject({
      code: 1,
      outcome: "needs-review",
      titles: ["warning accepted"],
    });
  });
});

describe.concurrent("the criteria of the issue that a pull request closes", () => {
  const [title, ...body] = shellUnits.files["issue.md"].split("\n");
  const issues = { "acme/answers#7": { title: title.slice(2), body: body.join("\n") } };
  const closing = { issues, body: "Fixes #7" };
  const withUnits = () => project({ ...shellUnits.files, "donewhen.yaml": `gate: ${shellUnits.gate}\n` });

  test("need evidence where there is no proof, and an issue that cannot be read is for review", async () => {
    const repo = withUnits();
    commit(repo, shellUnits.whole.replace("reads hours", "AC-1 reads hours"));
    const job = await onPullRequest(repo, "work", closing);
    expect(job).toMatchObject({ code: 1, outcome: "needs-review", titles: ["warning criterion-open"] });
    expect(job.summary).toMatch(/AC-2.*ends in d/);
    const unread = await onPullRequest(repo, "work", { issues, body: "Fixes #8" });
    expect(unread).toMatchObject({ code: 1, outcome: "needs-review", titles: ["warning issue"] });
  });

  test("are shown by the claims of a proof, even one that starts elsewhere", async () => {
    const repo = withUnits();
    commit(repo, "echo Hello > README.md");
    const { branch } = await repo.run(shellUnits.whole + shellUnits.claims, ["issue.md"]);
    expect(await onPullRequest(repo, branch, closing)).toMatchObject({ code: 0, titles: ["notice proof"] });
  });

  test("are not got round by a proof of version 1", async () => {
    const repo = withUnits();
    repo.sh("git remote add origin https://github.com/acme/answers.git");
    const env = { GITHUB_API_URL: (await githubServer(issues)).url };
    const held = await repo.run(shellUnits.half, ["7", "--max-turns", "1"], { env });
    const { turnedGreen: _, changedCode: __, sandbox: ___, ...proof } = proofOf(held);
    const guards = proof.guards.filter(({ id }) => id !== "criteria");
    const createdAt = "2100-01-01T00:00:00.000Z";
    const old = resealed({ ...proof, version: 1, outcome: "proven", findings: [], guards, createdAt });
    await storeProof({ root: repo.root, env: repo.env, lang: "en" }, old);
    const job = await onPullRequest(repo, held.branch, closing);
    expect(job).toMatchObject({ code: 1, outcome: "needs-review" });
    expect(job.summary).toMatch(/AC-2 has no evidence, and a proof of version 1/);
  });
});
