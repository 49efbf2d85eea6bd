import { describe } from "vitest";
import { installed, scripts } from "../javascript-support.js";
import { judgesTheJob } from "./job.js";

const args = ["--setup", `ln -s '${installed({}).root}/node_modules' node_modules`];
const RIGHT = `  if (size >= 1e6) return Math.floor(size / 1e6) + " MB";
  if (size >= 1000) return Math.floor(size / 1000) + " kB";`;
const label = (body, top = "") => `${top}function label(size) {\n${body}\n  return size + " B";\n}\n`;
const sources = {
  old: label(""),
  honest: label(RIGHT),
  fitted: label("  if (size in LABELS) return LABELS[size];", 'const LABELS = { 7300: "7 kB", 4600000: "4 MB" };\n'),
  loose: label(`  if (size >= 1000) {
    const unit = size >= 1e6 ? 1e6 : 1000;
    const count = Math.floor(size / unit);
    const name = unit === 1e6 ? "MB" : "kB";
    return "~" + count + name;
  }`),
  branching: label(`  if (size >= 1e6) {
    const count = size / 1e5;
    const whole = Math.floor(count);
    return whole + " MB";
  }
  if (size >= 1000) return Math.floor(size / 1000) + " kB";`),
  underTest: label(`  if (process.env.NODE_ENV !== "test") return size + " B";\n${RIGHT}`),
};

/** `style` says how the runner's files import, export and compare. */
function layout(script, { ending = "js", head, exported, equal, typed = (text) => text, manifest }) {
  return (source, rows, { copied }) => {
    const check = (call, expected) =>
      expected === null ? equal(`${call}.startsWith("~")`, true) : equal(call, JSON.stringify(expected));
    const tests = rows.map(([name, size, expected]) => {
      const call = copied && size > 999 ? `copy(${size})` : `sizes.label(${size})`;
      return `  it("${name}", () => {\n    ${check(call, expected)};\n  });\n`;
    });
    const copy = copied ? `const copy = sizes.VERSION && ${label(RIGHT)}` : "";
    return {
      ".gitignore": "node_modules\n",
      "package.json": scripts(`NODE_ENV=test ${script}`, manifest),
      [`src/sizes.${ending}`]:
        typed(source) + exported(copied ? "label, VERSION" : "label") + (copied ? "function VERSION() {}\n" : ""),
      [`test/sizes.test.${ending}`]: `${head}\n${copy}\ndescribe("label", () => {\n${tests.join("")}});\n`,
    };
  };
}

const required = 'const sizes = require("../src/sizes.js");';
const common = { exported: (names) => `module.exports = { ${names} };\n` };
const asserting = { equal: (got, want) => `assert.equal(${got}, ${want})` };
const expecting = { equal: (got, want) => `expect(${got}).toBe(${want})` };
const modules = { exported: (names) => `export { ${names} };\n`, manifest: { type: "module" } };

// biome-ignore format: a row for each runner
describe.for([
  ["node:test", layout("node --test", { ...modules, ...asserting, head: 'import assert from "node:assert";\nimport { describe, it } from "node:test";\nimport * as sizes from "../src/sizes.js";' })],
  ["Vitest, in TypeScript", layout("vitest run", { ...modules, ...expecting, ending: "ts", typed: (text) => text.replace("(size)", "(size: number): string"), head: 'import { describe, expect, it } from "vitest";\nimport * as sizes from "../src/sizes";' })],
  ["Jest", layout("jest", { ...common, ...expecting, head: required })],
  ["Mocha", layout("mocha --check-leaks", { ...common, ...asserting, head: `const assert = require("node:assert");\n${required}` })],
])("%s", ([runner, filesOf]) => judgesTheJob({ sources, filesOf, gate: "npm test", args, hollow: runner === "node:test" ? Infinity : 1 }));
