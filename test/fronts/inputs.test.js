import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonValuesIn } from "../../src/agents/json.ts";
import { parseSettings } from "../../src/commands/settings/settings.ts";
import { excessIn } from "../../src/core/contract/json-limits.ts";
import { FIRST_FAULT } from "../../src/core/findings/errors.ts";
import { readJournal } from "../../src/engine/store/journal.ts";
import { parseRecord } from "../../src/features/grade/stored/record.ts";
import { askerFor } from "../../src/fronts/cli/answers.ts";
import { parseProof, proofSchema } from "../../src/proof/proof-file.ts";
import { scratch } from "../support/scratch.js";

const fileOf = (content) => join(scratch({ file: content }), "file");
const askerOf = (content) => askerFor({ answers: fileOf(content) }, "en");

test.each(["step.tool", "Step.Tool", "ｓｔｅｐ．ｔｏｏｌ", " step.tool "])(
  "an answer is found under the id %j",
  async (id) => {
    const ask = askerOf(JSON.stringify({ [id]: "Git" }));
    expect(await ask({ id: "step.tool", text: "", options: [] })).toEqual({ value: "Git", by: "flag" });
  },
);

test.each([
  ['{\n"a": "b",\n}', { line: 3, message: expect.stringContaining("not valid JSON") }],
  ['{\n"a"：\n"b"}', { line: 2, message: expect.stringContaining("not valid JSON") }],
  ["```json\n{}\n```", { message: expect.stringContaining("`") }],
  ['{"a": "b", "c": null}', { message: expect.stringContaining('"c"') }],
  ['{"a": [["b"]]}', { message: expect.stringContaining('"a"') }],
  ['["a"]', { message: expect.stringContaining("not a JSON object") }],
])("the fault of the answers file %j is named", (content, problem) => {
  expect(() => askerOf(content)).toThrow(
    expect.objectContaining({ code: "bad-answers", problem: expect.objectContaining(problem) }),
  );
});

test("a journal past its limit is refused unread", () => {
  const path = fileOf("");
  truncateSync(path, 257 * 1024 * 1024);
  expect(() => readJournal(path, "en")).toThrow(expect.objectContaining({ code: "too-large" }));
});

test("the answers to a long id are given in turn, with those to its other spellings", async () => {
  const id = "a".repeat(100_000);
  const ask = askerOf(JSON.stringify({ [id.toUpperCase()]: "first", [id]: Array(50_000).fill("next") }));
  const question = { id, text: "", options: [] };
  expect([(await ask(question)).value, (await ask(question)).value]).toEqual(["first", "next"]);
});

test.each([
  ["an answers file", askerOf],
  ["a proof", (text) => parseProof(text, "proof.json", "en")],
  ["a grade file", (text) => parseRecord(text, "a.md.json", "en")],
])("%s past a limit of JSON is refused unparsed", (_, read) => {
  expect(() => read("[".repeat(65))).toThrow(expect.objectContaining({ code: "too-deep" }));
  expect(() => read(`[${",".repeat(2_000_000)}`)).toThrow(expect.objectContaining({ code: "too-large" }));
});

test("brackets in a text of JSON are no nesting", () => {
  expect(excessIn(JSON.stringify([`\\"${"[".repeat(65)}`]))).toBeUndefined();
  expect(excessIn(`["\\\\",${"[".repeat(64)}`)).toEqual({ kind: "too-deep", offset: 69 });
});

test("checking a damaged proof stops at its first fault", () => {
  const proof = JSON.parse(readFileSync(join(import.meta.dirname, "../formats/proof-1.json"), "utf8"));
  const { error } = proofSchema.safeParse({ ...proof, findings: Array(1000).fill({}) }, FIRST_FAULT);
  expect(error.issues).toHaveLength(1);
});

test("JSON among prose is found whatever the number of escapes in it", () => {
  const [{ a }, ...rest] = jsonValuesIn(`Here: {"a": "${"\\n".repeat(4_000_000)}\\"]"} ["open\n[1]`);
  expect([a.length, rest]).toEqual([4_000_002, [[1]]]);
});

test("settings copied from a web page have plain spaces, except in quotes", () => {
  const text = "gate:\n  - npm test\n  - grep 'a b' c\ncarry: [a, b] # two".replaceAll(" ", "\u00a0");
  expect(parseSettings(text, "donewhen.yaml", "en")).toEqual({
    gate: ["npm test", "grep 'a\u00a0b' c"],
    carry: ["a", "b"],
  });
});
