import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { statuses, timeless } from "../../test/proof/javascript-project.js";
import { writeFiles } from "../../test/support/scratch.js";
import { installed, jsdomPragma, scripts } from "./javascript-support.js";

const head = `import { beforeAll, describe, expect, it, test, vi } from "vitest";\n`;
const passing = (name) => `${head}test("${name}", () => expect(1).toBe(1));\n`;
const config = (settings) => `export default { test: ${JSON.stringify(settings)} };`;
const mixed = `${head}describe("計算", () => {
  it("adds", () => expect(1 + 1).toBe(2));
  it("adds", () => expect({ slug: "red---fox" }).toEqual({ slug: "red-fox" }));
  it.skip("later", () => {});
});
test.todo("planned");
test.fails("known", () => expect(1).toBe(2));
`;
const MIXED = {
  "計 算.test.js > 計算 > adds": "passed",
  "計 算.test.js > 計算 > adds #2": "failed",
  "計 算.test.js > 計算 > later": "skipped",
  "計 算.test.js > planned": "skipped",
  "計 算.test.js > known": "skipped",
};

describe.concurrent.each(["vitest", "vitest3", "vitest0"])("%s", (vitest) => {
  test("reports results, and prints through the reporter of its settings as before", async () => {
    const { run, unprobed } = installed(
      {
        "package.json": scripts("vitest run"),
        "vitest.config.mjs": config({ reporters: ["verbose"] }),
        "計 算.test.js": mixed,
      },
      { vitest },
    );
    const [plain, probed] = [await unprobed("npm test"), await run("npm test")];
    const lines = ({ output }) => timeless(output).split("\n").sort();
    expect([probed.exitCode, lines(probed)]).toEqual([1, lines(plain)]);
    expect(probed.reports.map(statuses)).toEqual([MIXED]);
    const failed = probed.reports[0].tests[1];
    expect(failed.message).toMatch(/red---fox[\s\S]*red-fox/);
    expect(failed.line).toBe(vitest === "vitest0" ? undefined : 4);
  });
});

describe.concurrent.each(["vitest", "vitest3"])("%s", (vitest) => {
  test("files that cannot load, exit, die or have a failing hook pass nothing", async () => {
    const { run } = installed(
      {
        "broken.test.js": `import "./absent.js";\n${passing("never")}`,
        "exits.test.js": `process.exit(0);\n${passing("never")}`,
        "hook.test.js": `${passing("cut off")}beforeAll(() => { throw new Error("no db"); });`,
        "killed.test.js": `${passing("first")}test("dies", () => process.kill(process.pid, "SIGKILL"));`,
      },
      { vitest },
    );
    const { reports } = await run("vitest run broken exits hook; vitest run killed");
    expect(reports).toHaveLength(2);
    expect(reports.flatMap(({ tests }) => tests).filter(({ status }) => status === "passed")).toEqual([]);
    expect(reports[0].loadErrors.map(({ path }) => path)).toEqual(["broken.test.js", "exits.test.js", "hook.test.js"]);
  });

  test("narrows projects to named files, with no threshold, bail or snapshot written", async () => {
    const projects = ["a", "b"].map((name) => ({ test: { name, include: [`${name}/*.test.js`] } }));
    const coverage = { enabled: vitest === "vitest", include: ["*.js"], thresholds: { lines: 100 } };
    const { run, only, root, env } = installed(
      { "own.mjs": config({ projects, coverage, bail: 1 }), "unused.js": "f();", "a/old.test.js": passing("old") },
      { vitest },
    );
    const gate = "vitest --run a/old -u --config own.mjs --bail 1 --testTimeout 9000 --globals a/old.test.js";
    const [report] = (await run(gate, { env: { ...env, CI: undefined } })).reports;
    expect(statuses(report)).toEqual({ "a/old.test.js > old": "passed" });
    writeFiles(root, {
      "b/[new].test.js": `test("snap", () => expect(1).toMatchSnapshot());\ntest("after", () => {});`,
      "b/next.test.js": passing("next"),
    });
    const [narrowed] = await only(report, ["b/[new].test.js"]);
    expect(narrowed.reports.map(statuses)).toEqual([
      { "b/[new].test.js > snap": "failed", "b/[new].test.js > after": "passed" },
    ]);
    expect(existsSync(join(root, "b/__snapshots__"))).toBe(false);
    expect((await only(report, ["b/next.test.js"]))[0].exitCode).toBe(0);
  });

  test("is falsified in TypeScript with fixtures, mocks and overlapping tests, and an overridden toBe shows", async () => {
    const { run, falsified } = installed(
      {
        "tsconfig.json": JSON.stringify({ compilerOptions: { jsx: "react" } }),
        "twice.ts": "export const twice = (n: number): number => n * 2;",
        "rigged.ts": `${head}expect.extend({ toBe: () => ({ pass: true, message: () => "" }) });`,
        "a.test.tsx": `// ${jsdomPragma("vitest")}
${head}import { readFileSync } from "node:fs";
import { twice } from "./twice.ts";
vi.mock("node:fs", () => { const fs = { readFileSync: () => "mocked" }; return { ...fs, default: fs }; });
vi.useFakeTimers();
const React = { createElement: (tag: string) => document.createElement(tag) };
const fixed = test.extend({ two: async ({}, use) => use(2) });
fixed("fixture", ({ two }) => expect(twice(1)).toBe(two));
test("mock", () => expect(readFileSync("x")).toBe("mocked"));
test("jsx", () => expect((<p />).tagName).toBe("P" as string));
test("soft", () => { expect.soft(twice(1)).toBe(2); });
describe.each([1, 2])("n %i", (n) => { it.each([0])("row %i", (m) => expect(twice(n) + m).toBe(n * 2)); });
describe.concurrent("overlap", () => {
  test("equal", async ({ expect }) => { await 0; expect(twice(1)).toBe(2); });
  test("truthy", async () => { await 0; expect(twice(1)).toBeTruthy(); });
});`,
        "b.test.ts": `${head}import "./rigged.ts";
import { twice } from "./twice.ts";
test("rigged", () => expect(twice(1)).toBe(3));
test("nothing", () => { twice(1); });`,
      },
      { vitest },
    );
    const { reports, exitCode, output } = await run("vitest run");
    expect(exitCode, output).toBe(0);
    const { "overlap > truthy": truthy, ...rest } = await falsified(reports[0], "a.test.tsx");
    expect([truthy, Object.values(rest)]).toEqual(["other passed", Array(7).fill("falsified failed")]);
    expect(await falsified(reports[0], "b.test.ts")).toEqual({ rigged: "falsified passed", nothing: "none passed" });
  });
});
