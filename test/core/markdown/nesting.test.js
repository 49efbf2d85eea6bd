import { expect, test } from "vitest";
import { outline } from "../../../src/core/markdown/outline.ts";
import { readDocument } from "../../../src/features/grade/document.ts";
import { readPage } from "../../../src/features/grade/rules/page.ts";

const READERS = [
  ["an issue", 32, (text) => outline({ text, line: 1 }, "a.md", "en")],
  ["a graded document", 48, (text) => readPage("a.md", readDocument("a.md", text, undefined, "en").front, "en")],
];
const listOf = (levels, indent) => Array.from({ length: levels }, (_, at) => `${indent(at)}- a`).join("\n");
const SHAPES = [
  (levels) => listOf(levels, (at) => "  ".repeat(at)),
  (levels) => listOf(levels, (at) => "\t".repeat(at / 2) + "  ".repeat(at % 2)),
  (levels) => `${">".repeat(levels)} a`,
  (levels) => `${"1. ".repeat(levels)}a`,
];

test.each(READERS)("%s is read to %i levels, and refused at the line that passes them", (_, most, read) => {
  for (const shape of SHAPES) {
    expect(() => read(shape(most))).not.toThrow();
    const deep = `# Title\n\n${shape(most + 1)}`;
    const problem = expect.objectContaining({ line: deep.split("\n").length });
    expect(() => read(deep)).toThrow(expect.objectContaining({ code: "too-deep", problem }));
    expect(() => read(`~~~\n${deep}\n~~~`)).not.toThrow();
  }
});

test("a graded document with finding comments is refused at the line in the file", () => {
  const comment = "<!-- specdojo:finding id=F001 severity=major rule=dead-link line=1 No file. -->";
  const [, , read] = READERS[1];
  expect(() => read(`---\ntitle: T\n---\n${comment}\n${">".repeat(49)} a\n`)).toThrow(
    expect.objectContaining({ code: "too-deep", problem: expect.objectContaining({ line: 5 }) }),
  );
});
