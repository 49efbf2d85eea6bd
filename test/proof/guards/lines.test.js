import { describe, expect, test } from "vitest";
import { lostAssertions } from "../../../src/proof/guards/assertions-kept.ts";
import { isStub } from "../../../src/proof/guards/stubs.ts";
import { isSuppression } from "../../../src/proof/guards/suppressions.ts";
import { addedLines, isProgram, sourceLines } from "../../../src/proof/source/changed-lines.ts";

const sides = async (file, before, after) => ({
  before: await sourceLines(file, before),
  after: await sourceLines(file, after),
});
const added = async (isMarked, file, before, after) =>
  addedLines(await sides(file, before, after), isMarked).map(({ line }) => line);
const PAD = `const pad = "${"0".repeat(200_000)}";`;

describe("an added line", () => {
  test.each([
    ["a.js", `${PAD} // TODO: implement`, true],
    ["a.js", `${PAD} const f = () => { throw new Error("not implemented"); }; const g = \`\${pad} %s\`;`, true],
    ["a.js", `class Abstract {} ${PAD} function f() { throw new Error("not implemented"); }`, true],
    ["a.js", `function f() { throw new Error("bad input"); } const label = "not implemented";`, false],
    ["a.min.js", "function f(){throw new Error('unimplemented')}", true],
    ["a.py", "raise NotImplementedError", true],
    ["a.py", "@abstractmethod\ndef f(self):\n    raise NotImplementedError", false],
    ["vendor/lib.js", "// TODO: tidy", false],
    ["vendor/lib.js", "throw new Error('not implemented');", true],
  ])("of %s is a stub or not (%#)", async (file, text, expected) => {
    expect((await added(isStub, file, "", text)).length > 0).toBe(expected);
  });

  test.each([
    ["a.js", `${PAD} // eslint-disable-line`],
    ["a.js", `/${"*".repeat(200_000)} @ts-ignore */`],
    ["a.py", "@typing.no_type_check"],
    ["a.py", "@t.no_type_check"],
    ["a.py", "x = 1  # pyright: basic"],
    ["vendor/a.py", "x = 1  # type: ignore"],
    ["a.cs", "#pragma warning disable CS0168"],
  ])("of %s is a suppression (%#)", async (file, text) => {
    expect(await added(isSuppression, file, "", text)).toEqual([1]);
  });

  test("is not one that moved, nor an old comment on changed code", async () => {
    expect(await added(isStub, "a.js", "f(); // TODO: x\ng();", "g();\nf(1); // TODO: x")).toEqual([]);
    expect(await added(isStub, "a.js", "// TODO: x", "// TODO: x\n// TODO: x")).toEqual([2]);
  });

  test.each([
    ["src/fixtures/seed.js", true],
    ["third_party/a.min.js", true],
    ["test/fixtures/input.js", false],
    ["README.md", false],
    ["package-lock.json", false],
  ])("%s is read as a program: %s", (path, expected) => {
    expect(isProgram(path)).toBe(expected);
  });
});

test.each([
  ["a.pm", "assert_equal(add(2, 3), 5);\nassert_equal(add(2, 0), 2);", "assert_equal(add(2, 0), 2);", [1]],
  ["a.pm", "is(add(2, 3), 5);", "# is(add(2, 3), 5);", [1]],
  ["a.c", "assert(add(2, 3) == 5);", "assert(add(2, 3) == -1);", [1]],
  ["a.lua", "check(add(2, 3) == 5)\nf()", "f()", [1]],
  ["a.rb", 'raise "wrong" unless add(2, 3) == 5', "", [1]],
  ["a.js", 'if (add(2, 3) !== 5) {\n  throw new Error("wrong");\n}', "", [2]],
  ["a.sh", '[ "$(add 2 3)" = 5 ] || exit 1', "true", [1]],
  ["a.py", "if __name__ == '__main__':\n    self_test()", "if __name__ == '__main__':\n    pass", [2]],
  ["a.c", "f();\nassert(add(2, 3) == 5);", "assert( add(2,3) == 5 ); // moved\ng();", []],
  ["a.js", 'throw new Error("not implemented");', "return a + b;", []],
  ["a.js", 'if (!a) throw new Error("no a");', 'if (a === undefined) throw new TypeError("no a");', []],
  ["a.js", 'const assert = require("assert");', 'const assert = require("node:assert");', []],
  ["a.js", 'log("assert this"); // assert that', "", []],
])("lost assertions of %s (%#)", async (file, before, after, expected) => {
  expect(lostAssertions(await sides(file, before, after)).map(({ line }) => line)).toEqual(expected);
});
