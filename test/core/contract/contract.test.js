import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { commandsOf, isCommand } from "../../../src/core/contract/command.ts";
import { digestOf } from "../../../src/core/contract/digest.ts";
import { examplesIn } from "../../../src/core/contract/examples.ts";
import { describeMetric, parseMetric, readValue, targetOf } from "../../../src/core/contract/metric.ts";
import { scopeMatcher } from "../../../src/core/contract/scope.ts";
import { slugOf } from "../../../src/core/contract/slug.ts";
import { codeSpan, fenced, plainText, shorten } from "../../../src/core/findings/text.ts";

const seeded = { seed: 2, numRuns: 300 };
const shellish = fc.string({ unit: fc.constantFrom(..."ab $({})`'\"\\|&;<>#=\n*") });
const anyText = fc.string({ unit: "binary" });

describe("commands", () => {
  test.each([
    "npm test",
    "make all",
    "make check test",
    "./検査.sh",
    "pytest -k 'the and of'",
    "echo it is the end",
    "cargo test that",
  ])("%s is one", (text) => expect(isCommand(text)).toBe(true));

  test.each([
    "make sure it builds",
    "all tests pass",
    "Run the tests.",
    "test that it works",
    "Check that the links look right",
    "テストが通る",
    "[?]",
    "<command>",
    " ",
  ])("%s is not", (text) => expect(isCommand(text)).toBe(false));

  test("are taken apart, past wrappers and into substitutions", () => {
    expect(commandsOf('A=1 npx -y jest a#b 2>&1 | tee log\ntest "$(uv run x.py < in)" = "${B}"')).toMatchObject([
      { words: ["jest", "a#b", "2"], output: "pipe" },
      { words: ["tee", "log"] },
      { words: ["x.py"], inputs: ["in"], output: "substitution" },
      { words: ["test", "$_", "=", "$_"] },
    ]);
  });

  test("whatever is written, taking it apart never throws", () => {
    fc.assert(
      fc.property(shellish, (text) => commandsOf(text).every(({ words }) => words.length > 0)),
      seeded,
    );
  });
});

describe("metrics", () => {
  test.each([
    ["wc -l < a 2>/dev/null <= base / 2", "wc -l < a 2>/dev/null", 5],
    ["`grep -c x a`≥ＢＡＳＥ＋０.１", "grep -c x a", 10.1],
    ["echo 1 = 0", "echo 1", 0],
  ])("%s", (text, command, target) => {
    const metric = parseMetric(text);
    expect([metric.command, targetOf(metric.target, 10)]).toEqual([command, target]);
  });

  test.each(["wc -l", "<= 3", "a <= base / 0", "a <= few", "a > out.txt"])("%s is none", (text) =>
    expect(parseMetric(text)).toBeUndefined(),
  );

  test("read back as they were written", () => {
    const metric = fc.record({
      kind: fc.constant("metric"),
      command: shellish.map((text) => `x${text}x`),
      comparator: fc.constantFrom("<", "<=", "==", "!=", ">=", ">"),
      target: fc.constantFrom("3", "base", "base - 5", "base * 0.9"),
    });
    fc.assert(
      fc.property(metric, (given) => void expect(parseMetric(describeMetric(given))).toEqual(given)),
      seeded,
    );
  });

  test("print one number", () => {
    expect(["  7\r\n", "\n> a@1 count\n> wc\n\n81.5%\n", "1\n2\n", "7 files", ""].map(readValue)).toEqual([
      7,
      81.5,
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe("examples in a criterion", () => {
  test.each([
    ['`parse("a:b", f(1))` returns `["a", "b"]`', { inputs: ["a:b"], result: '["a", "b"]' }],
    ["`cut('x)y')` は `x` を返す", { inputs: ["x)y"], result: "x" }],
    ['`slug("A b") === "a-b"`', { inputs: ["A b"], result: '"a-b"' }],
    ['parse("") throws a TypeError', { inputs: [""], result: undefined }],
  ])("%s", (text, example) => expect(examplesIn(text)).toMatchObject([example]));

  test.each(['`console.log("debug")` is removed', "The file(s) are listed", 'open("x" returns'])(
    "%s has none",
    (text) => {
      expect(examplesIn(text)).toEqual([]);
    },
  );
});

test("a scope holds files, folders and globs, from the root or the start folder", () => {
  const inScope = scopeMatcher({ folder: "web", scope: ["./src/**/*.js", "docs/", "app/[id]/page.tsx"] });
  const inside = ["web/src/.hidden/a.js", "src/a.js", "docs/a/b.md", "web/app/[id]/page.tsx"];
  expect([...inside, "web/src/a.ts", "docs-old/a.md", "api/src/a.js"].filter(inScope)).toEqual(inside);
});

test("a digest ignores the order of keys, and nothing else", () => {
  expect(digestOf({ a: 1, b: [{ c: 2, d: 3 }] })).toBe(digestOf({ b: [{ d: 3, c: 2 }], a: 1 }));
  expect(digestOf([1, 2])).not.toBe(digestOf([2, 1]));
});

test("any title gives a short slug that git takes as a branch name", () => {
  expect(["[Bug] Dates: off by 1!", "日付を 直す。", "?!"].map(slugOf)).toEqual([
    "dates-off-by-1",
    "日付を-直す",
    "work",
  ]);
  fc.assert(
    fc.property(anyText, (title) => /^[\p{L}\p{N}][\p{L}\p{N}\p{M}-]{0,39}$/u.test(slugOf(title))),
    seeded,
  );
});

test("any text can be shortened, fenced and printed", () => {
  const property = fc.property(fc.oneof(anyText, shellish), fc.integer({ min: 1, max: 9 }), (text, most) => {
    expect(shorten(text, most).isWellFormed()).toBe(true);
    expect(plainText(text)).not.toMatch(/[^\P{Cc}\t\n]/u);
    expect(text).not.toContain(/^`+/.exec(fenced(text))[0]);
    expect(`${text}`.split(/[^`]+/)).not.toContain(/^`+/.exec(codeSpan(`x${text}`))[0]);
  });
  fc.assert(property, seeded);
});

test("any number of assignments and wrappers may stand before a program", () => {
  expect(commandsOf(`${"A=1 env -i ".repeat(8000)}make all`)).toEqual([{ words: ["make", "all"], inputs: [] }]);
});
