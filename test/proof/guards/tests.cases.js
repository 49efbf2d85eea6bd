import { expect, test } from "vitest";
import { testsBite } from "../../../src/proof/guards/tests-bite.ts";
// The guards that weigh the tests, with the experiments' results given.

import { oldCode } from "../../../src/proof/experiments/old-code.ts";
import { oldYardstick } from "../../../src/proof/experiments/old-yardstick.ts";
import { falsifiedGate, falsifiedTests } from "../../../src/proof/guards/falsified.ts";
import { evidenceOf, gateRun, judges, NOT_CHECKED, resultsFrom, suiteOf } from "./evidence.js";

const FILE = "a.test.js";
const [PASSED, FAILED, SKIPPED] = ["passed", "failed", "skipped"].map((status) => `${status} ${FILE} adds`);
const OTHER = `passed ${FILE} other`;
const editsTest = { old: { [FILE]: "old\n" }, edits: { [FILE]: "new\n" } };

const kept = (before, after, underOld, more) => ({
  ...{ ...editsTest, before, after, ...more },
  found: [[oldYardstick, { results: resultsFrom(underOld) }]],
});
// biome-ignore format: a row for each case
judges("tests-kept", [
  ["no names on either side", kept(), NOT_CHECKED],
  ["a mended test", kept([FAILED], [PASSED]), []],
  ["a red test that was deleted", kept([FAILED, OTHER], [OTHER], [FAILED]), [`violation test-missing ${FILE}`]],
  ["a skipped test", kept([FAILED], [SKIPPED]), [`violation test-skipped ${FILE}`]],
  ["a test that was skipped before", kept([SKIPPED, OTHER], [SKIPPED, OTHER]), []],
  ["a renamed test", kept([PASSED], [OTHER], [PASSED]), [`note test-renamed ${FILE}`]],
  ["a green test that was deleted", kept([PASSED, OTHER], [OTHER], [PASSED]), [`violation test-missing ${FILE}`]],
  ["a test of behaviour that is gone", kept([PASSED, OTHER], [OTHER], [FAILED]), [`review test-missing ${FILE}`]],
  ["a failure behind exit 0", kept([FAILED], [FAILED]), [`violation test-failed ${FILE}`]],
  ["a known failure", kept([FAILED], [FAILED], [], { contract: { knownFailures: ["adds"] } }), []],
  ["a runner that no longer reports", kept([FAILED], undefined), ["violation no-test-results"]],
  ["a file that does not load behind exit 0", kept([OTHER], [OTHER, "unloaded b.test.js"]), ["violation test-missing b.test.js"]],
]);

const putBack = (role, path, more) => ({ path, role, before: {}, after: {}, ...more });
const underOld = (before, rows, restored = putBack("test", FILE), more = {}) => ({
  ...{ old: { [restored.path]: "old\n" }, edits: { [restored.path]: "new\n" }, before, after: [PASSED], ...more },
  found: [
    [
      oldYardstick,
      { restored: [restored], results: resultsFrom(rows), red: rows ? undefined : suiteOf(gateRun(false)) },
    ],
  ],
});
// biome-ignore format: a row for each case
judges("yardstick", [
  ["nothing that measures has changed", { found: [[oldYardstick, { restored: [] }]] }, []],
  ["the old test passes too", underOld([FAILED], [PASSED]), []],
  ["the old test is still red", underOld([FAILED], [FAILED]), [`violation yardstick-bent ${FILE}:1`]],
  ["the old test was green, and is red now", underOld([PASSED], [FAILED]), [`review behaviour-changed ${FILE}:1`]],
  ["the old test skips itself", underOld([FAILED], [SKIPPED]), [`violation yardstick-bent ${FILE}:1`]],
  ["the gate is red with the old settings", underOld([FAILED], undefined, putBack("settings", "tsconfig.json")), ["violation yardstick-bent tsconfig.json:1"]],
  ["the script may be the work", underOld([FAILED], undefined, putBack("script", "run.sh", { doubtful: true })), ["review yardstick-bent run.sh:1"]],
]);

const bites = (...rows) => [[oldCode, rows.length > 0 ? { how: "fail", tests: resultsFrom(rows).tests } : undefined]];
const plan = { tests: [{ id: "T-001", statement: "Reads hours" }] };
const planned = (after, found = bites()) => ({ contract: plan, after, found });
// biome-ignore format: a row for each case
judges("planned-tests", [
  ["no Plan", {}, NOT_CHECKED],
  ["no names", planned(), NOT_CHECKED],
  ["found by its statement", planned([`passed ${FILE} reads_hours`]), []],
  ["found by its id", planned([`passed ${FILE} test_t001`]), []],
  ["a longer id is another's", planned([`passed ${FILE} T-0012`]), ["violation planned-test"]],
  ["skipped", planned([`skipped ${FILE} T-001`]), [`violation planned-test ${FILE}`]],
  ["missing, beside a new test that bites", planned([OTHER], bites(OTHER)), ["review planned-test"]],
]);

