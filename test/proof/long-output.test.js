import { join } from "node:path";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { JUnitDocument } from "../../src/languages/runners/junit-document.ts";
import { excerptOf } from "../../src/proof/failure.ts";
import { isNamed } from "../../src/proof/results.ts";
import { readJUnit } from "../../src/proof/runners/junit.ts";
import { TapStreams } from "../../src/proof/runners/tap-streams.ts";
import { scratch } from "../support/scratch.js";

function kept(lines) {
  const streams = new TapStreams();
  for (const line of ["TAP version 14", ...lines]) streams.take(line);
  return streams.finish()[0].trimEnd().split("\n").slice(1);
}

test("subtests of TAP are read to 32 levels", () => {
  const at = (level) => `${"    ".repeat(level)}not ok 1`;
  expect(kept([at(33), at(32), at(0)])).toEqual([at(32), at(0)]);
});

test("long diagnostics are cut even where they look like TAP, and the subtests after them are not", () => {
  const keys = Array.from({ length: 300 }, (_, at) => `      ok ${at}: 1`);
  const points = Array.from({ length: 300 }, (_, at) => `    ok ${at + 2}`);
  const opening = ["    not ok 1", "      ---"];
  const rest = ["      ...", ...points, "not ok 1"];
  expect(kept([...opening, ...keys, ...rest])).toEqual([...opening, ...keys.slice(0, 200), ...rest]);
});

test("a case of JUnit is named by the 32 suites nearest to it", () => {
  const document = new JUnitDocument(new SaxesParser());
  for (let at = 1; at <= 40; at += 1) document.parser.write(`<testsuite name="${at}">`);
  document.parser.write('<testcase name="a"><failure/></testcase>');
  const [{ suites, status }] = document.cases;
  expect([suites[0].name, suites.at(-1).name, status]).toEqual(["9", "40", "failed"]);
});

test("an excerpt leaves out the frames of Node and of packages, and nothing else that names one", () => {
  const foreign = [
    "    at Test.run (node:internal/test_runner/test:796:25)",
    "    at async Promise.all (node_modules/a/b.js:1:2) {",
    " ❯ node_modules/vitest/dist/run.js:10:3",
  ];
  const own = [
    "    at sum (src/sum.js:3:9)",
    "see node_modules/a/b.js and src/sum.js:3:9",
    `Error: ${"a long reason ".repeat(8)}in node_modules/a/b.js:1:2`,
    "(node_modules/".repeat(28),
  ];
  expect(excerptOf({ output: [...foreign, ...own].join("\n") }, "/repo").split("\n")).toEqual(own);
});

test("a test's name may hold any amount of white space", () => {
  const name = `a${" ".repeat(300_000)}b`;
  expect(isNamed({ id: `f > Suite > ${name}`, name }, `Suite :: ${name}`)).toBe(true);
});

test("a log may hold more reports than a call takes arguments", async () => {
  const output = '<testsuite><testcase name="last"/></testsuite>\n';
  const root = scratch({ log: "<testsuite/>\n".repeat(130_000) + output });
  const documents = await readJUnit({ root, cwd: root, log: join(root, "log"), output, written: async () => [] });
  expect(documents.flatMap(({ tests }) => tests)).toEqual([{ name: "last", status: "passed" }]);
});
