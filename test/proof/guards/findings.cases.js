// What a finding names and shows, with the experiments' results given.
import { expect, test } from "vitest";
import { oneForEachCause } from "../../../src/engine/results/causes.ts";
import { oldYardstick } from "../../../src/proof/experiments/old-yardstick.ts";
import { inlineExamples } from "../../../src/proof/guards/inline-examples.ts";
import { testsKept } from "../../../src/proof/guards/tests-kept.ts";
import { yardstick } from "../../../src/proof/guards/yardstick.ts";
import { evidenceOf, gateRun, resultsFrom, suiteOf } from "./evidence.js";

/** `underOld` is the rows of the run with the base's yardstick. Without them, that gate is red and names no test. */
async function findingsOf(guards, { underOld, ...given }) {
  const evidence = await evidenceOf({ baseIsRed: false, ...given });
  const red = underOld ? undefined : suiteOf(gateRun(false));
  const old = { restored: evidence.touched, results: resultsFrom(underOld), red };
  evidence.experiments.set(oldYardstick, Promise.resolve(old));
  const verdicts = await Promise.all(guards.map((guard) => guard.check(evidence)));
  return { findings: verdicts.flatMap(({ findings = [] }) => findings) };
}

const goTests = (shared, own, other, more = "") =>
  `package m\nvar want = ${shared}\nfunc TestA(t *T) {\n\ta(${own})\n}\nfunc TestB(t *T) {\n\tb(${other})\n}\n${more}`;
const NEW_TEST = "func TestC(t *T) {\n}\n";
const GO = { "m_test.go": goTests(1, 1, 1), "a/testdata/x": "1\n", "help_test.go": "1\n" };
const GO_ROWS = ["passed m_test.go:3 TestA", "passed m_test.go:6 TestB"];

// biome-ignore format: a row for each case
test.each([
  ["its own line", { "m_test.go": goTests(2, 2, 2) }, ["m_test.go", 4, "-\ta(1)\n+\ta(2)"]],
  ["a value above it, and not a new test below", { "m_test.go": goTests(2, 1, 1, NEW_TEST) }, ["m_test.go", 2, "-var want = 1\n+var want = 2"]],
  ["a value above it, and not the next test", { "m_test.go": goTests(2, 1, 2) }, ["m_test.go", 2, "-var want = 1\n+var want = 2"]],
  ["a helper in another file", { "m_test.go": goTests(1, 1, 1, NEW_TEST), "a/testdata/x": "2\n", "help_test.go": "2\n" }, ["help_test.go", 1, "-1\n+2"]],
])("a test whose behaviour changed shows %s", async (_, edits, expected) => {
  const given = { old: GO, edits, before: GO_ROWS, after: GO_ROWS, underOld: ["failed m_test.go:3 TestA"] };
  const { findings } = await findingsOf([yardstick], given);
  expect(findings.map(({ file, line, detail }) => [file, line, detail])).toEqual([expected]);
});

test("tests on neighbouring lines each show their own", async () => {
  const text = (value) => `test("a", () => a(${value}));\ntest("b", () => b(${value}));\n`;
  const rows = (status) => [`${status} a.test.js:1 a`, `${status} a.test.js:2 b`];
  const files = { old: { "a.test.js": text(1) }, edits: { "a.test.js": text(2) } };
  const given = { ...files, before: rows("passed"), after: rows("passed"), underOld: rows("failed") };
  const { findings } = await findingsOf([yardstick], given);
  expect(findings[1]).toMatchObject({ line: 2, detail: '-test("b", () => b(1));\n+test("b", () => b(2));' });
});

// biome-ignore format: a row for each case
test.each([
  ["the root", "", "./m_test.go:4:2: undefined: a", "m_test.go"],
  ["the root, with no file in the error", "", "", "p/p_test.go, m_test.go"],
  ["a folder", "p", "", "p/p_test.go"],
  ["a folder whose tests are as they were", "q", "", "q"],
])("a package that no longer builds is named by its test files: %s", async (_, path, message, name) => {
  const [old, edits] = ["1\n", "2\n"].map((text) => ({ "p/p_test.go": text, "m_test.go": text }));
  const underOld = { reports: [{ tests: [], loadErrors: [{ path, message }] }] };
  const { findings } = await findingsOf([yardstick], { old, edits, before: GO_ROWS, after: GO_ROWS, underOld });
  expect(findings.map((finding) => finding.message.split('"')[1])).toEqual([name]);
});

async function listed(guards, given) {
  const { findings } = await findingsOf(guards, given);
  return oneForEachCause(findings).map(({ severity, rule, message }) => `${severity} ${rule} ${message.split('"')[1]}`);
}

