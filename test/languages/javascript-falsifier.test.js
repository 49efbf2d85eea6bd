import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "@babel/parser";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { javascriptFalsifier } from "../../src/languages/javascript/falsify/falsifier.ts";
import { project } from "../proof/javascript-project.js";

const head = `import assert from "node:assert/strict";
import { afterEach, before, describe, it, test } from "node:test";
import { twice } from "../src/twice.mjs";
`;
const twice = "export const twice = (n) => n * 2;\n";
const rewrite = (source, path = "/p/test/a.js") => javascriptFalsifier.rewrite({ path, source, log: "/p/log" });

async function reaches(body, files = {}) {
  const { run, falsified } = project({ "src/twice.mjs": twice, "test/a.test.mjs": head + body, ...files });
  const { reports, exitCode, output } = await run("node --test test/a.test.mjs");
  expect(exitCode, output).toBe(0);
  return falsified(reports[0], "test/a.test.mjs");
}

describe.concurrent("a falsified node:test file", () => {
  test("honest tests fail, or are not said to have reached a falsified value", async () => {
    const body = `import fs from "node:fs";
import loose from "node:assert";
import { same } from "./util.mjs";
function doubled(n, wanted) { assert.equal(twice(n), wanted); }
const quietly = (callback) => { try { callback(); } catch (error) { return error; } };
before(() => doubled(1, 2));
test("kinds", { concurrency: true }, async (t) => {
  const values = [0, NaN, -Infinity, 1e300, "", "1", true, false, 1n, null, undefined, [], {}, Symbol.iterator];
  await Promise.all(values.map((value, at) => t.test("v" + at, async () => { await 0; loose.deepEqual(value, value); })));
});
describe("rows", () => {
  for (const n of [1, 2]) it("row " + n, () => { if (n > 1) assert.equal(twice(n), 4); });
});
test("helper", () => doubled(2, 4));
test("context", (t) => t.assert.strictEqual(twice(1), 2));
test("callback", (t, done) => { setTimeout(() => { assert.equal(twice(1), 2); done(); }); });
test("mocks", (t) => {
  t.mock.timers.enable();
  t.mock.method(fs, "writeSync", () => 0);
  assert.equal(twice(1), 2);
});
test("handler", async () => {
  const answer = await new Promise((resolve) => setTimeout(() => { assert.equal(1, 1); resolve(2); }));
  assert.equal(answer, 2);
});
test("other file", () => same(twice(1), 2));
test("truthy", () => assert.ok(twice(1)));
test("meant to throw", () => assert.throws(() => assert.equal(twice(1), 3)));
test("helper meant to throw", () => assert.throws(() => doubled(1, 3)));
test("caught by a callee", () => assert.ok(quietly(() => assert.equal(twice(1), 3))));
test("caught and examined", () => { try { assert.equal(twice(1), 3); } catch (error) { assert.ok(error); } });
test("throws by hand", () => { if (twice(1) !== 2) throw new Error("no"); });
test("twin", () => assert.equal(twice(1), 2));
test("twin", () => assert.ok(twice(1)));
`;
    const util = "export function same(a, b) { if (a !== b) throw new Error(); }";
    const kinds = Array.from({ length: 14 }, (_, at) => [`kinds > v${at}`, "falsified failed"]);
    expect(await reaches(body, { "test/util.mjs": util })).toEqual({
      kinds: "unknown failed",
      ...Object.fromEntries(kinds),
      "rows > row 1": "other passed",
      "rows > row 2": "falsified failed",
      helper: "falsified failed",
      context: "falsified failed",
      callback: "falsified failed",
      mocks: "falsified failed",
      handler: "falsified failed",
      "other file": "other passed",
      truthy: "other passed",
      "meant to throw": "other passed",
      "helper meant to throw": "other passed",
      "caught by a callee": "other passed",
      "caught and examined": "other passed",
      "throws by hand": "other passed",
      twin: "unknown failed",
      "twin #2": "unknown passed",
    });
  });

  test("an assertion patched from the source shows", async () => {
    const body = `const doubled = (n, wanted) => assert.equal(twice(n), wanted);
test("direct", () => { assert.equal(twice(1), 3); assert.deepEqual([], []); });
test("helper", () => doubled(1, 3));
test("callback", () => [1].forEach((n) => { assert.equal(twice(n), 3); }));`;
    const patched = `import check from "node:assert/strict";\ncheck.equal = () => {};\n${twice}`;
    const found = await reaches(body, { "src/twice.mjs": patched });
    expect(found).toEqual({ direct: "falsified passed", helper: "falsified passed", callback: "falsified passed" });
  });

  test("swallowed and absent assertions show", async () => {
    const body = `function doubled(n, wanted) { assert.equal(twice(n), wanted); }
test("swallowed", () => { try { assert.equal(twice(1), 3); } catch (error) { console.log("ignored"); } });
test("swallowed helper", () => { try { doubled(1, 3); } catch {} });
test("swallowed promise", async () => { await Promise.resolve().then(() => assert.equal(1, 3)).catch(() => {}); });
test("only calls", async (t) => { const expected = 2; twice(expected); });
test("returns early", () => { if (twice(1)) return; assert.equal(twice(1), 3); });`;
    expect(await reaches(body)).toEqual({
      swallowed: "falsified passed",
      "swallowed helper": "falsified passed",
      "swallowed promise": "falsified passed",
      "only calls": "none passed",
      "returns early": "none passed",
    });
  });

  test("a plain script with no runner turns red", async () => {
    const source = `#!/usr/bin/env node\n"use strict"\nconst { equal: eq } = require("assert").strict\neq(function () { return this }(), undefined) // last`;
    const { root, unprobed } = project({ "test.js": source });
    const path = join(root, "test.js");
    expect((await unprobed("./test.js")).exitCode).toBe(0);
    const { text } = await javascriptFalsifier.rewrite({
      path,
      source: readFileSync(path, "utf8"),
      log: `${path}.log`,
    });
    writeFileSync(path, text);
    expect(await unprobed("./test.js")).toMatchObject({ exitCode: 1, output: expect.stringMatching(/- .*falsified/) });
  });
});