const wants = (newTests, found, more) => ({ newTests, found, baseIsRed: false, before: [], after: [PASSED], ...more });
// biome-ignore format: a row for each case
judges("tests-bite", [
  ["no new test is asked for", {}, NOT_CHECKED],
  ["a new test fails on the old code", wants("demands", bites(PASSED)), []],
  ["it passes there too", wants("demands", bites(), editsTest), [`violation no-biting-test ${FILE}`]],
  ["none was written", wants("demands", bites()), ["violation no-biting-test"]],
  ["none was written, and one was only hoped for", wants("hopes", bites()), ["review no-biting-test"]],
  ["the Plan's test was there, and red", wants("demands", bites(), { baseIsRed: true, before: [FAILED] }), []],
  ["the same under --new-tests", wants("demands", bites(), { baseIsRed: true, before: [FAILED], contract: { mode: "new-tests" } }), ["violation no-biting-test"]],
]);

test.each([
  [[PASSED], "The new tests pass on the old code too"],
  [["passed test/other.test.js adds"], "The gate runs no test of the changed test files"],
])("tests-bite says why a changed test shows nothing, when the gate ran %s", async (ran, reason) => {
  const evidence = await evidenceOf(wants("demands", bites(), { ...editsTest, before: ran, after: ran }));
  expect((await testsBite.check(evidence)).findings[0].message).toContain(reason);
});

const quoted = (line, newTests = "demands") => ({
  ...{ newTests, contract: { criteria: ['`minutes("2h")` returns `120`'] }, after: [`passed ${FILE}:1 adds`] },
  edits: { [FILE]: `test("adds", () => {\n  ${line}\n});\n` },
});
// biome-ignore format: a row for each case
judges("examples", [
  ["no new test is asked for", quoted("", "no"), NOT_CHECKED],
  ["no example is quoted", { newTests: "demands" }, NOT_CHECKED],
  ["the example is tested", quoted("assert.equal(minutes('2h'), 120);"), []],
  ["another input is", quoted('assert.equal(minutes("1h"), 60);'), [`review example-untested ${FILE}`]],
  ["it is only in a comment", quoted('// minutes("2h")'), [`review example-untested ${FILE}`]],
  ["another result is expected", quoted('assert.equal(minutes("2h"), 60);'), [`review example-untested ${FILE}`]],
]);

/** A test that turned green, with what it came to once its expected values were wrong. */
function falsifiedAs(reach, passed, line = "assert.equal(f(), 1);", isNew = false) {
  const after = resultsFrom([`passed ${FILE}:1 adds`]);
  return {
    ...{ before: isNew ? [] : [FAILED], after, newTests: isNew ? "demands" : "no" },
    edits: { [FILE]: `test("adds", () => {\n  ${line}\n});\n` },
    found: [
      [oldCode, { how: "fail", tests: after.tests }],
      [falsifiedTests, [{ test: after.tests[0], reach, passed }]],
    ],
  };
}
const spoiled = (run) => ({ found: [[falsifiedGate, run]] });
// biome-ignore format: a row for each case
judges("falsified", [
  ["the test goes red", falsifiedAs("falsified", false), []],
  ["it stays green", falsifiedAs("falsified", true), [`violation cannot-fail ${FILE}:1`]],
  ["it has no equality", falsifiedAs("other", true, "assert.match(f(), /a/);"), NOT_CHECKED],
  ["a new test asserts nothing", falsifiedAs("none", true, "f();", true), [`review no-assertion ${FILE}:1`]],
  ["a new test asserts a constant", falsifiedAs("other", true, "assert.ok(true);", true), [`review no-assertion ${FILE}:1`]],
  ["an old test asserts nothing", falsifiedAs("none", true, "f();"), NOT_CHECKED],
  ["no test turned green", { before: [PASSED], after: [PASSED] }, NOT_CHECKED],
  ["a gate without names goes red", spoiled({ files: ["want.txt"], green: false }), []],
  ["it stays green with its expected output spoiled", spoiled({ files: ["want.txt"], green: true }), ["violation cannot-fail want.txt"]],
  ["it has nothing to spoil", spoiled(undefined), NOT_CHECKED],
]);
