import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { marksOf } from "../../../src/features/plans/formats/marks.ts";
import { planIn } from "../../../src/features/plans/formats/open.ts";
import { FORMATS } from "../../../src/features/plans/formats/table.ts";
import { planFormat } from "../../../src/features/plans/plan-format.ts";
import { shownBy } from "../../support/commands.js";
import { scratch, writeFiles } from "../../support/scratch.js";
import { PLANS, PROJECT } from "./tool-plans.js";

const shown = (name, options, cwd) => shownBy(name, options, { cwd, env: {}, lang: "en" });
const dryRun = async (issue, cwd) => (await shown("run", { issue, dryRun: true }, cwd)).json;
const dryQueue = async (input, cwd) => (await shown("backlog run", { issues: [input], dryRun: true }, cwd)).json;
const linesOf = ({ tasks }) =>
  tasks.map(({ id, title, done, after, criteria }) => [id, title, done ? "x" : "", after, criteria.length].join("|"));
const changed = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
const fileAt = (path) => ({ name: path, path, bytes: readFileSync(path), text: readFileSync(path, "utf8") });
const REPOSITORY = { ".git/HEAD": "ref: refs/heads/main\n" };

test("every format has a plan here", () => {
  expect(Object.keys(PLANS).sort()).toEqual(FORMATS.map(({ name }) => name).sort());
});

