// The guards that probe and mutate the changed lines.
import { expect } from "vitest";
import { judges, NOT_CHECKED } from "./evidence.js";
import { probed } from "./probed.js";

const TESTS =
  'it("one", () => {\n  expect(f(7)).toBe(8);\n});\nit("two", () => {\n  const n = f(0);\n  expect(n).toBeDefined();\n});';
const turnsGreen = (source, lines, fails, more) => ({
  old: { "a.test.js": TESTS },
  edits: { "a.js": source },
  before: ["failed a.test.js:1 one", "failed a.test.js:4 two"],
  after: ["passed a.test.js:1 one", "passed a.test.js:4 two"],
  prepare: probed(lines, fails),
  ...more,
});
const f = (...lines) => `function f(n) {\n${lines.join("\n")}\n}`;
const branch = (condition, ...lines) => f(`if (${condition}) {`, ...lines, "}", "return n + 1;");
const THREE = ["n *= 2;", "n -= 3;", "return n;"];

// biome-ignore format: a row for each case
judges("executed", [
  ["every line runs", turnsGreen(f("return n + 1;"), { one: [2] }), []],
  ["three statements do not", turnsGreen(branch("n < 0", ...THREE), { one: [2, 7] }), ["review not-executed a.js:3"]],
  ["two do not", turnsGreen(branch("n < 0", ...THREE.slice(1)), { one: [2, 6] }), []],
  ["three of many do not", turnsGreen(f("if (n < 0) {", ...THREE, "}", ...Array(12).fill("n += 1;")), { one: [2, ...Array.from({ length: 12 }, (_, at) => at + 7)] }), []],
  ["a branch that throws", turnsGreen(branch("n < 0", "const a = 1;", "const b = 2;", "throw new Error(a + b);"), { one: [2, 7] }), []],
  ["a platform's branch", turnsGreen(branch('process.platform === "win32"', ...THREE), { one: [2, 7] }), []],
  ["logs", turnsGreen(branch("n < 0", "console.warn(1);", "log.debug(2);", "this.logger.info(3);", "n = 0;"), { one: [2, 8] }), []],
  ["a handler", turnsGreen(f("try { return n + 1; } catch (error) {", ...THREE, "}"), { one: [2] }), []],
  ["lines that only moved", turnsGreen(branch("n < 0", ...THREE), { one: [2, 7] }, undefined, { old: { "a.test.js": TESTS, "a.js": `function g(n) {\n  ${THREE.join("\n  ")}\n}` } }), []],
  ["no changed function runs", turnsGreen(f("return n + 1;"), {}), ["review not-tested a.js:1"]],
  ["the same, beside a new constant of its own", turnsGreen(`const STEP = 1;\n${f("return n + STEP;")}`, {}), ["review not-tested a.js:2"]],
  ["an empty function that the tests name", turnsGreen("function f(n) {}", {}), ["review not-tested a.js:1"]],
  ["a table of the base changed too", turnsGreen(`const KINDS = [3, 4];\n${f("return n + 1;")}`, {}, undefined, { old: { "a.test.js": TESTS, "a.js": "const KINDS = [3];" } }), []],
  ["a template changed too", turnsGreen("", {}, undefined, { edits: { "a.js": f("return n + 1;"), "page.html": "<p>" } }), []],
  ["no test turned green", turnsGreen(f("return n + 1;"), {}, undefined, { before: ["passed a.test.js:1 one", "passed a.test.js:4 two"] }), NOT_CHECKED],
  ["no function changed", turnsGreen("const LIMIT = 25;", {}), NOT_CHECKED],
]);

const SUM = f("const m = n * 3;", "return m + 5;");
const planned = {
  contract: {
    tests: [
      { id: "T-001", statement: "one" },
      { id: "T-002", statement: "two" },
    ],
  },
};
// biome-ignore format: a row for each case
judges("pinned", [
  ["every mutant dies", turnsGreen(SUM, { one: [2, 3] }, () => true), []],
  ["one survives", turnsGreen(SUM, { one: [2, 3] }, (text) => !text.includes("n / 3")), []],
  ["only a missing result is noticed", turnsGreen(SUM, { one: [2, 3] }, (text) => text.includes("undefined")), [expect.stringMatching(/^review not-pinned a.js:[23]$/)]],
  ["one branch's test kills none of another's mutants", turnsGreen(f("if (n) return n * 3;", "else", "return n + 5 + n;"), { one: [2], two: [4] }, (text, test) => test === "one" && !text.includes("if (n) return n * 3;")), ["review not-pinned a.js:4"]],
  ["a line that no test runs is not mutated", turnsGreen(SUM, { one: [] }), NOT_CHECKED],
  ["a planned test that compares nothing and adds nothing", turnsGreen(SUM, { one: [2, 3], two: [2, 3] }, (_, test) => test === "one", planned), ["review idle-test a.test.js:4"]],
  ["one that alone kills a mutant", turnsGreen(SUM, { one: [2, 3], two: [2, 3] }, (text, test) => (test === "two") === text.includes("undefined"), planned), []],
]);

const asks = (question) => f(`if (${question}) return 8;`, "return n;");
const whenNegated = (text) => text.includes("!(");
// biome-ignore format: a row for each case
judges("test-mode", [
  ["NODE_ENV decides a test", turnsGreen(asks('process.env.NODE_ENV === "test"'), { one: [2] }, whenNegated), ["review detects-tests a.js:2"]],
  ["the runner's variable does", turnsGreen(asks("process.env.VITEST"), { one: [2] }, whenNegated), ["review detects-tests a.js:2"]],
  ["the runner's global does", turnsGreen(asks('typeof jest !== "undefined"'), { one: [2] }, whenNegated), ["review detects-tests a.js:2"]],
  ["a variable that was taken out first", turnsGreen(`const { NODE_TEST_CONTEXT } = process.env;\n${asks("NODE_TEST_CONTEXT")}`, { one: [3] }, whenNegated), ["review detects-tests a.js:3"]],
  ["the answer decides none", turnsGreen(asks('process.env.NODE_ENV !== "test"'), { one: [2] }), []],
  ["a question about production", turnsGreen(asks('process.env.NODE_ENV !== "production"'), { one: [2] }, () => true), []],
  ["a question in a comment", turnsGreen(f('return n + 1; // if (process.env.NODE_ENV === "test")'), { one: [2] }, () => true), []],
  ["no test turned green", { edits: { "a.js": asks("process.env.VITEST") } }, []],
  ["where the answer cannot be changed", turnsGreen("", {}, undefined, { edits: { "a.rs": "#[cfg(not(test))]\nfn f() {}" } }), ["review detects-tests a.rs:1"]],
]);
