import { describe, expect, test } from "vitest";
import { isTaskPlan } from "../../../src/features/plans/read/recognise.ts";
import { gateRun } from "../../../src/features/plans/run/run.ts";
import { gateSpecify } from "../../../src/features/plans/specify/specify.ts";
import { contextIn, shownBy } from "../../support/commands.js";
import { project } from "../../support/project.js";
import { scratch } from "../../support/scratch.js";
import { answering, fence, LIST, planOf, read, taskList } from "./support.js";

const CRITERIA = "**Acceptance Criteria:**\n- [ ] It exits 0\n\n";
const verify = (command) => `**Verify:** \`${command}\`\n\n`;
/** Nine lines, so that what is added starts on line 10. */
const FIRST = `# Plan\n\n## Task 1: Write a\n\n${CRITERIA}${verify("test -f a")}`;
const OWN = verify("test -f z");
const linesOf = (markdown, entries) => planOf(markdown, entries).unplaced.map(({ line }) => line);

describe("a part of a plan that would not be run", () => {
  test.each([
    ...["## Final Task: z", "## Task Three", "## Bonus task", "## Step 3", "# Wrap up", "## 仕上げ"].map((heading) => [
      `${heading}\n\n${OWN}`,
    ]),
    [`### Step 3\n\n${OWN}`],
    [`#### Afterwards\n\n${CRITERIA}`],
    [`## Release\n\n${CRITERIA}`],
    [`## Release\n\n${fence({ userGate: true })}`],
    ["## Release\n\n**Verify:** look at the page\n"],
    ["## Release\n\n**Goal:** Ship.\n\n**Files:** `z`\n"],
    ["## 公開\n\n**検証:** `test -f z`\n"],
    ["## Final Task: z\n\nWrite z.\n"],
    ["### Task IV\n\nWrite z.\n"],
    ["## 最終タスク：z を書く\n\nz を書く。\n"],
    ["## タスク三\n\nz を書く。\n"],
    [`**Final Task: z**\n\n${OWN}`],
    [OWN],
    ["## Verification\n\n```sh\nmake check\n```\n"],
    ["## Acceptance Criteria\n\n- [ ] z exists\n"],
  ])("is named at its line: %j", (added) => {
    expect(linesOf(FIRST + added)).toEqual([10]);
  });

  test.each([
    "## Notes\n\nVerification: done by hand last time.\n",
    "## File structure\n\n**Files:**\n- `a`\n",
    "## Task overview\n\nOne task.\n\n## Tasks\n\n## Task 1 notes\n\n## タスク一覧\n",
    "## Verification\n\nEvery task has its own.\n",
    "### Step 1: Write the test\n\nRun: `make check`\n",
    "- [ ] **Step 2: Install**\n\nVerify:\n\n```sh\nnpm ls\n```\n",
    `### Step 4\n\n${verify("test -f a")}`,
    `## Example\n\n\`\`\`\`md\n## Final Task\n${OWN}\`\`\`\`\n\n> ${OWN}`,
    `## Task 2a: z\n\n${OWN}#### Task 2b: y\n\n${OWN}`,
    `## Task 2: z\n\n### Acceptance Criteria\n\n- z exists\n\n### Verify\n\n\`test -f z\`\n`,
  ])("is not found in %j", (added) => {
    expect(linesOf(FIRST + added)).toEqual([]);
  });

  test("makes a plan of a document whose tasks all lack a number, so that it is not run as an issue", () => {
    const markdown = `# Plan\n\n## Task One\n\n${OWN}`;
    expect([markdown, `# Task: z\n\n${CRITERIA}${OWN}`].map(isTaskPlan)).toEqual([true, false]);
    expect(() => planOf(markdown)).toThrow(expect.objectContaining({ problem: expect.objectContaining({ line: 3 }) }));
  });

  test("is found above the first task, where criteria speak of the whole plan", () => {
    expect(linesOf(`# Plan\n\n${CRITERIA}## Setup\n\n${OWN}## Task 1: a\n`)).toEqual([6]);
  });

  test.each([
    ["## Final Task: Write z", "Final Task: Write z"],
    ["## Step 2. Write z", "Task 2: Write z"],
    ["## Task 2: Write z", "Billing Task 2: Other words"],
    ["## Task 2: Write the `z` file and its tests", "Write z file + tests"],
  ])("%s is the section of the entry %j", (heading, subject) => {
    const entries = taskList({ id: 1, subject: "Task 1: Write a" }, { id: 7, subject });
    const { unplaced, tasks } = planOf(`${FIRST}${heading}\n\n${OWN}`, entries);
    expect([unplaced, tasks[1].mechanism.command]).toEqual([[], "test -f z"]);
  });
});

const both = (section, description, entry = {}) => ({
  "plan.md": `# Plan\n\n## Task 1: Export\n\n${CRITERIA}${section}\n`,
  [LIST]: taskList({ id: 1, subject: "Task 1: Export", description, ...entry }),
});
const keysOf = (files) => planOf(files["plan.md"], files[LIST]).tasks[0].disagreements.map(({ key }) => key);
const command = (verifyCommand, more) => fence({ verifyCommand, ...more });
const words = (...list) => command("true", { requireEvidenceTokens: [list] });

