import fc from "fast-check";
import { expect, test } from "vitest";
import { claimsSchema } from "../../../src/core/contract/claims.ts";
import { parseClaims } from "../../../src/core/contract/parse-claims.ts";
import { InputError } from "../../../src/core/findings/errors.ts";

const read = (text) => parseClaims(text, 12, "evidence.json", "en");

test.each([
  '{"AC-1": {"tests": ["adds"]}}',
  '// Mine.\r\n{"AC-1": {"tests": ["adds",], /* all */ },}\r\n',
  '```json\n{"AC-1": {"tests": ["adds"]}}\n```\n',
  ...["ac-1", "AC1", "AC-01", "ac_1", "AC 1", "1", "ＡＣ－１", "AC‑1", "AC-1: It adds"].map(
    (id) => `{"${id}": "adds"}`,
  ),
  '{"AC-1": ["adds", " adds ", "", null, 7]}',
  '{"AC-1": {"test": "adds", "why": "It does.", "files": null, "person": ""}, "AC-2": null, "AC-3": {}}',
  '{"AC-1": {"Tests": [{"name": "adds", "file": "sum.test.js"}]}}',
  '{"AC-1": [{"name": "adds"}]}',
  '{"criteria": {"AC-1": {"tests": ["adds"]}}}',
  '[{"id": "AC-1", "name": "It adds", "tests": ["adds"]}]',
  '{"evidence": [{"criterion": 1, "tests": "adds"}]}',
])("%j claims one test", (text) => {
  expect(read(text)).toEqual({ claims: { "AC-1": { tests: ["adds"] } }, ignored: [] });
});

test.each([
  ['{"AC-12": "README.md"}', { "AC-12": { files: ["README.md"] } }],
  ['{"AC-2": {"file": "docs/a b.md"}}', { "AC-2": { files: ["docs/a b.md"] } }],
  ['{"AC-1": "writes out.md"}', { "AC-1": { tests: ["writes out.md"] } }],
  ['{"AC-1": {"person": "目で見るしかない"}}', { "AC-1": { person: "目で見るしかない" } }],
  ['{"AC-1": {"person": true}, "AC-2": {"person": false}}', { "AC-1": { person: "true" } }],
  ['{"AC-1": "a", "ac1": "b"}', { "AC-1": { tests: ["a", "b"] } }],
  ["", {}],
  ["null", {}],
])("%j is read as %j", (text, claims) => {
  expect(read(text).claims).toEqual(claims);
});

test("keys that name no criterion are listed, and claim nothing", () => {
  expect(read('{"AC-0": "a", "AC-13": "a", "AC-1b": "a", "T-001": "a", "note": "a"}')).toEqual({
    claims: {},
    ignored: ["AC-0", "AC-13", "AC-1b", "T-001", "note"],
  });
});

test.each([
  ['{\n"AC-1": ["a"\n"b"]}', { line: 3, message: expect.stringContaining("comma expected") }],
  ['```\n{"AC-1"： "a"}\n```', { line: 2, message: expect.stringContaining("U+FF1A") }],
  ['{"AC-1": ["a"', { line: 1 }],
  ['["adds"]', { message: expect.stringContaining("by criterion") }],
  ['"adds"', { message: expect.stringContaining("by criterion") }],
  ["[".repeat(100_000), { message: expect.stringContaining("nested") }],
  ["[}".repeat(100_000), { line: 1 }],
])("fault %#: the cause and the place are named", (text, problem) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ problem: expect.objectContaining({ file: "evidence.json", ...problem }) }),
  );
});

test("any JSON gives claims that a journal can hold, or an input error", () => {
  const key = fc.constantFrom("AC-1", "tests", "files", "person", "name", "id", "criteria", "__proto__");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value")),
    ),
  }));
  const holds = (given) => {
    try {
      return claimsSchema.safeParse(read(JSON.stringify(given)).claims).success;
    } catch (error) {
      return error instanceof InputError;
    }
  };
  fc.assert(fc.property(value, holds), { seed: 3, numRuns: 500 });
});
