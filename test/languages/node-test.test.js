import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nodeProbe } from "../../src/languages/javascript/runners/node-probe.ts";
import { withIds } from "../../src/languages/runners/ids.ts";
import { project, statuses, timeless } from "../proof/javascript-project.js";
import { scratch, writeFiles } from "../support/scratch.js";

const head = `import assert from "node:assert/strict";\nimport { after, before, describe, it, test } from "node:test";\n`;
const passing = (name) => `${head}test("${name}", () => assert.equal(1, 1));\n`;
const mixed = `${head}
describe("計算", () => {
  it("adds", () => assert.equal(1 + 1, 2));
  it("adds", () => assert.equal("red---fox", "red-fox", "own words"));
  it.skip("later", () => {});
});
describe("empty", () => {});
describe.todo("planned", () => it("inner", () => {}));
test.todo("unfinished", () => assert.fail());
test("parent", async (t) => {
  await t.test("child", (t) => t.skip());
});
`;

describe.concurrent("node:test", () => {
  test("reports each test, and leaves the gate's output and exit code alone", async () => {
    const { run, unprobed } = project({ "test/計 算.test.mjs": mixed, "test/helper.mjs": "export const x = 1;" });
    const gate = "node --test --test-reporter=spec --experimental-test-coverage";
    const [probed, plain] = [await run(gate), await unprobed(gate)];
    expect([probed.exitCode, timeless(probed.output)]).toEqual([1, timeless(plain.output)]);
    expect(probed.reports).toHaveLength(1);
    const [report] = probed.reports;
    expect(statuses(report)).toEqual({
      "test/計 算.test.mjs > 計算 > adds": "passed",
      "test/計 算.test.mjs > 計算 > adds #2": "failed",
      "test/計 算.test.mjs > 計算 > later": "skipped",
      "test/計 算.test.mjs > planned > inner": "skipped",
      "test/計 算.test.mjs > unfinished": "skipped",
      "test/計 算.test.mjs > parent": "passed",
      "test/計 算.test.mjs > parent > child": "skipped",
    });
    expect(report.loadErrors).toEqual([]);
    expect(report.tests[1]).toMatchObject({ line: 6, message: expect.stringMatching(/red---fox.*\n.*red-fox/) });
  });

  test("a file that cannot load, dies or has a failing hook never passes", async () => {
    const { run } = project({
      "exits.mjs": "process.exit(0);",
      "test/early.mjs": `import "../exits.mjs";\n${passing("never")}`,
      "test/hook.mjs": `${head}describe("db", () => { before(() => { throw new Error("no db"); }); it("reads", () => {}); });`,
      "test/import.mjs": `import "../absent.mjs";\n${passing("never")}`,
      "test/killed.mjs": `${passing("first")}test("dies", () => process.kill(process.pid, "SIGKILL"));`,
      "test/midway.mjs": `${passing("first")}test("exits", () => process.exit(0));`,
    });
    const [report] = (await run("node --test")).reports;
    expect(report.tests).toMatchObject([{ name: "db > reads", status: "failed", message: "Error: no db" }]);
    expect(report.loadErrors.map(({ path }) => path)).toEqual([
      "test/import.mjs",
      "test/killed.mjs",
      "test/midway.mjs",
    ]);
    expect(report.loadErrors[0].message).toContain("Cannot find module 'absent.mjs'");
  });

  test("is seen through npm, a script's own NODE_OPTIONS, plain scripts and run()", async () => {
    const scripts = { test: "NODE_OPTIONS=--no-warnings node --test a.test.mjs && node b.mjs && node all.mjs" };
    const { run } = project({
      "package.json": JSON.stringify({ scripts }),
      "a.test.mjs": `${head}test("a", () => assert.equal(process.env.NODE_OPTIONS, "--no-warnings"));`,
      "b.mjs": passing("b"),
      "all.mjs": `import { run } from "node:test";\nrun({ files: ["b.mjs"] }).resume();`,
      "broken.mjs": `import "./absent.mjs";\n${passing("never")}`,
    });
    const { reports } = await run("npm test; node broken.mjs; node -e 0");
    const b = { "b.mjs > b": "passed" };
    expect(reports.map(statuses)).toEqual([{ "a.test.mjs > a": "passed" }, b, b, {}]);
    expect(reports.flatMap(({ loadErrors }) => loadErrors)).toMatchObject([{ path: "broken.mjs" }]);
  });

  test("a runner that a test starts reports nothing, unless it is given a probe of its own", async () => {
    const inner = { tools: scratch(), reports: scratch() };
    const { run, env } = project({
      "fixture.mjs": passing("fixture"),
      "a.test.mjs": `${head}import { execSync } from "node:child_process";
import { readdirSync } from "node:fs";
test("spawns", () => {
  execSync("node --test fixture.mjs", { env: { ...process.env, NODE_TEST_CONTEXT: undefined } });
  execSync("node fixture.mjs", { env: { PATH: process.env.PATH } });
  execSync("node --test fixture.mjs", { env: JSON.parse(process.env.INNER) });
  assert.equal(readdirSync(${JSON.stringify(inner.reports)}).length, 1);
});`,
    });
    const INNER = JSON.stringify(nodeProbe.attach(env, inner));
    const { reports } = await run("node --test a.test.mjs", { env: { ...env, INNER } });
    expect(reports.map(statuses)).toEqual([{ "a.test.mjs > spawns": "passed" }]);
  });

  test("narrows to named files, new ones too, with the launch's settings", async () => {
    const { run, only, root } = project({
      "pkg/package.json": "{}",
      "pkg/setup.mjs": "globalThis.ready = true;",
      "pkg/test/old.mjs": passing("old"),
    });
    const [report] = (await run("cd pkg && MODE=x node --import ./setup.mjs --test --test-shard 1/1 test")).reports;
    expect(JSON.stringify(report.launch)).not.toContain("donewhen-node-probe");
    writeFiles(root, {
      "pkg/test/[new].mjs": `${head}test("new", () => assert.ok(globalThis.ready && process.env.MODE));`,
    });
    const [narrowed] = await only(report, ["pkg/test/[new].mjs", "pkg/test/data.json", "other/test/x.mjs"]);
    expect(narrowed.reports.map(statuses)).toEqual([{ "pkg/test/[new].mjs > new": "passed" }]);
    expect(await only(report, ["other/test/x.mjs"])).toEqual([]);
  });
});

test("attaching again only sends the reports elsewhere", () => {
  const [tools, env] = [scratch(), { PATH: process.env.PATH, NODE_OPTIONS: "--require ./mine.cjs" }];
  const second = { tools, reports: join(tools, "second") };
  const again = nodeProbe.attach(nodeProbe.attach(env, { tools, reports: join(tools, "first") }), second);
  expect(again).toEqual(nodeProbe.attach(env, second));
});

test("ids are unique even where a name looks like a counter", () => {
  const tests = ["x", "x #2", "x"].map((name) => ({ name, status: "passed" }));
  expect(withIds(tests).map(({ id }) => id)).toEqual(["x", "x #2", "x #3"]);
});
