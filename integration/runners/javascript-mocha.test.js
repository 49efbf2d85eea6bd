import { describe, expect, test } from "vitest";
import { statuses, timeless } from "../../test/proof/javascript-project.js";
import { writeFiles } from "../../test/support/scratch.js";
import { installed } from "./javascript-support.js";

const head = `const { assert, expect, should } = require("chai");\n`;
const passing = (name) => `${head}it("${name}", () => expect(1).to.equal(1));\n`;
const mixed = `${head}describe("計算", () => {
  it("adds", () => expect(1 + 1).to.equal(2));
  it("adds", () => expect({ slug: "red---fox" }).to.eql({ slug: "red-fox" }));
  it("later");
  it("skips itself", function () { this.skip(); });
});
describe("db", () => {
  before(() => { throw new Error("no db"); });
  it("reads", () => {});
});`;

describe.concurrent.each(["mocha", "mocha8"])("%s", (mocha) => {
  test.each(["", "--parallel --jobs 2", "--expose-gc"])("reports results and failed hooks: mocha %s", async (flags) => {
    const { run, unprobed } = installed({ "test/計 算.js": mixed }, { mocha });
    const gate = `mocha --reporter dot ${flags}`;
    const [plain, probed] = [await unprobed(gate), await run(gate)];
    expect([probed.exitCode, timeless(probed.output)]).toEqual([plain.exitCode, timeless(plain.output)]);
    expect(probed.reports.map(statuses)).toEqual([
      {
        "test/計 算.js > 計算 > adds": "passed",
        "test/計 算.js > 計算 > adds #2": "failed",
        "test/計 算.js > 計算 > later": "skipped",
        "test/計 算.js > 計算 > skips itself": "skipped",
      },
    ]);
    const [{ tests, loadErrors }] = probed.reports;
    expect([tests[0].line, tests[3].line]).toEqual([3, 6]);
    expect(tests[1].message).toMatch(/red---fox.*\nexpected.*red-fox/s);
    // The workers of Mocha 8 do not say which file a hook is in.
    const path = mocha === "mocha8" && flags.includes("parallel") ? "" : "test/計 算.js";
    expect(loadErrors).toEqual([{ path, message: expect.stringContaining("no db") }]);
  });

  test("a file that cannot load or exits passes nothing", async () => {
    const { run } = installed(
      {
        "broken.js": `require("./absent");`,
        "early.js": `${passing("never")}process.exit(0);`,
        "midway.js": `${passing("first")}it("exits", () => process.exit(0));`,
      },
      { mocha },
    );
    const { reports } = await run("mocha broken.js; mocha early.js; mocha midway.js; mocha absent.js; mocha --version");
    expect(reports.map(({ tests }) => tests)).toEqual([[], [], [], []]);
    expect(reports.map(({ loadErrors }) => loadErrors[0]?.path)).toEqual(["broken.js", "early.js", "", undefined]);
    expect(reports[0].loadErrors[0].message).toContain("./absent");
  });

  test.each(["", "--expose-gc"])("narrows past the spec of its settings, and keeps set-up files: %s", async (flags) => {
    const { run, only, root } = installed(
      {
        ".mocharc.json": JSON.stringify({ spec: "test/*.js", bail: true }),
        "test/0-setup.js": "before(() => { global.ready = true; });",
        "test/old.js": passing("old"),
        "more/extra.js": passing("extra"),
        "needed.js": "global.required = true;",
      },
      { mocha },
    );
    const [report] = (await run(`mocha -r ./needed.js --recursive more -t 9000 ${flags}`)).reports;
    expect(report.tests).toHaveLength(2);
    writeFiles(root, {
      "test/[new].js": `${head}it("red", () => assert.fail());\nit("green", () => assert(ready && required));`,
    });
    const [narrowed] = await only(report, ["test/[new].js"]);
    expect(narrowed.reports.map(statuses), narrowed.output).toEqual([
      { "test/[new].js > red": "failed", "test/[new].js > green": "passed" },
    ]);
  });
});

test("chai's three styles are falsified, with Mocha's `this` and `done` intact", async () => {
  const { run, falsified } = installed({
    "twice.js": "exports.twice = (n) => n * 2;",
    "test/a.js": `${head}const { twice } = require("../twice");
should();
describe("chai", () => {
  it("assert", function () { this.timeout(9000); assert.deepEqual([twice(1)], [2]); });
  it("expect", (done) => { setTimeout(() => { expect(twice(1)).to.be.a("number").and.equal(2); done(); }); });
  it("should", () => { twice(1).should.eql(2); });
  it("property", () => { expect(twice(0) === 0).to.be.true; });
  it("nothing", () => { twice(1); });
});`,
  });
  expect(await falsified((await run("mocha")).reports[0], "test/a.js")).toEqual({
    "chai > assert": "falsified failed",
    "chai > expect": "falsified failed",
    "chai > should": "falsified failed",
    "chai > property": "other passed",
    "chai > nothing": "none passed",
  });
});