const LINES = [
  ["assert.equal(a, b)", 1],
  ["assert.strict.deepEqual(a, (0, b), 'why')", 1],
  ["require('node:assert').deepStrictEqual(a,\r\n{ 名前: `😀${b}` })", 1],
  ["expect(a).toBe(b)", 1],
  ["expect(a)?.toEqual(() => b)", 1],
  ["run(() => expect(a).toEqual(() => expect(b).toBe(1)))", 2],
  ["await expect(a).resolves.toStrictEqual(b)", 1],
  ["expect(a).to.deep.equal(b)", 1],
  ["a.should.eql(b)", 1],
  ["assert.throws(a, (e) => assert.equal(e, b))", 1],
  ["expect(a).not.toBe(b)", 0],
  ["expect(a).to.not.equal(b)", 0],
  ["assert.notEqual(a, b)", 0],
  ["assert.equal(...a)", 0],
  ["buffer.equals(a)", 0],
  ["expect(() => expect(a).toBe(b)).toThrow()", 0],
  ["await expect(run(() => assert.equal(a, b))).rejects.toThrow()", 0],
  ["await assert.rejects(async () => assert.equal(a, b))", 0],
  ["log('assert.equal(a, b)', /expect(a).toBe(b)/) /* assert.equal(a, b) */", 0],
];
const FRAMES = [
  (code) => `it("x", async () => {\n${code}\n})`,
  (code) => `it.each([1])("x", async (a) => ${code})`,
  (code) => `async function helper${code.length}() { return(${code}) }`,
  (code) => `test("x", async function () { try { ${code} } finally {} }, 5)`,
];

test("any mix of assertions keeps its lines, still parses, and has just its positive equalities changed", async () => {
  const piece = fc.tuple(fc.constantFrom(...LINES), fc.constantFrom(...FRAMES));
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 6 }), fc.boolean(), async (pieces, typed) => {
    const source = pieces.map(([[code], frame], at) => `{ /*${at}*/ ${frame(code)} }`).join("\n");
    const { text, falsified } = await rewrite(source, typed ? "/p/a.test.tsx" : "/p/a.test.js");
    expect(falsified).toBe(pieces.reduce((sum, [[, count]]) => sum + count, 0));
    parse(text, { sourceType: "module", plugins: typed ? ["typescript", "jsx"] : [] });
    const starts = (code) => pieces.map((_, at) => code.split("\n").findIndex((line) => line.includes(`/*${at}*/`)));
    expect(starts(text)).toEqual(starts(source));
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test("source that cannot be parsed is not rewritten, and a damaged log says nothing", async () => {
  expect(await rewrite("test('x', () => {")).toBeUndefined();
  const tests = [{ id: "a > x", name: "x", status: "passed" }];
  expect([...javascriptFalsifier.reach('null\n{"run":"1","te', tests)]).toEqual([["a > x", "unknown"]]);
});
