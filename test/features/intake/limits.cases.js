import { expect, test } from "vitest";
import { parseJson } from "../../../src/features/intake/json-file.ts";
import { Masker } from "../../../src/features/intake/mask/mask.ts";
import { readSheet } from "../../../src/features/intake/sheet/read.ts";

test("each of thousands of names on lines of their own keeps its number", () => {
  const masker = new Masker([]);
  const masked = Array.from({ length: 3000 }, (_, at) => masker.mask(`Acme${at} Inc`));
  expect([masked.at(-1), masker.mask("Ask Acme1499")]).toEqual(["{{var_company_3000}}", "Ask {{var_company_1500}}"]);
});

test("a sheet of too many lines is refused before it is parsed", () => {
  expect(() => readSheet(`\`\`\`\n${"\n".repeat(100_000)}`, "sheet.md", "en")).toThrow(
    expect.objectContaining({ code: "too-large" }),
  );
});

test("JSON is read to its first fault, and a value's line is that of the nearest value that is there", () => {
  const parsed = (text) => parseJson(text, "interview.json", "en");
  expect(() => parsed(`[\n,${"[".repeat(40)}`)).toThrow(
    expect.objectContaining({ code: "bad-json", problem: expect.objectContaining({ line: 2 }) }),
  );
  const { lineOf } = parsed('\n{"a": [1,\r\n{"":\n2},\n3]}');
  expect([[], ["a", 1], ["a", 1, ""], ["a", 1, "b"], ["a", 2]].map(lineOf)).toEqual([2, 3, 4, 3, 5]);
});

test("JSON of too many values is refused before their faults are gathered", () => {
  const parsed = (count) => parseJson(JSON.stringify(Array(count).fill({})), "interview.json", "en");
  expect(parsed(19_999).value).toHaveLength(19_999);
  expect(() => parsed(20_000)).toThrow(expect.objectContaining({ code: "too-large" }));
});

test("a sheet's own prose counts towards its limit, and our fence does not", () => {
  const sheet = (fenced, prose) => `## 現状手順 (procedure)\n\`\`\`json\n"${fenced}"\n\`\`\`\n${prose}\n`;
  const long = "a".repeat(100_001);
  expect(readSheet(sheet(long, "b"), "sheet.md", "en").json.text).toBe(`"${long}"`);
  expect(() => readSheet(sheet("b", `<!--${long}`), "sheet.md", "en")).toThrow(
    expect.objectContaining({ code: "too-large" }),
  );
});
