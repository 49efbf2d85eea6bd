import { expect, test } from "vitest";
import { weighedCriteria } from "../../../src/proof/criteria/weigh.ts";
import { oldCode } from "../../../src/proof/experiments/old-code.ts";
import { evidenceOf, gateRun, judges, NOT_CHECKED, resultsFrom, suiteOf } from "./evidence.js";
import { probed } from "./probed.js";

const OLD = 'it("old", () => {\n  expect(f(1)).toBe(1);\n});\n';
const NEW = `it("doubles", () => {\n  expect(f(4)).toBe(8);\n});
it("exists", () => {\n  expect(typeof f).toBe("function");\n});
it("AC-2 zero", () => {\n  expect(f(0)).toBe(0);\n});`;
const AFTER = [
  "passed a.test.js:1 old",
  "passed a.test.js:4 doubles",
  "passed a.test.js:7 exists",
  "passed a.test.js:10 AC-2 zero",
];
const ON_OLD_CODE = [
  "passed a.test.js old",
  "failed a.test.js doubles",
  "failed a.test.js exists",
  "passed a.test.js AC-2 zero",
];
const RUNS = { old: [2], doubles: [2], "AC-2 zero": [2] };

/** The first criterion is the one that is tried. A second one keeps it from being the only one. */
function given(
  criterion,
  claim,
  { onOldCode = ON_OLD_CODE, fails, runs = RUNS, second = ["All tests pass"], ...more } = {},
) {
  return {
    before: ["passed a.test.js:1 old"],
    after: AFTER,
    baseIsRed: false,
    newTests: "demands",
    uncommitted: { claims: { "AC-1": claim } },
    async prepare(evidence) {
      const results = resultsFrom(onOldCode);
      const tests = evidence.after.tests.filter((one) => one.name !== "old" && results.wasRed(one));
      evidence.experiments.set(oldCode, Promise.resolve({ how: results.known ? "fail" : "gate", tests, results }));
      await probed(runs, fails)(evidence);
    },
    ...more,
    contract: { criteria: [criterion, ...second], ...more.contract },
    old: { "a.test.js": OLD, "a.js": "function f(n) {\n  return n;\n}", "README.md": "# f", ...more.old },
    edits: { "a.test.js": OLD + NEW, "a.js": "function f(n) {\n  return n * 2;\n}", ...more.edits },
  };
}

const tests = (...names) => ({ tests: names });
const DOUBLES = 'test "doubles" (a.test.js:4)';
const TSC = { kind: "command", command: "npx tsc" };
const UNLOADED = { onOldCode: ["unloaded a.test.js"] };
const DOCUMENTED = { edits: { "README.md": "# f\n\nIt doubles." } };
const PROGRAM = { old: { "cli.js": "console.log(g(process.argv[2]));" } };
const NO_IDS = { before: undefined, after: undefined, onOldCode: {}, edits: { "test/run.sh": "f 4" } };

