import { expect, test } from "vitest";
import { applyRules } from "../../../src/features/qualify/apply-rules.ts";
import { parseIssue } from "../../../src/features/qualify/issue/issue.ts";

const SOUND = `# [Feature] Show due dates
## Acceptance Criteria
- A bill shows its due date
## Plan
test_command: npm test
reference_module: {kind: new-shape, reason: the first date}
### U-001 Date
A bill has a date.
- files: a.js
- contract: add it
- T-001 the date is there
`;
const SECOND = "### U-002 Page\nIt is shown.\n- files: b.js\n- contract: show it\n";
const REFERENCE = /\{kind.*/;

const findingsOf = (text, lang = "en") =>
  applyRules(parseIssue({ text, name: "issue.md" }, lang), lang).findings.filter(
    ({ severity }) => severity === "blocker",
  );
const placesOf = (text) => findingsOf(text).map(({ rule, line }) => `${rule}:${line}`);
const edit = (from, to) => SOUND.replace(from, to);
const tests = (count) => Array.from({ length: count }, (_, n) => `- T-10${n} case ${n}\n`).join("");

test.each([
  ["a sound Plan", SOUND, []],
  ["no Plan", "# [Bug] It breaks", ["ac-missing:1"]],
  [
    "criteria only inside the Plan",
    `${edit("## Acceptance Criteria", "## Notes")}### AC\n- It SHALL work`,
    ["ac-missing:1"],
  ],
  ["no unit", SOUND.split("###")[0], ["no-units:4"]],
  ["a placeholder command", edit("npm test", "TODO"), ["test-command-missing:4"]],
  ["no reference", edit(/reference_module.*/, ""), ["reference-module:4"]],
  ...["null", "{kind: other, reason: x}", "{kind: module, reason: x}", "{kind: no-module, reason: TBD}", "src/a/"].map(
    (value) => [value, edit(REFERENCE, value), ["reference-module:6"]],
  ),
  ...[
    "null (one line, one file)",
    "null（なし崩しを避ける）",
    '{"kind": "module", "path": "src/a"}',
    "`{reason: a, b, kind: No-Module}`",
    "\n  - kind: module\n  - path: src/a",
  ].map((value) => [value, edit(REFERENCE, value), []]),
  ["no goal", edit("A bill has a date.", "Acceptance tests."), ["unit-incomplete:7"]],
  ["no files", edit("a.js", "https://example.com/a.js"), ["unit-incomplete:7"]],
  ["no contract", edit("add it", ""), ["unit-incomplete:7"]],
  ["no statement", edit(" the date is there", ":"), ["unit-incomplete:11"]],
  ["a unit twice", SOUND + SECOND.replace("002", "001"), ["duplicate-id:12"]],
  ["a test twice", `${SOUND}- ｔ－００１ again`, ["duplicate-id:12"]],
  ...["### U-1", "### U001", "#### U-001", "## U-001", "### U-0001"].map((start) => [
    start,
    edit("### U-001", start),
    ["malformed-id:7"],
  ]),
  ...["T001", "T-1", "T_001", "T-001a"].map((id) => [id, `${SOUND}- ${id} more`, ["malformed-id:12"]]),
  ["a test outside any unit", `${SOUND}### More\n- T-002 more`, ["malformed-id:13"]],
  ["two tested units", `${SOUND}${SECOND}${tests(1)}`, ["seam-missing:4"]],
  [
    "a seam with no tests",
    `${SOUND}${SECOND}${tests(1)}${SECOND.replace("002", "003")}- seam: true`,
    ["seam-missing:4"],
  ],
  ["a large seam", `${SOUND}${SECOND}- seam: true\n${tests(5)}`, []],
  ["the largest unit", edit("a.js", "a.js, ./a.js, b.js, c.js") + tests(3), []],
  ["four paths", edit("a.js", "a.js, b.js, c.js, a.test.js"), ["unit-oversized:7"]],
  ["five tests", SOUND + tests(4), ["unit-oversized:7"]],
])("%s", (_, text, places) => expect(placesOf(text)).toEqual(places));

test.each([
  ["root_cause: unknown keys are dropped", true],
  ["## Root cause\nThe loop stops early. It might affect tax too.", true],
  ["**Cause:** the cache is stale", true],
  ["This is caused by a stale cache.", true],
  ["原因は不明なキーを捨てていることだ。", true],
  ["", false],
  ["root_cause:\ntest_command: make", false],
  ["root_cause: maybe the cache", false],
  ["Root cause: unknown, needs a look", false],
  ["## Cause\n_No response_", false],
  ["## 原因\nキャッシュの可能性がある。", false],
  ["原因はまだ分かっていない。", false],
  ["It is probably caused by the cache.", false],
  ["It is not caused by the cache.", false],
  ["```\nCaused by: IOException\n```", false],
])("a bug that says %j", (words, isStated) => {
  const text = `---\nlabels: [Bug]\n---\n${SOUND}## Notes\n${words}`;
  expect(placesOf(text)).toEqual(isStated ? [] : ["root-cause-missing:7"]);
});

test.each(["en", "ja"])("pasted and filled in, the fixes in %s make a sound issue", (lang) => {
  const pasted = (text) =>
    findingsOf(text, lang).map(({ fix }) => fix.slice(fix.indexOf("\n") + 1).replace(/<[^>]+>/g, "a.js"));
  const bare = "# [Bug] It breaks\n## Plan\n";
  const [criteria, cause, unit, command, references] = pasted(bare);
  for (const reference of references.split("\n"))
    expect(findingsOf([bare, cause, command, reference, unit, criteria].join("\n"))).toEqual([]);
});

test("the id that a fix offers is free", () => {
  expect(findingsOf(`${SOUND}- T-002 b\n- T-001 c`)).toEqual([
    {
      rule: "duplicate-id",
      severity: "blocker",
      file: "issue.md",
      line: 13,
      message: "T-001 is already defined at line 11.",
      fix: "Change this one to T-003.",
    },
  ]);
});
