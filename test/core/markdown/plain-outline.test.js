import fc from "fast-check";
import { expect, test } from "vitest";
import { fullOutline } from "../../../src/core/markdown/outline.ts";
import { plainOutline } from "../../../src/core/markdown/plain-outline.ts";

const oneOf = (list) => fc.constantFrom(...list);
const mostly = (usual, odd) => fc.oneof({ weight: 12, arbitrary: oneOf(usual) }, { weight: 1, arbitrary: oneOf(odd) });

const indent = mostly(["", "", "", "", " ", "  ", "  ", "   ", "    "], ["     ", "      ", "\t", "\u3000", "\u2003"]);
const mark = mostly(
  ["", "", "", "- ", "- ", "* ", "+ ", "1. ", "2) ", "10. ", "-   ", "・", "１．"],
  ["-", "-     ", "-\t", "1.", "01. ", "1234567890. ", "> ", "- - ", "- # ", "#", "# ", "####### ", "＃ ", "[x] "],
);
const words = mostly(
  ["word", "two words  ", "key: `a`", "[ ] open", "[x]", "**bold**", "日本語。", "a | b", "3 items", "[a](b)", "a <b>"],
  [
    "",
    "---",
    "===",
    "***",
    "* *",
    "_ _ _",
    "|-|-|",
    ":-|-",
    "<div>",
    "a <!-- b",
    "-->",
    "[a]: b",
    "a #",
    "~~~",
    "```",
  ].concat(["````", "``` `", "a\u2028b", "a\0", "a\rb", "a\t", "\u3000", "<h2>a</h2>", "2.", "``a``"]),
);
const line = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(indent, mark, words).map((parts) => parts.join("")) },
  { weight: 3, arbitrary: oneOf(["", "", " "]) },
  { weight: 1, arbitrary: fc.tuple(oneOf(["# ", "###  ", "＃＃\u3000"]), words).map((parts) => parts.join("")) },
  { weight: 1, arbitrary: oneOf(["```", "```", "```JS x", "  ````", "---", "---"]) },
);

test("what is read without markdown-it is read as markdown-it reads it", () => {
  let read = 0;
  const property = fc.property(fc.array(line, { minLength: 2, maxLength: 9 }), (lines) => {
    const plain = plainOutline(lines, 3);
    if (!plain) return;
    read += 1;
    expect(plain).toStrictEqual(fullOutline(lines, 3, "a.md", "en"));
  });
  fc.assert(property, { seed: 11, numRuns: 5000 });
  expect(read).toBeGreaterThan(1000);
});

test("an ordinary issue needs no markdown-it", () => {
  const lines = ["# 題", "", "Some", "prose.", "## List", "- [ ] one", "  1. two", "・三", "", "```sh", "# ls", "```"];
  expect(plainOutline(lines, 1)?.map(({ kind, depth }) => `${kind} ${depth}`)).toEqual([
    ...["heading 0", "text 0", "text 0", "heading 0"],
    ...["item 0", "item 1", "item 0", "fence 0"],
  ]);
});

test("lists that are nested too deeply are left to be refused", () => {
  const lines = Array.from({ length: 33 }, (_, depth) => `${"  ".repeat(depth)}- item`);
  expect(plainOutline(lines.slice(0, 32), 1)).toStrictEqual(fullOutline(lines.slice(0, 32), 1, "a.md", "en"));
  expect(plainOutline(lines, 1)).toBeUndefined();
});
