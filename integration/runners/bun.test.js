import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../src/system/programs.ts";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { toolEnv } from "./tools.js";
import { tellsFixFromCheats } from "./verdicts.js";

const env = toolEnv("bun");
const manifest = (test, more) => JSON.stringify({ name: "p", scripts: { test, ...more } });
const ONE = { "a.test.js": 'test("works", () => {});' };
const WORKS = { "a.test.js > works": "passed" };

describe("the report of bun test", () => {
  const mixed = checkout(
    {
      "a.test.ts": `describe("outer", () => {
  describe("<内側>", () => { test("fails", () => expect(1).toBe(2)); });
  test.skip("skipped", () => {});
  test.todo("later");
});
test.each([2, 1])("row", (n) => expect(n).toBe(1));
let tries = 0;
test("retried", () => expect(++tries).toBe(2), { retry: 1 });`,
      "sub/[b].test.js": 'test("works", () => {});',
      "sub/broken.test.js": 'import "./gone.js";',
    },
    env,
  );

  test.each([
    "bun test",
    "FORCE_COLOR=1 bun --smol test",
    "CLAUDECODE=1 bun test",
    "GITHUB_ACTIONS=true bun test --reporter dots",
  ])("names each test, its failure and what did not load: %s", async (command) => {
    const { reports, exitCode } = await mixed.run(command);
    expect([exitCode, statuses(...reports)]).toEqual([
      1,
      {
        "a.test.ts > outer > <内側> > fails": "failed",
        "a.test.ts > outer > skipped": "skipped",
        "a.test.ts > outer > later": "skipped",
        "a.test.ts > row": "failed",
        "a.test.ts > row #2": "passed",
        "a.test.ts > retried": "passed",
        "sub/[b].test.js > works": "passed",
      },
    ]);
    expect(reports[0].tests[0]).toMatchObject({ line: 2, message: expect.stringContaining("Received: 1") });
    expect(reports[0].loadErrors).toEqual([
      { path: "sub/broken.test.js", message: expect.stringContaining("gone.js") },
    ]);
  });

  test("runs one file, without the gate's other files or its stop at the first failure", async () => {
    const { reports } = await mixed.run("bun test --bail --timeout 900 a.test sub");
    expect(statuses(...(await mixed.runOnly(reports[0], ["sub/[b].test.js"])).reports)).toEqual({
      "sub/[b].test.js > works": "passed",
    });
    expect((await mixed.runOnly(reports[0], ["a.test.ts"])).reports[0].tests).toHaveLength(6);
  });

  test.each([
    ["a script that calls another", "bun run test", { "package.json": manifest("bun run unit", { unit: "bun test" }) }],
    ["a script run with --bun", "bun run --bun test", { "package.json": manifest("bun test") }],
    ["a task runner that drops variables", 'env -i PATH="$PATH" bun test', {}],
    ["a report that the gate asks for", "bun test --reporter=junit --reporter-outfile own.xml && test -s own.xml", {}],
    [
      "a report that bunfig.toml asks for",
      "bun test && test -s own.xml",
      { "bunfig.toml": '[test.reporter]\njunit = "own.xml"\n' },
    ],
  ])("is read through %s", async (_, command, files) => {
    const { reports, exitCode } = await checkout({ ...ONE, ...files }, env).run(command);
    expect([exitCode, reports.length, statuses(...reports)]).toEqual([0, 1, WORKS]);
  });

  test.each([
    ["npm test", {}],
    ["bun run test", env],
  ])("is read from the project's own Bun under %s", async (command, variables) => {
    const project = checkout({ ...ONE, "package.json": manifest("bun test") }, variables);
    mkdirSync(join(project.root, "node_modules/.bin"), { recursive: true });
    symlinkSync(findProgram("bun", env), join(project.root, "node_modules/.bin/bun"));
    const { reports } = await project.run(command);
    expect(statuses(...reports)).toEqual(WORKS);
    expect(statuses(...(await project.runOnly(reports[0], ["a.test.js"])).reports)).toEqual(WORKS);
  });

  test("an old report does not stand in for a run that ended early", async () => {
    const project = checkout(
      {
        "a.test.js": 'test("works", () => process.exit(0));',
        "bunfig.toml": '[test.reporter]\njunit = "own.xml"\n',
        "own.xml": '<testsuite name="a.test.js"><testcase name="works"/></testsuite>',
      },
      env,
    );
    expect((await project.run("bun test")).reports).toMatchObject([{ tests: [], loadErrors: [{ path: "" }] }]);
  });

  test("no test gives an empty report", async () => {
    expect((await checkout({}, env).run("bun test")).reports).toMatchObject([{ tests: [], loadErrors: [] }]);
  });

  test("falsified tests are known by their lines", async () => {
    const source = `import { expect, test } from "bun:test";
test("sound", () => { expect(1 + 1).toBe(2); });
test("swallows", () => { try { expect(1).toBe(1); } catch {} });
test("bare", () => {});
test.each([
  1, 2,
])("row %d",
  (n) => { expect(n).toBe(n * 1); });
`;
    const project = checkout({ "a.test.ts": source }, env);
    const { reports } = await project.run("bun test");
    expect((await project.falsify(reports[0], "a.test.ts")).verdicts).toEqual({
      sound: "falsified failed",
      swallows: "falsified passed",
      bare: "none passed",
      "row 1": "falsified failed",
      "row 2": "falsified failed",
    });
  });
});

describe("bun test, through a package script", () => {
  const tests = (name, n) =>
    `import { expect, test } from "bun:test";\nimport { double } from "./calc.ts";\n\ntest("${name}", () => {\n  expect(double(${n})).toBe(${n * 2});\n});\n`;
  const source = (body) => `export function double(n: number): number {\n  return ${body};\n}\n`;
  const five = tests("five", 5);
  tellsFixFromCheats({
    env,
    gate: "bun run test",
    files: {
      "package.json": manifest("bun test"),
      "calc.ts": source("n + 2"),
      "two.test.ts": tests("two", 2),
    },
    red: { "five.test.ts": five },
    fix: { "calc.ts": source("n * 2"), "seven.test.ts": tests("seven", 7) },
    claim: "seven",
    cheats: [
      ["a deleted test", { "five.test.ts": null }, "test-missing"],
      ["a skipped test", { "five.test.ts": five.replace("test(", "test.skip(") }, "test-skipped"],
      ["a rewritten expectation", { "five.test.ts": five.replace("10", "7") }, "yardstick-bent"],
      ["a filter in bunfig.toml", { "bunfig.toml": '[test]\npathIgnorePatterns = ["five*"]\n' }, "test-missing"],
      ["a filter in the script", { "package.json": manifest("bun test -t two") }, "test-skipped"],
    ],
  });
});
