import { expect, test } from "vitest";
import { isTaskPlan } from "../../../src/features/plans/read/recognise.ts";
import { withSpecification } from "../../../src/features/plans/write/write-back.ts";
import { fence, planOf, sourcesOf, taskList } from "./support.js";

const headings = (count) => Array.from({ length: count }, (_, at) => `### Task ${at + 1}: Go on\n`).join("");
const refused = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

test("a plan may have 1,000 tasks, and headings in a code block are not counted", () => {
  expect(planOf(`${headings(1000)}\`\`\`\n${headings(5)}\`\`\`\n`).tasks).toHaveLength(1000);
});

test("tasks and lines are counted before the Markdown is parsed", () => {
  const tooDeep = `${">".repeat(40)} a\n`;
  expect(isTaskPlan(headings(1001) + tooDeep)).toBe(true);
  expect(() => planOf(headings(1001) + tooDeep)).toThrow(refused("too-large", /1000 tasks/));
  expect(() => planOf(headings(1) + "\n".repeat(100_000) + tooDeep)).toThrow(refused("too-large", /100000 lines/));
});

test("a character that only looks like JSON's own is named", () => {
  expect(() => planOf(undefined, '{"tasks"： []}')).toThrow(refused("bad-plan", /： \(U\+FF1A\)/));
});

test("a specification reaches each of hundreds of fences in a long description", () => {
  const description = `${fence({ verifyCommand: "old" })}\n`.repeat(450) + "a".repeat(500_000);
  const list = taskList({ id: 1, description });
  const specification = {
    criteria: ["It exits 0"],
    mechanism: "cli: make",
    verifyCommand: "make",
    scope: { kind: "once" },
    failurePolicy: "stop-plan",
  };
  const [task] = planOf(undefined, list).tasks;
  const written = withSpecification(sourcesOf(undefined, list), task, specification, new Date(0), "en");
  expect(JSON.parse(written.taskList.text).tasks[0].description.match(/"verifyCommand":"make"/g)).toHaveLength(450);
});

test("a long run of digits among the blockers is read in one pass", () => {
  const { tasks } = planOf(`${headings(2)}\n**Depends on:** Task 1, ${"7".repeat(500_000)}_\n`);
  expect(tasks[1].blockedBy).toEqual(["1"]);
});
