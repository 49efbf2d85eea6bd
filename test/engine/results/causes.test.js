import { expect, test } from "vitest";
import { oneForEachCause } from "../../../src/engine/results/causes.ts";
import { ownFailures, Results } from "../../../src/proof/results.ts";

const GRADES = { "✗": "violation", "?": "review", "·": "note" };

/** From a row such as `✗ test-missing a.js:3 adds | its detail`. */
function findingOf(row) {
  const [head, ...detail] = row.split(" | ");
  const [, mark, rule, file, line, about] = /^(.) (\S+) ?([^\s:]*):?(\d*) ?(.*)$/.exec(head);
  return {
    ...{ rule, severity: GRADES[mark], message: `${rule} of ${about}` },
    ...{ file: file || undefined, line: Number(line) || undefined, about: about || undefined },
    ...(detail.length > 0 && { detail: detail.join("\n") }),
  };
}

// biome-ignore format: a row for each case, with the places of the findings that are kept
test.each([
  ["a deleted test that the base's tests miss too", ["✗ test-missing a.js:3 adds", "✗ yardstick-bent a.js:1 adds"], [0]],
  ["another test that was changed", ["? test-missing a.js:3 adds", "? behaviour-changed a.js:9 halves"], [0, 1]],
  ["a twin that is graver", ["? test-missing a.js:3 adds", "✗ yardstick-bent a.js:1 adds"], [0, 1]],
  ["a repeat that is graver", ["? test-missing a.js:3 adds", "✗ test-missing a.js:9 halves"], [1]],
  ["behaviour that went with its test", ["? test-missing a.js:3 adds", "? no-biting-test"], [0]],
  ["a parent", ["✗ test-missing a.js:1 sums", "✗ test-missing a.js:2 sums > adds"], [1]],
  ["a parent whose child changed", ["? behaviour-changed a.js:1 sums", "? behaviour-changed a.js:8 sums > adds"], [1]],
  ["a name that only starts alike", ["? no-assertion a.js:1 sum", "? no-assertion a.js:8 sums > adds"], [0, 1]],
  ["tests of two files", ["✗ test-skipped a.js:1 adds", "✗ test-skipped b.js:1 adds"], [0, 1]],
  ["a note beside a fault", ["· suppression a.js:1", "✗ suppression a.js:2"], [0, 1]],
  ["a doctest's lines", ["? behaviour-changed a.py", "? behaviour-changed a.py", "? behaviour-changed a.py:4 a.f"], [0]],
  ["a stub on two lines, and another", ["? stub-marker a.js:2", "? stub-marker a.js:3", "? stub-marker a.js:20"], [0, 2]],
  ["a stub that no test runs", ["? stub-marker a.js:2", "? not-executed a.js:3 | 3 of 4: | a.js:3: x | a.js:6: y"], [0]],
  ["other lines that no test runs", ["? stub-marker a.js:2", "? not-executed a.js:3 | 3 of 4: | a.js:3: x | a.js:40: y"], [0, 1]],
  ["criteria with no test at all", ["? no-biting-test", "? criterion-open : unclaimed", "? criterion-open : no-document"], [0, 2]],
  ["an example and its criterion", ["? example-untested a.js f(1)", "? criterion-open : f(1)", "? criterion-open : g(2)"], [1, 2]],
  ["one type error in two gates", ["✗ gate-red | src/a.ts(3,5): error TS2322", "✗ gate-red | ./src/a.ts:3:5 - error"], [0]],
  ["the gate that reports more", ["✗ gate-red | ✗ adds  a.js:3", "✗ gate-red | ✗ adds  a.js:3 | ✗ halves  a.js:9"], [1]],
  ["two errors on one line", ["✗ gate-red | a.ts:3:5 error", "✗ gate-red | a.ts:3:9 error"], [0, 1]],
  ["files of one name", ["✗ gate-red | web/a.ts:3:5 error", "✗ gate-red | api/a.ts:3:5 error"], [0, 1]],
  ["two gates that print nothing", ["✗ gate-red", "✗ gate-red"], [0, 1]],
])("%s", (_, rows, kept) => {
  const findings = rows.map(findingOf);
  const told = ({ rule, severity, message, file, line }) => ({ rule, severity, message, file, line });
  expect(oneForEachCause(findings).map(told)).toEqual(kept.map((place) => told(findings[place])));
});

test("the other places, and the setting that hid the tests, are in the detail", () => {
  const rows = [
    "✗ test-missing a.js:3 adds",
    "✗ test-missing a.js:9 halves",
    "✗ yardstick-bent .rc:1 adds | +grep: two",
  ];
  expect(oneForEachCause(rows.map(findingOf))).toEqual([
    {
      ...{ rule: "test-missing", severity: "violation", file: "a.js", line: 3, message: "test-missing of adds" },
      detail: "a.js:9: halves\n.rc:1: yardstick-bent of adds\n+grep: two",
    },
  ]);
});

test.each([
  ["a parent fails for its child", { a: "1 subtest failed", "a > b": "1 !== 2", c: "thrown" }, ["a > b", "c"]],
  ["a child is cut short by its parent", { a: "thrown", "a > b": "test did not finish before its parent" }, ["a"]],
])("failing tests count once where %s", (_, messages, names) => {
  const tests = Object.entries(messages).map(([name, message]) => ({ id: name, name, message, status: "failed" }));
  expect(ownFailures(new Results([{ tests, loadErrors: [] }]), []).map(({ name }) => name)).toEqual(names);
});
