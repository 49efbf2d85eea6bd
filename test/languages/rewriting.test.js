// Probes and mutants are spliced into source text, which has to go on parsing and, with probes, to mean the same.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyWraps } from "../../src/languages/source/wraps.ts";
import { mutantsOf, mutatedTexts } from "../../src/proof/source/mutant.ts";
import { changedCode } from "../../src/proof/source/statements.ts";
import { evidenceOf } from "../proof/guards/evidence.js";

const readNew = async (path, text) => (await changedCode(await evidenceOf({ edits: { [path]: text } })))[0];
const mutantsIn = (code) => code.statements.flatMap(({ id }) => mutantsOf(code, id, false));

function probedText({ file, number, probes }) {
  const wraps = [...new Map(probes.map(({ id, wrap }) => [id, wrap])).values()];
  return applyWraps(file.text, [...file.read((root) => file.syntax.instrument.support(root, number, "log")), ...wraps]);
}

const { statement } = fc.letrec((tie) => ({
  statement: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("out.push(n++);", "n += 2\n", "out.push('é😀');", "out.push([1].map((x) => ({ x, n })))\n"),
    tie("statement").map((inner) => `if (n % 2) ${inner}`),
    fc.tuple(tie("statement"), tie("statement")).map(([a, b]) => `if (n > 3) { ${a} } else ${b}`),
    tie("statement").map((inner) => `for (const i of [1, 2]) ${inner}`),
    tie("statement").map((inner) => `switch (n) { case 0: ${inner} default: n++; }`),
    tie("statement").map((inner) => `try { ${inner} } finally { out.push((() => () => n)()()); }`),
  ),
}));

test("probed JavaScript does what it did, and tells of it", () =>
  fc.assert(
    fc.asyncProperty(fc.array(statement, { minLength: 1, maxLength: 4 }), async (statements) => {
      const text = `"use strict";\nfunction f(n) {\nconst out = [];\n${statements.join("\n")}\nreturn out;\n}\nresult = JSON.stringify([f(0), f(5)]);\n`;
      const code = await readNew("a.js", text);
      const noted = [];
      const process = { env: {}, getBuiltinModule: () => ({ appendFileSync: (_, line) => noted.push(line.trim()) }) };
      const [plain, probed] = [{ result: "" }, { result: "", process }];
      runInNewContext(text, plain);
      runInNewContext(probedText(code), probed);
      expect(probed.result).toBe(plain.result);
      expect(noted).toEqual(expect.arrayContaining([code.statements[0].id, code.statements.at(-1).id]));
    }),
    { seed: 19, numRuns: 40 },
  ));

const own = (path) => [path.replace(/.*\//, ""), readFileSync(join(import.meta.dirname, "../../src", path), "utf8")];
// biome-ignore format: a row for each language
test.each([
  own("languages/source/tokens.ts"),
  own("languages/python/probes/python/donewhen_probe/report.py"),
  ["crlf.py", "\uFEFFdef f(a):\r\n\tif a: return 1\r\n\telif a is None:\r\n\t\tfor b in a: g(b); h(b)\r\n\treturn 'é'.upper()\r\n"],
  ["a.go", 'package a\nfunc F(n int) (string, error) {\nouter:\nfor {\nswitch n {\ncase 1:\nn += 2\nfallthrough\ndefault:\nbreak outer\n}\n}\ngo func() { g(n) }()\nreturn "a", nil\n}'],
  ["a.rs", "//! A.\n#![no_std]\n/// B.\nfn f(n: u8) -> u8 {\n#[allow(unused)]\nlet m = 1;\nmatch n {\n0 => g(n),\n_ => { h(n); 2 }\n}\n}\nconst fn c() -> u8 { 1 }"],
])("%s still parses with its probes, and with each mutant", async (path, text) => {
  const code = await readNew(path, text);
  const mutants = mutantsIn(code).map((mutant) => mutatedTexts([mutant]).get(path));
  expect(mutants.length).toBeGreaterThan(1);
  expect(mutants).not.toContain(text);
  for (const version of [probedText(code), ...mutants])
    expect(code.file.read(({ node }) => [node.hasError], version), version).toEqual([false]);
});

test.each([
  ["a boundary", "if (n < 10) return n;", ["n < 10", "n"]],
  ["a log", "console.log(n + 1);", []],
  ["a check that throws", 'if (n === 0) throw new Error("zero");', []],
  ["the environment", "if (process.env.FAST) n.x = n;", []],
  ["a loop's condition", "while (n > 0) n.x = n;", []],
  ["a message", 'n.why = "that is too long";', []],
  ["a file that deletes folders", "return n + 1;\n}\nfunction g(n) {\nrmSync(f(n), { recursive: true });", []],
  ["a function that deletes files", 'if (!n.dryRun) rmSync(n.path + "/x");', []],
])("what is mutated in %s", async (_, line, expected) => {
  const code = await readNew("a.js", `function f(n) {\n${line}\n}`);
  expect(mutantsIn(code).map(({ start, end }) => code.file.text.slice(start, end))).toEqual(expected);
});
