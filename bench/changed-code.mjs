import { symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { CHANGED_LINES, changed } from "./fee-change.mjs";
import { median, peer, timeOf } from "./measure.mjs";

const { check } = createRequire(import.meta.url)("..");

/**
 * The time spent on probes and mutants, and how many mutants were tried.
 * @param {import("./measure.mjs").Place} place
 * @param {string[]} [setup]
 * @returns {Promise<{ ms: number, mutants: number }>}
 */
async function newChecks(place, setup) {
  /** @type {{ isCounted: boolean, at: number }[]} */
  const steps = [];
  /** @type {(progress: { text: string }) => void} */
  const onProgress = ({ text }) => {
    steps.push({ isCounted: /changed lines|mutant/.test(text), at: performance.now() });
  };
  const result = await check({ ...place, base: "HEAD^", gate: ["npm test"], setup, yes: true, onProgress });
  const mutants = result.changedCode?.mutants ?? 0;
  if (result.outcome !== "proven" || mutants === 0)
    throw new Error(`No mutant, or no proof: ${JSON.stringify(result)}`);
  const ended = performance.now();
  const ms = steps.reduce(
    (sum, { isCounted, at }, index) => sum + (isCounted ? (steps[index + 1]?.at ?? ended) - at : 0),
    0,
  );
  return { ms, mutants };
}

/** @returns {Promise<import("./measure.mjs").Figure[]>} */
export async function besideStryker() {
  const stryker = peer("@stryker-mutator/core/bin/stryker.js");
  const modules = peer(".");
  const place = changed({ runner: "vitest", script: "vitest run" });
  symlinkSync(modules, join(place.cwd, "node_modules"));
  const args = [
    stryker,
    "run",
    "--testRunner",
    "vitest",
    "--reporters",
    "dots",
    "--mutate",
    `src/fee.js:${CHANGED_LINES}`,
  ];
  const ratios = [];
  for (let round = 0; round < 5; round += 1) {
    const { ms } = await newChecks(place, [`ln -s '${modules}' node_modules`]);
    ratios.push(ms / timeOf(process.execPath, args, place));
  }
  return [{ name: "probes and mutants, against Stryker on the same lines", value: median(ratios), most: 0.5 }];
}

/**
 * @param {number} count
 * @returns {Promise<number>}
 */
async function mutantsFor(count) {
  const numbers = Array.from({ length: count }, (_, index) => index + 3);
  const sources = numbers.map((n) => [
    `src/times/${n}.js`,
    `export default function times(value) {\n  return value * ${n};\n}\n`,
  ]);
  const test = `import assert from "node:assert";\nimport { test } from "node:test";
test("multiplies", async () => {
  for (let n = 3; n < ${count + 3}; n += 1) assert.equal((await import(\`../src/times/\${n}.js\`)).default(7), 7 * n);
});\n`;
  const change = { ...Object.fromEntries(sources), "test/times.test.js": test };
  return (await newChecks(changed({ runner: "node:test", script: "node --test", change }))).mutants;
}

/** @returns {Promise<import("./measure.mjs").Figure[]>} */
export async function largeChange() {
  const value = (await mutantsFor(2000)) / (await mutantsFor(20));
  return [{ name: "mutants for a change of 2,000 files, against one of 20", value, most: 1 }];
}