describe.each(Object.entries(PLANS))("%s", (format, { input, files, tasks, contracts, isQueue }) => {
  test("gives its tasks to run and to a backlog, and groups them into contracts", async () => {
    const folder = scratch(files);
    const [alone, queued] = [await dryRun(input, folder), await dryQueue(input, folder)];
    expect([alone.format, linesOf(alone), queued.format, linesOf(queued)]).toEqual([format, tasks, format, tasks]);
    for (const read of isQueue ? [queued] : [alone, queued])
      expect(read.contracts.map((one) => one.tasks.join())).toEqual(contracts);
  });

  test.each([
    ["with CRLF and a byte order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["as UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["with no last line end", (text) => text.trimEnd()],
  ])("reads alike %s", async (_, save) => {
    expect(linesOf(await dryRun(input, scratch(changed(files, save))))).toEqual(tasks);
  });

  test("is runnable where the settings name a gate", async () => {
    const folder = scratch({ ...REPOSITORY, ...files });
    const runnable = async () => (await shown("qualify", { issue: input }, folder)).json.runnable;
    expect(await runnable()).toBe(format === "superpowers");
    writeFiles(folder, PROJECT);
    expect(await runnable()).toBe(true);
    const { json, text } = await shown("backlog check", { issues: [input] }, folder);
    expect(json.issues.filter((one) => one.runnable)).toHaveLength(contracts.length);
    expect(text).toContain(`Ready to run: ${contracts.length} of ${contracts.length}.`);
  });

  if (format !== "claude-plan")
    test("marks any of its units as done, and no other, and keeps the file's line ends", () => {
      const folder = scratch(changed(files, (text) => text.replaceAll("\n", "\r\n")));
      const plans = Object.keys(files).flatMap((path) => planIn(fileAt(join(folder, path)), "en") ?? []);
      const plan = plans.find(({ units }) => units.some(({ task }) => task.isOpen));
      const open = plan.units.filter(({ task }) => task.isOpen);
      const property = fc.property(fc.shuffledSubarray(open), (units) => {
        const bytes = units.reduce(
          (so, unit) =>
            planFormat.withStatus(
              so,
              plan.main.name,
              { id: unit.task.id, status: "completed", marks: marksOf(plan, unit, "en") },
              "en",
            ),
          plan.main.bytes,
        );
        const text = Buffer.from(bytes).toString();
        const isDone = ({ id, isDone: was }) => was || units.some(({ covers }) => covers.includes(id));
        const after = planIn({ ...plan.main, bytes, text }, "en");
        expect(after.tasks.map((task) => [task.title, task.isDone])).toEqual(
          plan.tasks.map((task) => [task.title, isDone(task)]),
        );
        expect(text.split("\r\n")).toHaveLength(plan.main.text.split("\n").length);
      });
      fc.assert(property, { seed: 23, numRuns: 12 });
    });
});

test("a file that is cut off anywhere is read, or is refused in our own words", () => {
  const all = Object.values(PLANS).flatMap(({ files }) => {
    const folder = scratch(files);
    return Object.keys(files).map((path) => fileAt(join(folder, path)));
  });
  const property = fc.property(fc.constantFrom(...all), fc.nat(), (file, at) => {
    try {
      planIn({ ...file, text: file.text.slice(0, at % file.text.length) }, "en");
    } catch (error) {
      expect(error.code).toMatch(/^bad-(?:plan|front-matter)$/);
    }
  });
  fc.assert(property, { seed: 23, numRuns: 300 });
});

test.each([
  ["todo.md", "# Shop\n\n- [ ] SHOP-1 Add a cart\n- [ ] SHOP-2 Add a till\n", /SHOP-1, SHOP-2/],
  ["todo.md", "# Shop\n\n#### TASK-01 Cart\n\n**Acceptance**:\n- [ ] It opens\n\n#### US-02 Till\n", /TASK-01, US-02/],
  ["todo.md", "# 計画\n\n### - [ ] 1.1 かご\n\n### - [ ] 1.2 レジ\n", /1\.1, 1\.2/],
  ["todo.json", '{"items": [{"name": "Add a cart"}]}', /format that donewhen does not read/],
  ["todo.md", '[{"name": "Add a cart"}]', /format that donewhen does not read/],
])("%s is never run as one issue: %j", async (name, text, message) => {
  await expect(dryRun(name, scratch({ [name]: text }))).rejects.toMatchObject({ code: "unknown-format", message });
});

test.each([
  "# Shop\n\n- [ ] SHOP-1 Add a cart\n- [ ] SHOP-2 Add a till\n\n## Acceptance Criteria\n\n- `total()` returns 3\n",
  "# Shop\n\n## Context\n\nIt is wrong.\n\n## Expected\n\n- `total()` returns 3\n\n## Verification\n\n- Look\n- Look again\n",
])("an ordinary issue is the one task 1: %j", async (text) => {
  const read = await dryRun("issue.md", scratch({ "issue.md": text }));
  expect([read.format, linesOf(read)]).toEqual(["issue", ["1|Shop|||1"]]);
});

test.each([
  [
    "### Task 1: Cart (AC: 1)\n\n- [x] 1.1. Draw it\n\n### Task 2 (AC: 1): Till\n\n- [ ] 2.1. Ring\n",
    ["1|Cart|x||1", "2|Till|||1"],
  ],
  ["1. [ ] Cart (AC: All)\n", ["1|Cart|||1"]],
  ["To come.\n", ["1.4|Story 1.4: Shop|||1"]],
])("a BMAD story may list its tasks as %j", async (list, tasks) => {
  const story = `# Story 1.4: Shop\n\nStatus: ready-for-dev\n\n## Acceptance Criteria\n\n1. It opens\n\n## Tasks\n\n${list}`;
  expect(linesOf(await dryRun("story.md", scratch({ "story.md": story })))).toEqual(tasks);
});

test.each([
  [
    "specs/004-units",
    "### T001: Cart [P] ✅\n\n### T002: Till\n\n- [x] It rings\n\n### T003: Bag\n\n- [ ] It holds\n",
    ["T001|Cart|x||0", "T002|Till|x||0", "T003|Bag|||0"],
  ],
  [
    ".kiro/specs/units",
    "### - [x] 1.1 かご\n\n### - [ ] 1.2 レジ\n\n- _要件: 2.1_\n",
    ["1.1|かご|x||0", "1.2|レジ|||1"],
  ],
])("the tasks of %s may be headings", async (folder, list, tasks) => {
  const files = { ...PLANS.speckit.files, ...PLANS.kiro.files, [`${folder}/tasks.md`]: list };
  expect(linesOf(await dryRun(folder, scratch(files)))).toEqual(tasks);
});

test("what a Kiro group cites for itself is asked of its last task", async () => {
  const list = "- [ ] 1. Units\n  - _Requirements: 2_\n- [ ] 1.1 Name them\n- [ ] 1.2 Add them\n";
  const { contracts } = await dryRun(
    ".kiro/specs/units",
    scratch({ ...PLANS.kiro.files, ".kiro/specs/units/tasks.md": list }),
  );
  expect(contracts).toEqual([{ title: "Add them", tasks: ["1.1", "1.2"], criteria: ["`days(3)` returns 4320"] }]);
});

test.each([
  ["ralph", "prd.json", '"Tests pass"', '"Tests pass", "It prints"'],
  ["backlog-md", "backlog/tasks/task-2 - Hours.md", "<!-- AC:END", "- [ ] #2 It prints\n<!-- AC:END"],
  ["bmad", "docs/stories/3.2.story.md", "\n\n## QA", "\n- [ ] Task 3: Print\n\n## QA"],
])("a task of %s that has since come to ask for more is not marked", (format, name, from, to) => {
  const plan = planIn(fileAt(join(scratch(PLANS[format].files), name)), "en");
  const [unit] = plan.units;
  const status = { id: unit.task.id, status: "completed", marks: marksOf(plan, unit, "en") };
  const edited = plan.main.text.replace(from, to);
  expect(edited).not.toBe(plan.main.text);
  expect(Buffer.from(planFormat.withStatus(Buffer.from(edited), name, status, "en")).toString()).toBe(edited);
});

test.each([
  ["bmad", "docs/stories/3.2.story.md", "Multiply", "Manual: load the page", ["Manual: load the page"]],
  ["kiro", ".kiro/specs/units/tasks.md", "2. 単位", "2. 手動テストで確かめる", ["手動テストで確かめる"]],
  ["ralph", "prd.json", "Add hours", "Add a manual check button", []],
])("in %s, a manual check that would be ticked is left to a person", (format, name, from, to, manual) => {
  const folder = scratch(changed(PLANS[format].files, (text) => text.replace(from, to)));
  expect(planIn(fileAt(join(folder, name)), "en").units[0].task).toMatchObject({ manual, onlyVerifies: false });
});

test("an issue of a queue with no criteria needs evidence for its title, and an epic that waits for others is no work", async () => {
  const lines = [
    { id: "u-1", title: "Update the README", issue_type: "task" },
    { id: "u-2", title: "Markdown", issue_type: "epic", dependencies: [{ depends_on_id: "u-1", type: "blocks" }] },
  ];
  const folder = scratch({ "issues.jsonl": lines.map((one) => JSON.stringify(one)).join("\n") });
  const { contracts } = await dryQueue("issues.jsonl", folder);
  expect(contracts).toEqual([{ title: "Update the README", tasks: ["u-1"], criteria: ["Update the README"] }]);
  const { verdict, blockers } = (await shown("qualify", { issue: "issues.jsonl#u-1" }, folder)).json;
  expect([verdict, blockers.map(({ rule }) => rule)]).toEqual(["needs-fix", ["ac-missing"]]);
});

test("one task of a plan is named with #", async () => {
  const folder = scratch(PLANS.ralph.files);
  expect((await dryRun("prd.json#US-3", folder)).contracts).toMatchObject([{ title: "Add days" }]);
  await expect(dryRun("prd.json#US-9", folder)).rejects.toMatchObject({
    code: "unknown-task",
    problem: { fix: /US-2, US-3/ },
  });
});

test.each([
  ["tasks.md", (at) => `- [ ] T${String(at).padStart(4, "0")} Step\n`, (all) => all],
  ["prd.json", (at) => `{"id": "US-${at}"},`, (all) => `{"userStories": [${all}{}]}`],
  ["issues.jsonl", (at) => `{"id": "u-${at}", "issue_type": "task"}\n`, (all) => all],
])("%s is refused past the limit of tasks", async (name, one, whole) => {
  const text = whole(Array.from({ length: 6000 }, (_, at) => one(at)).join(""));
  await expect(dryRun(name, scratch({ [name]: text }))).rejects.toMatchObject({ code: "too-large" });
});
