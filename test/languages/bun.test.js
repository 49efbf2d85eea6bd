import { expect, test } from "vitest";
import { argsFor } from "../../src/languages/javascript/runners/bun/command.ts";
import { BunOutput } from "../../src/languages/javascript/runners/bun/output.ts";

test.each([
  ["test src --bail unit", "test"],
  ["--smol test --coverage src --timeout 900", "test --smol --timeout 900"],
  ["test -u -t adds --preload ./boot.ts", "test -t adds --preload ./boot.ts"],
  ["test --reporter junit --reporter-outfile=out.xml --bail=3", "test"],
])("for one file, bun %s becomes bun %s", (given, kept) => {
  expect(argsFor(given.split(" "), ["/a.test.ts"])).toEqual([...kept.split(" "), "/a.test.ts"]);
});

test.each([
  ["nested suites", ["a.test.js", "outer", "inner"]],
  ["the one suite of Bun 1.2.2", ["a.test.js"]],
])("a test's parents are read from %s", (_, names) => {
  const attributes = { name: "works", classname: "inner &gt; outer", file: "a.test.js" };
  const found = { suites: names.map((name) => ({ name })), attributes, status: "passed", message: "" };
  expect(new BunOutput("/p").records([found])).toMatchObject([{ name: "outer > inner > works", file: "/p/a.test.js" }]);
});