// biome-ignore format: a row for each case
test.each([
  ["a test that fails on the old code", given("It doubles", tests("doubles")), DOUBLES],
  ["by its id", given("It doubles", tests("a.test.js > doubles")), DOUBLES],
  ["one of several", given("It doubles", tests("nothing", "old", "doubles")), DOUBLES],
  ["no claim", given("Numbers grow", {}), "unclaimed"],
  ["a person", given("Numbers grow", { person: "It takes eyes." }), "person"],
  ["a test that is not there", given("Numbers grow", tests("triples")), "no-such-test"],
  ["a skipped test", given("Numbers grow", tests("later"), { after: [...AFTER, "skipped a.test.js later"] }), "did-not-pass"],
  ["a flaky test", given("Numbers grow", tests("doubles"), { flaky: ["a.test.js > doubles"] }), "did-not-pass"],
  ["an old test", given("Numbers grow", tests("old"), { fails: () => true }), "passes-on-old-code"],
  ["an old test, for what stays", given("One is still one", tests("old")), 'test "old" (a.test.js:1), kept'],
  ["the same in Japanese", given("1 の結果は変わらない", tests("old")), 'test "old" (a.test.js:1), kept'],
  ["a new test that passes on the old code", given("Nothing grows from zero", tests("AC-2 zero")), "passes-on-old-code"],
  ["one that kills a mutant", given("Nothing grows from zero", tests("AC-2 zero"), { fails: () => true }), 'test "AC-2 zero" (a.test.js:10), kept'],
  ["one that only fails to load, and runs the change", given("It doubles", tests("doubles"), UNLOADED), DOUBLES],
  ["one that only fails to load, and runs nothing", given("Numbers grow", tests("exists"), UNLOADED), "runs-no-changed-code"],
  ["one that fails for a missing name", given("Numbers grow", tests("exists")), "runs-no-changed-code"],
  ["the same, where the name is what is asked for", given("`f` is exported", tests("exists")), 'test "exists" (a.test.js:7)'],
  ["an old test that fails to load beside a new one", given("Numbers grow", tests("old"), UNLOADED), "passes-on-old-code"],
  ["a quoted call, with no claim", given("`f(4)` returns `8`", {}), DOUBLES],
  ["a quoted result that the test lacks", given("`f(-1)` throws a `RangeError`", tests("doubles")), "result-missing"],
  ["a result that only another test has", given("`f(9)` returns `function`", tests("doubles")), "result-missing"],
  ["a printed result that the test lacks", given("It prints `twice as much`", tests("doubles")), "result-missing"],
  ["the same in Japanese", given("ヘルプに `--foo value` と表示される", tests("doubles")), "result-missing"],
  ["a result that the test has only as its input", given("`f(4)` returns `4`", tests("doubles"), { edits: { "a.test.js": OLD + NEW.replace("toBe(8)", "toBeTruthy()") } }), "result-missing"],
  ["no claim, about a document", given("The README says that it doubles", {}, DOCUMENTED), "no-document"],
  ["no claim, for what stays", given("One is still one", {}), "not-shown-kept"],
  ["a claim for what stays, beside a quoted call", given("`f(1)` still returns `1`", tests("old", "doubles")), 'test "old" (a.test.js:1), kept'],
  ["a word that is nowhere", given("`f` and `triple` both grow", tests("doubles")), "left-out"],
  ["a word that is only in a comment", given("`triple` grows", tests("doubles"), { edits: { "a.js": "function f(n) {\n  return n * 2; // triple\n}" } }), "left-out"],
  ["a number that is nowhere", given("It stops at 25", tests("doubles")), "left-out"],
  ["its id in a test's name", given("Numbers grow", {}, { after: [...AFTER, "passed a.test.js:4 AC-1 grows"], onOldCode: ["failed a.test.js AC-1 grows"], runs: { "AC-1 grows": [2] } }), 'test "AC-1 grows" (a.test.js:4)'],
  ["the only criterion", given("Numbers grow", {}, { second: [] }), DOUBLES],
  ["a gate that it names", given("`npm test` passes", {}), "`npm test` exited 0"],
  ["a gate that it names after a label", given("**SC-001**: `npm test` passes", {}), "`npm test` exited 0"],
  ["a type check that no gate runs", given("Typecheck passes", {}), "unclaimed"],
  ["one that a gate runs", given("Typecheck passes", {}, { contract: { gates: [TSC] }, suite: suiteOf(gateRun(true, AFTER, { gate: TSC })) }), "`npx tsc` exited 0"],
  ["a task's own command", given("Numbers grow", {}, { contract: { task: { id: "1" } } }), "`npm test` exited 0"],
  ["a document that changed", given("The README says that it doubles", { files: ["README.md"] }, DOCUMENTED), "the change to README.md"],
  ["one that did not", given("The README says that it doubles", { files: ["README.md"] }), "no-such-document"],
  ["source claimed as a document", given("The README says that it doubles", { files: ["a.js"] }), "no-such-document"],
  ["a document claimed for behaviour", given("Numbers grow", { files: ["README.md"] }, DOCUMENTED), "not-about-documents"],
  ["a command that no test starts", given("`node cli.js 4` prints the double", tests("doubles"), PROGRAM), "never-run"],
  ["one that a test starts", given("`node cli.js 4` prints the double", tests("doubles"), { ...PROGRAM, runs: { doubles: [2, "cli.js"] } }), DOUBLES],
  ["one that called the changed function before", given("`node cli.js 4` prints the double", tests("doubles"), { old: { "cli.js": "console.log(f(process.argv[2]));" } }), DOUBLES],
  ["a flag that no test gives", given("`node cli.js --twice 4` doubles", tests("doubles"), { ...PROGRAM, runs: { doubles: [2, "cli.js"] } }), "never-run"],
  ["a command by its script", given("`npm start -- 4` doubles", tests("doubles"), { old: { ...PROGRAM.old, "package.json": '{"scripts": {"start": "node cli.js"}}' } }), "never-run"],
  ["a command by its package's name", given("`twice 4` prints the double", tests("doubles"), { old: { ...PROGRAM.old, "package.json": '{"bin": {"twice": "./cli.js"}}' } }), "never-run"],
  ["a changed test file, where tests have no names", given("Numbers grow", tests("test/run.sh"), NO_IDS), "the tests of test/run.sh"],
  ["one that did not change", given("Numbers grow", tests("test/other.sh"), NO_IDS), "no-such-test"],
])("a criterion with %s", async (_, scene, expected) => {
  const evidence = await evidenceOf(scene);
  await scene.prepare(evidence);
  const [found] = await weighedCriteria(evidence);
  expect(found.evidence ?? found.gap).toBe(expected);
});

// biome-ignore format: a row for each case
judges("criteria", [
  ["each has evidence", given("It doubles", tests("doubles")), []],
  ["two are open", given("Numbers grow", tests("old"), { second: ["Signs are kept", "Text is refused"] }), ["review criterion-open a.test.js:1", "review criterion-open a.test.js:10", "review criterion-open"]],
  ["one is left to a person", given("It looks right", {}, { contract: { gates: [{ kind: "command", command: "npm test" }, { kind: "human", what: "It looks right" }] } }), []],
  ["there are none", {}, NOT_CHECKED],
  ["a proof of version 1", given("Numbers grow", {}, { owesClaims: false }), NOT_CHECKED],
  ["a refactor", given("Numbers grow", {}, { contract: { mode: "refactor" } }), NOT_CHECKED],
]);
