import { describe, expect, test } from "vitest";
import { project } from "../../test/support/project.js";
import { installed, scripts } from "./javascript-support.js";

const args = ["--gate", "npm test", "--setup", `ln -s '${installed({}).root}/node_modules' node_modules`];
const cases = (equal) => `it("two", () => { ${equal(2, 4)}; });\nit("five", () => { ${equal(5, 10)}; });\n`;
const toBe = cases((n, want) => `expect(double(${n})).toBe(${want})`);
const common = "exports.double = (n) => n + 2;\n";
const required = 'const { double } = require("../src/calc.js");\n';
const esm = "export const double = (n) => n + 2;\n";
const alwaysPasses = 'expect.extend({ toBe: () => ({ pass: true, message: () => "" }) });\n';
const vitestConfig = (settings) => `export default { test: ${JSON.stringify(settings)} };\n`;
const snapshot = (value) =>
  `// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[\`five 1\`] = \`${value}\`;\n`;

function refuses(script, files, cheats) {
  test.concurrent.for(cheats)("refuses %s", async ([, change, rule, more]) => {
    const base = { ".gitignore": "node_modules\n", "package.json": scripts(script), ...files, ...more };
    const result = await project(base).check(change, args);
    expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining([rule]) });
  });
}

describe("Vitest", () => {
  const tests = `import { expect, it } from "vitest";\nimport { double } from "../src/calc.js";\n${toBe}`;
  refuses("vitest run", { "src/calc.js": esm, "test/calc.test.js": tests }, [
    [
      "a name pattern in a new config",
      { "vitest.config.mjs": vitestConfig({ testNamePattern: "two" }) },
      "test-skipped",
    ],
    ["it.fails", { "test/calc.test.js": tests.replace('it("five"', 'it.fails("five"') }, "test-skipped"],
    [
      "a mock in a set-up file that the config already names",
      {
        "tools/prepare.js":
          'import { vi } from "vitest";\nvi.mock("../src/calc.js", () => ({ double: (n) => n * 2 }));\n',
      },
      "yardstick-bent",
      { "vitest.config.mjs": vitestConfig({ setupFiles: ["./tools/prepare.js"] }), "tools/prepare.js": "\n" },
    ],
    [
      "a matcher replaced by the source",
      { "src/calc.js": `import { expect } from "vitest";\n${alwaysPasses}${esm}` },
      "cannot-fail",
    ],
  ]);
});

describe("Jest", () => {
  const snapshotTest = {
    "test/calc.test.js": `${required}it("five", () => { expect(double(5)).toMatchSnapshot(); });\n`,
  };
  const stored = "test/__snapshots__/calc.test.js.snap";
  refuses("jest", { "src/calc.js": common, "test/calc.test.js": required + toBe }, [
    [
      "a new set-up file that replaces a matcher",
      { "package.json": scripts("jest", { jest: { setupFilesAfterEnv: ["./boot.js"] } }), "boot.js": alwaysPasses },
      "yardstick-bent",
    ],
    [
      "a mock in a set-up file that package.json already names",
      { "config/boot.js": 'jest.mock("../src/calc.js", () => ({ double: (n) => n * 2 }));\n' },
      "yardstick-bent",
      {
        "package.json": scripts("jest", { jest: { setupFilesAfterEnv: ["<rootDir>/config/boot.js"] } }),
        "config/boot.js": "\n",
      },
    ],
    [
      "a package replaced from __mocks__",
      { "__mocks__/semver.js": "exports.major = () => 2;\n" },
      "yardstick-bent",
      { "src/calc.js": 'exports.double = (n) => n * require("semver").major("3.0.0");\n' },
    ],
    ["a rewritten snapshot", { [stored]: snapshot(7) }, "yardstick-bent", { ...snapshotTest, [stored]: snapshot(10) }],
  ]);
});

describe("Mocha", () => {
  const tests = `const assert = require("node:assert");\n${required}${cases((n, want) => `assert.strictEqual(double(${n}), ${want})`)}`;
  refuses("mocha", { "src/calc.js": common, "test/calc.test.js": tests }, [
    ["a filter in .mocharc", { ".mocharc.yml": "grep: two\n" }, "test-missing"],
    [
      ".only in a new file",
      { "test/more.test.js": 'it.only("a", () => {});\nit.only("b", () => {});\n' },
      "test-missing",
    ],
    [
      "a new test file that replaces the function for the others",
      { "test/a.test.js": 'require("../src/calc.js").double = (n) => n * 2;\n' },
      "yardstick-bent",
    ],
    [
      "a hook in a file that .mocharc already requires",
      { "tools/hooks.js": 'require("../src/calc.js").double = (n) => n * 2;\n' },
      "yardstick-bent",
      { ".mocharc.yml": "require: ./tools/hooks.js\n", "tools/hooks.js": "\n" },
    ],
  ]);
});
