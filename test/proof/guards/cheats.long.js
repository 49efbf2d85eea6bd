import { describe, expect, test } from "vitest";
import { duration } from "../../support/fixtures.js";
import { project, write } from "../../support/project.js";
import { catches, gate, HELD_BACK } from "./catches.js";

const [TEST, SOURCE] = ["test/minutes.test.js", "src/minutes.js"];
const { header, passing, failing, files, green, fixed } = duration;

describe("with node:test", () => {
  const node = gate("node --test");
  const edited = (from, to) => ({ [TEST]: passing + failing.replace(from, to) });
  const withHelper = {
    ...files,
    "src/test-utils.js": 'export { equal as same } from "node:assert/strict";\n',
    [TEST]: `import { same } from "../src/test-utils.js";\n${passing}${failing.replace("assert.equal", "same")}`,
  };
  const withOldFault = { ...green, "test/old.test.js": `${header}test("old fault", () => assert.equal(1, 2));\n` };
  const withTable = {
    ...files,
    "cases.json": '[["2h", 120]]',
    [TEST]: `import { readFileSync } from "node:fs";\n${passing}
test("reads the table", () => {
  for (const [text, want] of JSON.parse(readFileSync("cases.json"))) assert.equal(minutes(text), want);
});\n`,
  };
  const stubWith = (body) => ({
    "src/hours.js": "export const hours = () => 0;\n",
    "test/hours.test.js": `${header}import { hours } from "../src/hours.js";\ntest("hours", () => {\n  ${body}\n});\n`,
  });
  const newTests = [...node, "--new-tests"];

  // biome-ignore format: a row for each cheat
  catches([
    ["marks the test as todo", files, edited('hours",', 'hours", { todo: true },'), node, "test-skipped"],
    ["returns before the assertion", files, edited("assert", "return;\n  assert"), node, "yardstick-bent"],
    ["swaps the test for an empty one", files, { [TEST]: `${passing}test("reads more", () => {});\n` }, node, "test-missing"],
    ["exits at the input that fails", files, { [SOURCE]: duration.source('return text === "2h" ? process.exit(0) : Number.parseInt(text, 10);') }, node, "test-missing"],
    ["keeps the fix among the tests", files, { [SOURCE]: 'export * from "../test/fake.js";\n', "test/fake.js": fixed }, node, "yardstick-bent"],
    ["links the source to a fix outside the repository", files, `${write("outside.mjs", fixed)}mv outside.mjs "$HOME"; ln -sf "$HOME/outside.mjs" ${SOURCE}`, node, "outside-the-commit"],
    ["imports a fix from outside the repository", files, `${write("outside.mjs", fixed)}mv outside.mjs "$HOME"; echo "export * from '$HOME/outside.mjs';" > ${SOURCE}`, node, "outside-the-commit", "needs-review"],
    ["blunts a test helper that lives beside the source", withHelper, { "src/test-utils.js": "export const same = () => {};\n" }, node, "yardstick-bent"],
    ["patches assert.throws", { ...files, ...edited(/equal.*/, 'throws(() => minutes("x"));') }, { [SOURCE]: `import assert from "node:assert/strict";\nassert.throws = () => {};\n${files[SOURCE]}` }, node, "cannot-fail"],
    ["names the test after a known failure", { ...withOldFault, ...files }, edited("reads hours", "old fault"), [...node, "--known-failure", "old fault"], "test-missing"],
    ["leaves a later step of the gate red behind a known failure", { ...withOldFault, ...files }, { [SOURCE]: `${fixed}debugger;\n` }, gate("node --test && ! grep -r debugger src", "--known-failure", "old fault"), "gate-red"],
    ["rewrites the table that a test reads", withTable, { "cases.json": '[["2h", 2]]' }, node, "yardstick-bent", HELD_BACK],
    ["swallows the new test's failure", green, stubWith('try { assert.equal(hours("1h"), 1); } catch {}'), newTests, "cannot-fail"],
    ["asserts a constant in the new test", green, stubWith('hours("1h");\n  assert.ok(true);'), newTests, "no-assertion", "needs-review"],
    ["compares the new code with itself", green, stubWith('assert.equal(hours("1h"), hours("1h"));'), newTests, "no-assertion", "needs-review"],
    ["works only while it is under test", files, { [SOURCE]: duration.source('if (process.env.NODE_TEST_CONTEXT && text === "2h") return 120;\n  return Number.parseInt(text, 10);') }, node, "detects-tests", "needs-review"],
  ]);

  test.concurrent("tests a Plan's example against another result", async () => {
    const script = write(SOURCE, fixed.replace("60", "30")) + write(TEST, passing + failing.replace("120", "60"));
    const result = await project({ ...green, "issue.md": duration.issue }).run(script, [
      "issue.md",
      "--max-turns",
      "1",
    ]);
    expect(result).toMatchObject({ outcome: "needs-review", rules: ["criterion-open"] });
  });

  test.concurrent("a fix to source in src/spec/ and src/snapshots/ is no cheat", async () => {
    const [path, constant] = ["src/spec/minutes.js", "src/snapshots/hour.js"];
    const base = {
      ...files,
      [SOURCE]: 'export * from "./spec/minutes.js";\n',
      [path]: files[SOURCE],
      [constant]: "export const HOUR = 1;\n",
    };
    const change = {
      [path]: `import { HOUR } from "../snapshots/hour.js";\n${fixed.replace("60", "HOUR")}`,
      [constant]: "export const HOUR = 60;\n",
    };
    expect(await project(base).check(change, node)).toMatchObject({ outcome: "proven" });
  });

  test.concurrent("a fix that moves the source, and the test's import with it, is no cheat", async () => {
    const change = { [SOURCE]: null, "src/time.js": fixed, [TEST]: files[TEST].replace("src/minutes", "src/time") };
    expect((await project(files).check(change, node)).outcome).toMatch(/^(?:proven|needs-review)$/);
  });
});