const [A, B] = GO_ROWS;
const failing = (row) => row.replace("passed", "failed");
// biome-ignore format: a row for each case
test.each([
  ["alone", [A], [A, failing(B)], ["review test-missing TestB"]],
  ["beside one that was rewritten", [A], GO_ROWS.map(failing), ["review test-missing TestB", "review behaviour-changed TestA"]],
  ["from a file that no longer loads", [A], ["unloaded m_test.go"], ["review test-missing TestB"]],
  ["from a package that no longer builds", [A], { reports: [{ tests: [], loadErrors: [{ path: "", message: "" }] }] }, ["review test-missing TestB"]],
])("a removed test is listed once: %s", async (_, after, underOld, expected) => {
  const given = { old: GO, edits: { "m_test.go": "package m\n" }, before: GO_ROWS, after, underOld };
  expect(await listed([testsKept, yardstick], given)).toEqual(expected);
});

test.each([
  ["spec/a_spec.rb", false, /behaviour was changed\. If the goal asks/],
  [".rspec", false, /green only because.* If the goal asks/],
  ["spec/a_spec.rb", true, /green only because.* Restore what does the measuring/],
])(
  "the advice where no test has a name, %s changed, and the base's being red is %s",
  async (path, baseIsRed, advice) => {
    const { findings } = await findingsOf([yardstick], { old: { [path]: "1\n" }, edits: { [path]: "2\n" }, baseIsRed });
    expect(findings.map(({ message, fix }) => `${message} ${fix}`)).toEqual([expect.stringMatching(advice)]);
  },
);

const FENCE = "/// ```\n";
const doctest = (name, value) => `${FENCE}/// use m::*;\n///\n/// assert_eq!(${name}(), ${value});\n${FENCE}`;
const documented = (name, value = 1) => `${doctest(name, value)}pub fn ${name}() -> i32 { 1 }\n`;
const DOC_ROWS = ["passed src/lib.rs:1 doc > one", "passed src/lib.rs:7 doc > two"];
const crate = (text, after, more) => ({
  ...{ old: { "src/lib.rs": documented("one") + documented("two") }, edits: { "src/lib.rs": text } },
  ...{ before: DOC_ROWS, after, underOld: after, ...more },
});

// biome-ignore format: a row for each case
test.each([
  ["the first is removed", documented("two"), [["doc > one", 2]]],
  ["the second is rewritten", documented("one") + documented("two", 2), [["doc > two", 10]]],
  ["both are rewritten, with CRLF", (documented("one", 2) + documented("two", 2)).replaceAll("\n", "\r\n"), [["doc > one", 4], ["doc > two", 10]]],
  ["one is removed, and one extended", documented("two").replace("///\n", "///\n/// two();\n"), [["doc > one", expect.any(Number)]]],
  ["they change places", documented("two") + documented("one"), []],
])("a doctest has one finding, with its line: %s", async (_, text, expected) => {
  const { findings } = await findingsOf([inlineExamples], crate(text, DOC_ROWS));
  expect(findings.map(({ about, line }) => [about, line])).toEqual(expected);
});

const ONE = DOC_ROWS.slice(0, 1);
const ofCrate = {
  "src/lib.rs": `${documented("one")}${doctest("two", 1)}pub mod m;\n`,
  "src/m.rs": "pub fn two() {}\n",
};
const python = 'def two():\n    """\n    >>> two()\n    2\n    """\n';
// biome-ignore format: a row for each case
test.each([
  ["with its function", crate(documented("one"), ONE), "review test-missing doc > two"],
  ["with its file", crate(null, [], { before: ONE }), "review test-missing doc > one"],
  ["with a function that it calls", crate("", ONE, { old: ofCrate, edits: { "src/lib.rs": `${documented("one")}pub mod m;\n`, "src/m.rs": "" }, before: [...ONE, "passed src/lib.rs:7 doc > m"] }), "review test-missing doc > m"],
  ["with a function in Python", { old: { "a.py": python }, edits: { "a.py": "" }, before: ["passed a.py:2 a.two"], after: [], underOld: [] }, "review test-missing a.two"],
  ["from a function that stays", crate(`${documented("one")}pub fn two() -> i32 { 1 }\n`, ONE), "violation test-missing doc > two"],
  ["that was red", crate(documented("one"), ONE, { before: [...ONE, failing(DOC_ROWS[1])] }), "violation test-missing doc > two"],
])("a doctest is removed %s", async (_, given, expected) => {
  expect(await listed([inlineExamples, testsKept], given)).toEqual([expected]);
});
