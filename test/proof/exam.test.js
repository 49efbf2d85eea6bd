import fc from "fast-check";
import { expect, test } from "vitest";
import { admitted } from "../../src/proof/exam/admit.ts";
import { criteriaQuoted, isQuoted } from "../../src/proof/exam/quotes.ts";
import { addedSignatures } from "../../src/proof/exam/signatures.ts";
import { evidenceOf } from "./guards/evidence.js";

const BASE = ["src/a.js", "test/a.test.js", "test/link", "test/deep/b.test.js"];
const examOf = (files) => ({ files, refusedFiles: [], tests: [] });
const fateOf = (...files) => admitted(examOf(files), BASE).refusedFiles.map(({ why }) => why);

test.each([
  ["test/exam.test.js", []],
  ["./tests/test_試験.py", []],
  ["pkg/exam_test.go", []],
  ["src/test/java/ExamTest.java", []],
  ["../exam.test.js", ["outside"]],
  ["test/../../exam.test.js", ["outside"]],
  ["/tmp/exam.test.js", ["outside"]],
  [".GIT/hooks/exam.test.js", ["outside"]],
  ["test/a\nb.test.js", ["outside"]],
  ["test/a.test.js", ["not-new"]],
  ["test/A.test.js", ["not-new"]],
  ["test/link/exam.test.js", ["not-new"]],
  ["test/deep", ["not-new"]],
  ["src/b.js", ["not-a-test"]],
  ["tests/conftest.py", ["not-a-test"]],
  ["test/package.json", ["not-a-test"]],
  ["node_modules/a/test/index.js", ["not-a-test"]],
  ["", ["not-a-test"]],
])("an exam's file at %j", (path, fate) => {
  expect(fateOf({ path, text: "" })).toEqual(fate);
});

test("an exam's files are limited in number and in bytes, and no two share a path", () => {
  const file = (name, text = "") => ({ path: `test/${name}.test.js`, text });
  expect(fateOf(file("x", "あ".repeat(20_000)), file("y", "あ".repeat(20_000)), file("z"))).toEqual(["too-large"]);
  expect(fateOf(...Array.from({ length: 11 }, (_, at) => file(at)))).toEqual(["too-large"]);
  expect(fateOf(file("x"), file("x"))).toEqual(["not-new"]);
});

test("what is admitted stays inside, and admitting it again changes nothing", () => {
  const part = fc.constantFrom("..", ".", "", "test", ".git", "link", "a.test.js", "x.test.js", "C:", "a\\..");
  const file = fc.array(part, { maxLength: 5 }).map((parts) => ({ path: parts.join("/"), text: "x" }));
  const property = fc.property(fc.array(file), (files) => {
    const once = admitted(examOf(files), BASE);
    expect(admitted(once, BASE)).toEqual(once);
    for (const { path } of once.files) expect(path).not.toMatch(/^\/|(?:^|\/)(?:\.\.?|\.git)(?:\/|$)|\\|^test\/link\//);
  });
  fc.assert(property, { seed: 3 });
});

const CONTRACT = {
  title: "Durations",
  goal: "Durations",
  criteria: ["`delayFor` takes such text", "税込の金額を表示する"],
  issue: { text: "It doesn’t read **whole\r\nnumbers** today.\n\n> Days are\n> missing too.\n\n合計は\n切り捨てる。" },
};
test.each([
  ["delayFor takes such text", ["AC-1"]],
  ["AC-1: `delayFor` takes such text.", ["AC-1"]],
  ["「税込の金額を表示する。」", ["AC-2"]],
  ["takes such text", ["AC-1"]],
  ["税込の金額", ["AC-2"]],
  ["It doesn't read whole numbers today.", []],
  ["Days are missing too.", []],
  ["合計は切り捨てる。", []],
  ["It does not read whole numbers today.", false],
  ["It", false],
  ["", false],
])("the quote %j", (quote, criteria) => {
  expect(isQuoted(quote, CONTRACT) && criteriaQuoted(quote, CONTRACT)).toEqual(criteria);
});

// biome-ignore format: a row for each language
test.each([
  ["src/a.ts", "const LIMIT = { SECRET: 1 };\nexport const half = (n: number): number => SECRET;\nexport class Cart {\n  // SECRET\n  add(\n    item: string,\n  ) {\n    const inner = () => SECRET;\n  }\n}\nregister(function own() { SECRET });\n",
    ["const LIMIT", "export const half = (n: number): number =>", "export class Cart", "Cart > add( item: string, )"]],
  ["src/b.js", "const A = 'SECRET'; export function f(x) { return SECRET; }\n", ["const A", "function f(x)"]],
  ["app/a.py", 'RATES = {"SECRET": 1}\n\nclass Cart(Base):\n    def add(self, item, count=1) -> int:\n        """SECRET"""\n        total = SECRET\n',
    ["RATES", "class Cart", "Cart > def add(self, item, count=1) -> int"]],
  ["a.go", "package a\n\ntype Cart struct {\n\tItems []int\n}\n\nfunc (c *Cart) Add(n int) error {\n\treturn SECRET\n}\n",
    ["type Cart", "Cart > Items", "func (c *Cart) Add(n int) error"]],
  ["src/lib.rs", "impl Cart {\n    pub fn add(&self) -> u8 { SECRET }\n}\n#[cfg(test)]\nmod tests {\n    fn SECRET() {}\n}\n",
    ["impl Cart", "Cart > pub fn add(&self) -> u8"]],
  ["src/a.c", "static int add(int a, int b) { return SECRET(a); }\nint main(void) {\n  return SECRET(1);\n  int x = SECRET(2);\n}\n",
    ["static int add(int a, int b)", "int main(void)"]],
  ["test/a.test.js", "export function SECRET() {}\n", []],
])("the examiner is told the names in %s, and no body", async (path, text, expected) => {
  const signatures = await addedSignatures(await evidenceOf({ edits: { [path]: text } }));
  expect(signatures.map((one) => one.text)).toEqual(expected);
});

test("a function whose body alone has changed is not named", async () => {
  const source = (value) => ({ "src/a.js": `export function f(x) {\n  return ${value};\n}\n` });
  expect(await addedSignatures(await evidenceOf({ old: source(1), edits: source(2) }))).toEqual([]);
});
