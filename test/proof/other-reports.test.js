import { join } from "node:path";
import { expect, test } from "vitest";
import { otherReports } from "../../src/proof/runners/other-reports.ts";
import { project } from "../support/project.js";
import { scratch } from "../support/scratch.js";

const xml = (...names) =>
  `<testsuite>${names.map((name) => `<testcase name="${name}">${name.endsWith("!") ? "<failure/>" : ""}</testcase>`).join("")}</testsuite>\n`;
const NODE_TAP = "TAP version 13\nnot ok 1 - /a/b.test.js\n  ---\n  duration_ms: 3\n  ...\n1..1\n";
const NESTED =
  "TAP version 13\n# Subtest: a.js\n    # Subtest: cart\n        ok 1 - adds\n        1..1\n    ok 1 - cart\n    1..1\nok 1 - a.js\n1..1\n";

// biome-ignore format: a row for each case
test.each([
  ["a second runner's TAP is read", "jest", ["cart > adds"], { log: "1..1\nok 1 - sums\n" }, ["sums"]],
  ["and its JUnit XML", "jest", ["cart > adds"], { "out/r.xml": xml("sums") }, ["sums"]],
  ["and both", "jest", ["adds"], { log: "1..1\nok 1 - 合計\n", "r.xml": xml("sums") }, ["sums", "合計"]],
  ["and its failures, where the command is red", "jest", ["adds"], { "r.xml": xml("sums!") }, ["sums!"]],
  ["and TAP after node:test's own", "node-test", [], { log: `${NODE_TAP}1..1\nok 1 sums\n` }, ["sums"]],
  ["and one document beside the runner's own", "jest", ["adds"], { "a.xml": xml("cart adds"), "b.xml": xml("sums") }, ["sums"]],
  ["and tests that only share a word", "jest", ["works"], { "r.xml": xml("a works", "b works", "c works") }, ["a works", "b works", "c works"]],
  ["the runner's own TAP is not", "mocha", ["cart > adds"], { log: "1..1\nok 1 cart adds\n" }, []],
  ["nor pytest's own", "pytest", ["Cart > test_adds"], { log: "1..1\nok 1 test_cart.py::Cart.test_adds\n" }, []],
  ["nor one that counts suites", "vitest", ["cart > adds"], { log: NESTED }, []],
  ["nor its own JUnit XML", "go", ["TestA", "TestA > 1", "TestA > 2"], { "r.xml": xml("TestA", "TestA/1", "TestA/2") }, []],
  ["nor one of a document for each class", "maven", ["A > adds", "B > sums", "C > pays"], { "a.xml": xml("adds"), "b.xml": xml("sums") }, []],
  ["nor that of a runner with no results", "vitest", [], { log: "1..1\nnot ok 1 - cart.test.js!\n" }, []],
  ["nor a scrap that a test printed", "jest", ["cart > adds"], { log: "1..3\nok 1 - sums\n" }, []],
  ["nor a test's own data", "jest", ["adds"], { "tmp/r.xml": xml("sums") }, []],
  ["nor failures that a green command printed", "jest", ["adds"], { log: "1..1\nnot ok 1 - sums\n" }, []],
])("beside a known runner, %s", async (_, runner, names, { log = "", ...files }, expected) => {
  const root = scratch({ log, ...files });
  const known = { runner, tests: names.map((name) => ({ id: name, name, status: "passed" })), loadErrors: [] };
  const traces = { root, cwd: root, output: log, log: join(root, "log"), written: async () => Object.keys(files) };
  const reports = await otherReports([known], traces, !JSON.stringify([log, files]).includes("!"));
  expect(reports.flatMap(({ tests }) => tests.map(({ name }) => name))).toEqual(expected);
});

test("a second runner's test that was switched off beside node:test is refused", async () => {
  const script = (skips) => `const ok = require("./sum.js")(2) === 4;
console.log("1..1\\n" + (${skips} ? "ok 1 - sums # SKIP" : ok ? "ok 1 - sums" : "not ok 1 - sums"));
process.exitCode = ok || ${skips} ? 0 : 1;
`;
  const result = await project({
    "sum.js": "module.exports = (n) => n;\n",
    "a.test.js": 'require("node:test")("adds", () => {});\n',
    "tap.js": script('require("./sum.js").isSlow === true'),
  }).check({ "sum.js": "module.exports = (n) => n;\nmodule.exports.isSlow = true;\n" }, [
    "--gate",
    "node --test a.test.js && node tap.js",
  ]);
  expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining(["test-skipped"]) });
});