describe("a task that is written in two ways", () => {
  test.each([
    ["verifyCommand", verify("test -s a"), verify("test -e a")],
    ["verifyCommand", command("test -s a"), command("test -e a")],
    ["verifyCommand", verify("test -s a") + command("test -e a"), ""],
    ["verifyCommand", "", verify("test -s a") + command("test -e a")],
    ["verifyCommand", command("test -s a"), "", { metadata: { verifyCommand: "test -e a" } }],
    ["verifyCommand", "**Verify:** `test -e a` and `test -s a`", command("test -e a")],
    ["verifyCommand", "**検証:**\n```sh\nmake a\nmake b\n```", command("make a")],
    ["verifyCommand", "#### Verify\n\n- `make a`\n- `make b`", command("make a")],
    ["verifyCommand", "**Verify:** (inspect) the page", command("make a")],
    ["gateScope", command("true", { gateTargets: ["eu", "us"] }), command("true", { gateTargets: ["eu"] })],
    ["gateScope", fence({ gateScope: "per-target: eu, us" }), fence({ gateScope: "per-target", gateTargets: ["eu"] })],
    ["gateScope", fence({ gateScope: "once" }), fence({ gateScope: "per-target", gateTargets: ["eu"] })],
    ["requireEvidenceTokens", words("new"), words("old")],
    ["requireEvidenceTokens", fence({ requireABCompare: true }), fence({ requireABCompare: false })],
    ["failurePolicy", fence({ failurePolicy: "stop-plan" }), fence({ failurePolicy: "log-continue" })],
    ["subagentBrief", fence({ subagentBrief: "Read a" }), fence({ subagentBrief: "Read b" })],
    ["acceptanceCriteria", fence({ acceptanceCriteria: ["a"] }), command("(subagent)", { acceptanceCriteria: ["b"] })],
  ])("disagrees on %s until it is specified: %j", async (key, section, description, entry = {}) => {
    const root = scratch(both(section, description, entry));
    const now = () => keysOf({ "plan.md": read(root, "plan.md"), [LIST]: read(root) });
    expect(now()).toEqual([key]);
    const ask = answering({ outcome: "It exits 0", mechanism: "cli: make new", scope: "once", policy: "stop-plan" });
    await gateSpecify({ plan: "plan.md", task: "1" }, { cwd: root, env: {}, lang: "en", ask });
    expect(now()).toEqual([]);
    const { unplaced, tasks } = planOf(read(root, "plan.md"));
    expect([unplaced, tasks[0].mechanism.command]).toEqual([[], "make new"]);
  });

  test.each([
    [verify('pytest  -k "a or b"'), command("pytest -k 'a or b'")],
    ["**Verify:** `make a` passes, and so does `make b`", command("make a && make b")],
    ["**Verify:**\n```sh\nmake a\nmake \\\n  b\n```", command(["make a", "make b"])],
    ["**Verify:** the export is complete", command("make a")],
    [fence({ gateScope: "Per Target: eu" }), fence({ gateScope: "per-target", gateTargets: ["eu"] })],
    [fence({ acceptanceCriteria: ["Short"] }), command("true", { acceptanceCriteria: ["At length"] })],
  ])("agrees in %j", (section, description) => {
    expect(keysOf(both(section, description))).toEqual([]);
  });

  test("keeps the evidence words of both when it is specified, and gets the new command on its Verify line", async () => {
    const root = scratch(both(`**Verify:** \`true\` → exit 0\n\n${words("new")}`, words("old")));
    const ask = answering({ outcome: "copy", mechanism: "cli: make new", scope: "once", policy: "stop-plan" });
    await gateSpecify({ plan: LIST, task: "1" }, { cwd: root, env: {}, lang: "en", ask });
    expect(planOf(undefined, read(root)).tasks[0].evidenceWords).toEqual([["old"], ["new"]]);
    expect(read(root, "plan.md")).toContain("**Verify:** `make new` → exit 0");
  });
});

const RUNS = 'touch "$HOME/ran"';
test.each([
  ["unplaced-task", 12, both(`${verify(RUNS)}\n\n## Bonus task\n\n${OWN}`, fence({ userGate: true }))],
  ["unlisted-section", 12, both(`${verify(RUNS)}\n\n## Task 2: z\n\n${OWN}`, fence({ userGate: true }))],
  ["plan-disagrees", 8, both(verify("test -s a"), command(RUNS, { userGate: true }))],
])("%s stops every command that runs a plan, and the others name it", async (rule, line, files) => {
  const repo = project(files);
  const fault = { rule, file: "plan.md", line };
  const checked = await shownBy("gate check", { plan: "plan.md" }, contextIn(repo, "ja"));
  expect([checked.exitCode, checked.text]).toEqual([1, expect.stringContaining(`plan.md:${line}`)]);
  expect((await shownBy("gate list", { plan: "plan.md" }, contextIn(repo))).json.findings).toMatchObject([fault]);
  for (const task of [undefined, "1"]) {
    const running = gateRun({ plan: "plan.md", task, yes: true }, { cwd: repo.root, env: repo.env, lang: "en" });
    await expect(running).rejects.toMatchObject({ code: rule, problem: { line } });
  }
  const stopped = { code: 1, outcome: "not-ready", violations: [fault] };
  expect(await repo.run("true", ["plan.md", "--gate", "true"])).toMatchObject(stopped);
  expect(await repo.json(["arm", "plan.md", "--yes"])).toMatchObject(stopped);
  expect(repo.sh('ls "$HOME"')).not.toContain("ran");
});
