import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rustTestRanges as rangesIn } from "../../src/languages/rust/source.ts";
import { scanSource } from "../../src/languages/source/scan.ts";
import { blanked } from "../../src/languages/source/tokens.ts";
import { parserFor } from "../../src/languages/source/tree-sitter.ts";

const codeOnly = async (path, text) => blanked(text, await scanSource(path, text));
const parseRust = await parserFor("rust");
const rustTestRanges = (text) => rangesIn(parseRust, text);

/** In each sample, «» marks a comment and ‹› a string. */
const SAMPLES = [
  ["a.ts", "a = ‹\"// no\"›; «// it's»\n«/* \"x\" */» b = ‹'\\''›"],
  ["a.js", "‹`a ${›f({ b: ‹`c`› }) «/* d */»‹} // e`› «// f»"],
  ["a.js", "x = ‹/[\"/]\\//›g; y = a / b / c; «// d»\nif (a) ‹/'/›.test(b); z = f(1) / 2 «// /»"],
  ["a.ts", "return ‹/a/›; n = i++ / 2 + m! / 3; o.in / 2 «// /»"],
  ["a.ts", "let a: string = ‹`b${›c‹}`›; type D = ‹`e${›F‹}`›; x = <G>y; «// z»"],
  ["a.jsx", "<p>it's /* no comment</p>; f(‹'a'›) «// b»"],
  ["a.py", 'x = ‹f"{d["#"]}"› «# c»'],
  ["a.tsx", "<p a={b} />; <p>don't</p> {«/* c */»}\n‹'d'›"],
  ["a.cpp", "f(‹R\"x(a)\" // b)x\"›, ‹'\"'›, 1'0'0); «// c»"],
  ["A.java", 's = ‹"""\n// a "b"\n"""›; «/* c */»'],
  ["a.cs", 'p = ‹@"c:\\"›; «// d»'],
  ["a.go", 's := ‹`a\\`› + ‹"`"› «// b»\r\nr := ‹\'"\'›'],
  ["a.rs", "fn f<'a>(x: &'a str) { ‹r#\"a \" // b\"#›; ‹'\\''›; ‹'😀'›; «/* a /* b */ c */» ‹\"x\ny\"› }"],
  ["a.py", "‹r'''a # b\n'c' '''› «# it's»\nx = ‹f\"{a}#\"›"],
  ["a.sh", "echo $# ${#a} a#b \\' ‹'c\\'› $((1 << n)) «# d»\ncat ‹<<'END'\nit's # e\nEND›\n«# f»"],
  ["a.rb", '«=begin\nit\'s\n=end»\nputs ‹"#{›a‹}"› «# b»'],
  ["a.yml", "a: it's b#c «# d's»\ne: ‹\"# f\"›"],
  ["a.toml", "a = ‹'c:\\'› «# b»"],
  ["src/Makefile", "a: «# b»\n\techo ‹'# c'›"],
  ["a.sql", "select ‹'-- a'› «-- b»"],
  ["a.lua", "«--[==[ a\n]] ]==]» x = ‹[[--]]› «-- b»"],
  ["a.css", "a { b: url(//c); «/* d */» e: ‹'f'› }"],
  ["a.vue", "<p a=‹\"b>\"›>it's // c</p>«<!-- d -->»<script>‹'e'› «// f»\n</script><style>«/* g */»</style>"],
  ["bin/tool", "«#!/usr/bin/env python3»\n‹'''\n#'''›"],
  ["a.unheard-of", 'it\'s http://a «// b»\n«# c»\n‹"d"›'],
];
const PIECES = [
  ..."\"'`\\/*#{}[]()<>=-$@\n rRa",
  "\r\n",
  "<!--",
  "<script>",
  "#[test]",
  "#[cfg(test)]",
  "fn a",
  "mod a",
  ";",
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
const PATHS = [...new Set(SAMPLES.map(([path]) => path))];

function expectInOrder(ranges, text) {
  const offsets = [0, ...ranges.flatMap(({ start, end }) => [start, end]), text.length];
  expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
}

describe("comments and literals", () => {
  test.each(SAMPLES)("%s: %j", async (path, marked) => {
    const text = marked.replace(/[«»‹›]/g, "");
    const found = (await scanSource(path, text)).reduceRight((rest, { kind, start, end }) => {
      const [open, close] = kind === "comment" ? "«»" : "‹›";
      return rest.slice(0, start) + open + rest.slice(start, end) + close + rest.slice(end);
    }, text);
    expect(found).toBe(marked);
  });

  test("any text gives ranges in order, and blanking them moves nothing", async () => {
    const property = fc.asyncProperty(fc.constantFrom(...PATHS), noise, async (path, text) => {
      expectInOrder(await scanSource(path, text), text);
      const lengths = (lines) => lines.split("\n").map((line) => line.length);
      expect(lengths(await codeOnly(path, text))).toEqual(lengths(text));
    });
    await fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test.each(["'\\", "=/[", "<a ", "${`"])("a very long line of %s is read to its end", async (piece) => {
    const text = piece.repeat(60_000);
    for (const path of ["a.js", "a.py", "a.html", "a.rs"]) expect(await codeOnly(path, text)).toHaveLength(text.length);
  });

  test.each([
    ["Flow's types", "a.js", "function f<T>(x: T): %checks { return '/*' }\n// TODO"],
    ["an open string", "a.py", "x = 'abc\ny = 1 # TODO"],
    ["open brackets", "a.go", "func {{{ )\n'\n// TODO"],
    ["deep nesting", "a.ts", `${"(".repeat(20_000)}1${")".repeat(20_000)} // TODO`],
    ["more text than is parsed", "a.js", `${"f(1);".repeat(500_000)}// TODO`],
  ])("a comment is found after %s", async (_, path, text) => {
    const { kind, start, end } = (await scanSource(path, text)).at(-1);
    expect([kind, text.slice(start, end).replace(/\W/g, "")]).toEqual(["comment", "TODO"]);
  });
});

describe("Rust's test code", () => {
  test.each([
    "fn a() {}\n«#[cfg(test)]\nmod tests {\n  #[test] fn b() { \"}\"; '}'; }\n}»\nfn c() {}",
    "«#[cfg(test)] mod tests;» mod real;",
    '«#[ignore]\n#[tokio::test(flavor = "x")]\nasync fn a() -> Result<(), [u8; 2]> { Ok(()) }»',
    "mod a { fn b() {} «#[test] fn c() {}» }",
    "«#[cfg(all(unix, test))] use a::{b, c};» #[cfg(not(test))] fn d() {} #[cfg(any(test, unix))] fn e() {}",
    '#[cfg(feature = "test")] fn a() {} // #[test]\nfn b() { "#[test]"; }',
    "impl A { «#[cfg(test)] pub(crate) const fn a() {}» fn b() {} } struct B { «#[cfg(test)] a: u8,» b: u8 }",
    "proptest! { «#[test] fn a(x in 0..9u8) { f(x); }» } fn b() {}",
    "macro_rules! case { ($name:ident) => { «#[test] fn $name() {}» }; } fn b() {}",
    "fn a() { let = ; } «#[test]\n// why\nfn b() {}»",
    "«//! Helpers.\n#![cfg(test)]\nfn a() {}»",
  ])("%j", (marked) => {
    const text = marked.replace(/[«»]/g, "");
    const found = rustTestRanges(text).map(({ start, end }) => text.slice(start, end));
    expect(found).toEqual(marked.match(/(?<=«)[^»]*/g) ?? []);
  });

  test("is found after deeply nested macros", () => {
    const text = `${"a!{".repeat(10_000)}${"}".repeat(10_000)} #[test] fn b() {}`;
    expect(rustTestRanges(text)).toEqual([{ start: text.indexOf("#"), end: text.length }]);
  });

  test("is the whole of a file with tests that is too long to parse", () => {
    const text = `${"fn a() {}\n".repeat(250_000)}#[test] fn b() {}`;
    expect(rustTestRanges(text)).toEqual([{ start: 0, end: text.length }]);
    expect(rustTestRanges(text.replace("#[test]", ""))).toEqual([]);
  });

  test("any text gives ranges in order", () => {
    fc.assert(
      fc.property(noise, (text) => expectInOrder(rustTestRanges(text), text)),
      { seed: 1, numRuns: 1000 },
    );
  });
});
