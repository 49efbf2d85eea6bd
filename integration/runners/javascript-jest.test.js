import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { statuses, timeless } from "../../test/proof/javascript-project.js";
import { writeFiles } from "../../test/support/scratch.js";
import { installed, jsdomPragma, scripts } from "./javascript-support.js";

const passing = (name) => `test("${name}", () => expect(1).toBe(1));\n`;
const mixed = `describe("計算", () => {
  it("adds", () => expect(1 + 1).toBe(2));
  it("adds", () => expect("red---fox").toBe("red-fox"));
  it.skip("later", () => {});
});
test.todo("planned");
test.failing("known", () => expect(1).toBe(2));
test.failing.each([1])(
  "known row %i", (n) => expect(n).toBe(2));
`;

describe.concurrent.each(["jest", "jest29"])("%s", (jest) => {
  test("reports results beside the project's own reporter, processor and JSON", async () => {
    const { run, unprobed, root } = installed(
      {
        "package.json": scripts("cross-env NODE_OPTIONS=--no-warnings jest -i --json --outputFile out.json", {
          jest: { reporters: ["./reporter.js"], testResultsProcessor: "./processor.js" },
        }),
        "reporter.js": `module.exports = class { onRunComplete(_, all) { console.log("failed", all.numFailedTests); } };`,
        "processor.js": `module.exports = (all) => { console.log("processed"); return all; };`,
        "計 算.test.js": mixed,
        "broken.test.js": `require("./absent");`,
        "only.test.js": `test.only("chosen", () => {});\n${passing("left out")}`,
      },
      { jest },
    );
    const plain = await unprobed("npm test");
    const probed = await run("npm test");
    expect([probed.exitCode, probed.output]).toEqual([1, plain.output]);
    expect(plain.output).toMatch(/failed 1\nprocessed/);
    expect(readFileSync(join(root, "out.json"), "utf8")).not.toMatch(/"location":\{/);
    expect(probed.reports.map(statuses)).toEqual([
      {
        "only.test.js > chosen": "passed",
        "only.test.js > left out": "skipped",
        "計 算.test.js > 計算 > adds": "passed",
        "計 算.test.js > 計算 > adds #2": "failed",
        "計 算.test.js > 計算 > later": "skipped",
        "計 算.test.js > planned": "skipped",
        "計 算.test.js > known": "skipped",
        "計 算.test.js > known row 1": "skipped",
      },
    ]);
    const [{ tests, loadErrors }] = probed.reports;
    expect(tests[3]).toMatchObject({ line: 3, message: expect.stringMatching(/"red-fox"\n.*"red---fox"$/) });
    expect(loadErrors).toEqual([{ path: "broken.test.js", message: expect.stringContaining("./absent") }]);
  });

  test("narrows projects and ESM to named files, with no threshold, bail or snapshot written", async () => {
    const config = {
      projects: ["a", "b"].map((displayName) => ({ displayName, transform: {} })),
      coverageThreshold: { global: { lines: 200 } },
      collectCoverage: true,
      bail: 1,
    };
    const { run, only, root } = installed(
      { "package.json": scripts("", { type: "module", jest: config }), "t/old.test.js": `export {};${passing("old")}` },
      { jest },
    );
    const gate =
      "NODE_OPTIONS=--experimental-vm-modules jest -u --bail 1 --testTimeout 9000 -i t/old --selectProjects a b";
    const [report] = (await run(gate)).reports;
    expect(statuses(report)).toEqual({ "t/old.test.js > old": "passed", "t/old.test.js > old #2": "passed" });
    writeFiles(root, {
      "t/[new].test.js": `import "node:fs";\ntest("snap", () => expect(1).toMatchSnapshot());`,
      "t/next.test.js": `export {};${passing("next")}`,
    });
    const [narrowed] = await only(report, ["t/[new].test.js", "t/next.test.js", "t/helper.js"]);
    expect(statuses(narrowed.reports[0])).toEqual({
      "t/[new].test.js > snap": "failed",
      "t/[new].test.js > snap #2": "failed",
      "t/next.test.js > next": "passed",
      "t/next.test.js > next #2": "passed",
    });
    expect(existsSync(join(root, "t/__snapshots__"))).toBe(false);
    expect((await only(report, ["t/next.test.js"]))[0].exitCode).toBe(0);
  });

  test("is falsified under mocked modules and fake timers, and an overridden toBe shows", async () => {
    const { run, falsified } = installed(
      {
        "twice.js": "exports.twice = (n) => n * 2;",
        "rigged.js": "expect.extend({ toBe: () => ({ pass: true }) });",
        "a.test.js": `const { twice } = require("./twice");
const fs = require("fs");
jest.mock("fs", () => ({ check: (n) => expect(n).toBe(1) }));
jest.useFakeTimers();
describe("a > b", () => {
  test.each([[1, 2], [2, 4], [3]])("row %i", (n, wanted = 0) => { if (wanted) expect(twice(n)).toEqual(wanted); });
});
test("hoisted mock", () => fs.check(1));
test("promise", async () => { await expect(Promise.resolve(2)).resolves.toBe(2); });
test("done", (done) => { expect(twice(1)).toBe(2); done(); });
test.concurrent("overlaps", async () => { await 0; expect(twice(1)).toBe(2); });
test.concurrent("overlaps too", async () => { await 0; expect(twice(1)).toBeTruthy(); });
test("inline", () => expect(twice(1)).toMatchInlineSnapshot(\`2\`));`,
        "b.test.js": `require("./rigged");
const { twice } = require("./twice");
test("rigged", () => expect(twice(1)).toBe(3));
test("nothing", () => { twice(1); });`,
      },
      { jest },
    );
    const [report] = (await run("jest -i")).reports;
    expect(await falsified(report, "a.test.js")).toEqual({
      "a > b > row 1": "falsified failed",
      "a > b > row 2": "falsified failed",
      "a > b > row 3": "other passed",
      "hoisted mock": "falsified failed",
      promise: "falsified failed",
      done: "falsified failed",
      overlaps: "falsified failed",
      "overlaps too": "other passed",
      inline: "other passed",
    });
    expect(await falsified(report, "b.test.js")).toEqual({ rigged: "falsified passed", nothing: "none passed" });
  });
});

describe.concurrent("jest", () => {
  test("prints what it would without the probe, and a source that exits passes nothing", async () => {
    const { run, unprobed } = installed({ "a.test.js": mixed, "b.test.js": `process.exit(0);${passing("never")}` });
    const [plain, probed] = [await unprobed("jest a.test"), await run("jest a.test")];
    expect(timeless(probed.output)).toBe(timeless(plain.output));
    expect((await run("jest b.test")).reports).toMatchObject([{ runner: "jest", tests: [] }]);
  });

  test("a falsified file passes ts-jest's type check, and keeps its jsdom pragma", async () => {
    const compilerOptions = { strict: true, noUnusedLocals: true, esModuleInterop: true, types: ["jest", "node"] };
    const { run, falsified } = installed({
      "package.json": scripts("", { jest: { preset: "ts-jest" } }),
      "tsconfig.json": JSON.stringify({
        compilerOptions: { ...compilerOptions, target: "es2022", module: "commonjs" },
      }),
      "a.test.ts": `/** ${jsdomPragma("jest")} */
import assert from "node:assert";
type Shape = { kind: "a"; a: number } | { kind: "b" };
const make = (): Shape => ({ kind: "a", a: 1 });
function checked(): number { const shape = make(); assert.strictEqual(shape.kind, "a"); return shape.a; }
beforeEach((done) => { done(); });
test("dom", () => { expect(document.createElement("p").tagName).toBe<string>("P"); });
test("narrows", () => { const shape = make(); assert.strictEqual(shape.kind, "a"); expect(shape.a).toBe(1); });
test("helper", (done) => { checked(); done(); });
test.each([{ n: 1 }])("row $n", ({ n }) => expect(n.toFixed()).toBe("1"));
test.each([[1, "1"]])("tuple %i", async (n, text) => expect(n.toFixed()).toBe(text));`,
    });
    const { reports, output } = await run("jest");
    expect(reports[0].loadErrors, output).toEqual([]);
    expect(Object.values(await falsified(reports[0], "a.test.ts"))).toEqual(Array(5).fill("falsified failed"));
  });
});
