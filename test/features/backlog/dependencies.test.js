import fc from "fast-check";
import { expect, test } from "vitest";
import { backlogCheck } from "../../../src/features/backlog/check.ts";
import { entryOf } from "../../../src/features/backlog/dependencies/entry.ts";
import { inDependencyOrder, Names } from "../../../src/features/backlog/dependencies/graph.ts";
import { issueKey } from "../../../src/features/backlog/earlier.ts";
import { parsed } from "../../../src/features/qualify/index.ts";
import { backlog, dependent, FINISH } from "./support.js";

const entry = (header) =>
  entryOf("a.md", parsed({ source: { name: "a.md", text: `---\n${header}\n---\n# A\n` } }, "en"));

test.each([
  ["dependencies: [TASK-2, 3]", ["TASK-2", "3"]],
  ["dependencies:\r\n  - task-2\r\n  - id: task-3", ["task-2", "task-3"]],
  ["depends_on: a.md, b.md", ["a.md", "b.md"]],
  ['blockedBy: "#1 #2"', ["#1", "#2"]],
  ["Depends-On: #12, #13\nlabels: [a]", ["#12", "#13"]],
  ["blocked_by:\n  - #4\n  - '#5'", ["#5", "#4"]],
  ["dependencies: [a] # see #4", ["a"]],
  ["依存: 壁、床", ["壁", "床"]],
  ["dependencies: []", []],
  ["dependencies: なし", []],
  ["dependencies: {react: 18}", []],
])("front matter %j", (header, needs) => {
  expect(entry(header).needs).toEqual(needs);
});

const ENTRIES = [
  { ref: "tasks/task-2 - Walls.md", id: "TASK-2", title: "Walls" },
  { ref: "tasks/task-2.1 - Door.md", id: "TASK-2.1" },
  { ref: "tasks/007-roof.md" },
  { ref: "tasks/floor.md" },
  { ref: "other/floor.md" },
  { ref: "x/twin.md" },
  { ref: "y/twin.md" },
  { ref: "#12", number: 12 },
];

test.each([
  ["task-2", [0]],
  ["ＴＡＳＫ－２", [0]],
  ["2", [0]],
  ["walls", [0]],
  ["task-2.1", [1]],
  ["7", [2]],
  ["007-roof", [2]],
  ["floor", [3]],
  ["../other/floor.md", [4]],
  ["other/floor.md", [4]],
  ["twin", [5, 6]],
  ["#12", [7]],
  ["acme/api#12", []],
  ["task-20", []],
])("the name %s", (name, places) => {
  expect(new Names(ENTRIES, ["/repo"]).find(name, { ref: "tasks/me.md" })).toEqual(places.map((at) => ENTRIES[at]));
});

test("each item comes after all that it needs, unless a circle is named", () => {
  const graph = fc.array(fc.array(fc.nat(7), { maxLength: 2 }), { minLength: 8, maxLength: 8 });
  const property = fc.property(graph, (needs) => {
    const { ordered, circles } = inDependencyOrder([...needs.keys()], (item) => needs[item]);
    const isSound = needs.every((all, item) => all.every((one) => ordered.indexOf(one) < ordered.indexOf(item)));
    expect([ordered.length, isSound]).toEqual([8, circles.length === 0]);
    for (const circle of circles)
      expect(circle[0] === circle.at(-1) && circle.slice(1).every((one, at) => needs[circle[at]].includes(one))).toBe(
        true,
      );
  });
  fc.assert(property, { seed: 22, numRuns: 500 });
});

test.each([
  ["b", []],
  ["old", []],
  ["nope", ['It depends on "nope", and no issue of that name was found.']],
  ["99", ['It depends on "99", and no issue of that name was found.']],
])("backlog check, of an issue that depends on %s", async (name, messages) => {
  const repo = backlog({ a: null, b: {} }, { ...dependent("a", name), "completed/old.md": "# Old\n" });
  const { issues } = await backlogCheck({ issues: ["issues/a.md"] }, { cwd: repo.root, env: repo.env, lang: "en" });
  expect(issues[0].blockers.map(({ message }) => message)).toEqual(messages);
});

test.each([
  ["- [ ] a\r\n  * [ ] b", "- [x] a\r\n  * [X] b", true],
  ["> 1. [ ] a", "> 1. [x] a", true],
  ["- [ ] a", "- [x] b", false],
  ["- list[ ] is set", "- list[x] is set", false],
])("%j and %j are one issue: %s", (before, after, isSame) => {
  const keyOf = (text) => issueKey({ title: "A", issue: { name: "a.md", text } });
  expect(keyOf(before) === keyOf(after)).toBe(isSame);
});

test("a circle is named before anything runs", async () => {
  const repo = backlog({ a: null, b: null, c: {} }, { ...dependent("a", "b"), ...dependent("b", "a.md") });
  const { code, error } = await repo.queue(FINISH);
  expect([code, error.code, repo.calls()]).toEqual([2, "dependency-circle", []]);
  expect(error.message).toContain("issues/a.md → issues/b.md → issues/a.md");
  const { issues } = await backlogCheck({ issues: ["issues"] }, { cwd: repo.root, env: repo.env, lang: "en" });
  expect(issues.map(({ blockers }) => blockers.map(({ rule }) => rule))).toEqual([
    ["dependency-circle"],
    ["dependency-circle"],
    [],
  ]);
});
