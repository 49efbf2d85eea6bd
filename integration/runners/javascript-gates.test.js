import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { statuses, timeless } from "../../test/proof/javascript-project.js";
import { installed, scripts } from "./javascript-support.js";

const nodeTest = `const assert = require("node:assert");\nrequire("node:test")("n", () => assert.equal(1, 1));`;

describe.concurrent("through a gate", () => {
  test.each(["npm test --workspaces", "pnpm -r test", "yarn --offline workspaces run test"])(
    "each runner of a workspace reports once, though scripts set NODE_OPTIONS: %s",
    async (gate) => {
      const member = (name, script) => ({ [`p/${name}/package.json`]: scripts(`NODE_OPTIONS= ${script}`, { name }) });
      const { run, only } = installed({
        "package.json": JSON.stringify({ private: true, workspaces: ["p/*"] }),
        "pnpm-workspace.yaml": "packages: [p/*]",
        ...member("j", "jest"),
        ...member("m", "mocha"),
        ...member("n", "node --test"),
        ...member("v", "vitest run --globals"),
        "p/j/a.test.js": `test("j", () => {});`,
        "p/m/test/a.js": `it("m", () => {});`,
        "p/n/a.test.js": nodeTest,
        "p/v/a.test.js": `test("v", () => {});`,
      });
      const { reports, exitCode, output } = await run(gate);
      expect(exitCode, output).toBe(0);
      const ids = (found) => found.flatMap(({ tests }) => tests.map(({ id }) => id)).sort();
      const all = ["p/j/a.test.js > j", "p/m/test/a.js > m", "p/n/a.test.js > n", "p/v/a.test.js > v"];
      expect([reports.length, ids(reports)]).toEqual([4, all]);
      const files = reports.map(({ tests }) => tests[0].file);
      const narrowed = [];
      for (const report of reports) narrowed.push(...(await only(report, files)).flatMap((result) => result.reports));
      expect(ids(narrowed)).toEqual(all);
    },
  );

  test.each(["c8 --100 node --test", "c8 --100 mocha", "nyc --check-coverage --require ./ready.js mocha"])(
    "coverage is as without the probe, and a narrowed run has none: %s",
    async (gate) => {
      const declare = gate.endsWith("mocha") ? "it" : `require("node:test")`;
      const { run, unprobed, only, root } = installed({
        "ready.js": "global.ready = true;",
        "lib.js": "exports.unused = () => {\n  return 1;\n};",
        "test/a.js": `require("../lib.js");\n${declare}("a", () => { ${gate.includes("ready") ? "ready;" : ""} });`,
      });
      const [plain, probed] = [await unprobed(gate), await run(gate)];
      // The two streams are read in no fixed order.
      const lines = ({ output }) => timeless(output).split("\n").sort();
      expect([probed.exitCode, lines(probed)]).toEqual([1, lines(plain)]);
      for (const made of ["coverage", ".nyc_output"]) rmSync(join(root, made), { recursive: true, force: true });
      const [narrowed] = await only(probed.reports[0], ["test/a.js"]);
      expect([narrowed.exitCode, statuses(narrowed.reports[0])]).toEqual([0, { "test/a.js > a": "passed" }]);
    },
  );

  test.each(["tsx --test a.test.ts", "node --import tsx --test a.test.ts", "tsx a.test.ts"])(
    "TypeScript keeps its lines, and is narrowed and falsified: %s",
    async (gate) => {
      const { run, falsified } = installed({
        "a.test.ts": `import assert from "node:assert";\nimport test from "node:test";\nenum N { One = 1 }\n\ntest("a", () => assert.equal(N.One, 1 as number));`,
      });
      const { reports } = await run(gate);
      expect(reports).toMatchObject([{ tests: [{ id: "a.test.ts > a", status: "passed", line: 5 }] }]);
      expect(await falsified(reports[0], "a.test.ts")).toEqual({ a: "falsified failed" });
    },
  );

  test.each(["jest", "vitest run --globals", "mocha a.test.js"])(
    "a runner that a test starts is not heard: %s",
    async (gate) => {
      const { run } = installed({
        "fixture.js": nodeTest,
        "a.test.js": `it("spawns", async () => { require("node:child_process").execSync("node --test fixture.js"); });`,
      });
      expect((await run(gate)).reports.map(statuses)).toEqual([{ "a.test.js > spawns": "passed" }]);
    },
  );

  test("a narrowed node:test run ends although a failed test left its server open", async () => {
    const { run, falsified } = installed({
      "a.test.js": `const assert = require("node:assert");
require("node:test")("serves", () => {
  const server = require("node:net").createServer().listen(0, "127.0.0.1");
  assert.equal(1, 1);
  setImmediate(() => server.close());
});`,
    });
    expect(await falsified((await run("node --test")).reports[0], "a.test.js")).toEqual({ serves: "falsified failed" });
  });
});
