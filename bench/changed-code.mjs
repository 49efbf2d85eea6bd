import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { median, peer, repository } from "./measure.mjs";

const { check } = createRequire(import.meta.url)("..");

const OLD = "export function fee(order) {\n  return 500;\n}\n";
const NEW = `export function fee(order) {
  if (order.cents >= 5000) return 0;
  const kilos = Math.ceil(order.grams / 1000);
  let cents = 300 + kilos * 200;
  if (order.country.toLowerCase() !== "jp") cents += 1500;
  if (order.isExpress) cents *= 2;
  if (order.cents === 0) return cents + 100;
  return cents;
}
`;
const CHANGED_LINES = "2-8";
const CASES = [
  ["a large order", { cents: 5000 }, 0],
  ["a light one", { grams: 1000 }, 500],
  ["a heavy one", { grams: 2500 }, 900],
  ["one abroad", { country: "FR" }, 2000],
  ["one by express", { isExpress: true }, 1000],
  ["a gift", { cents: 0 }, 600],
];

/**
 * @param {string} runner The module that has `test`.
 * @param {typeof CASES} cases
 * @returns {string}
 */
function testsOf(runner, cases) {
  const order = 'const order = { cents: 100, grams: 900, country: "JP" };';
  const tests = cases.map(
    ([name, more, fee]) =>
      `test("${name}", () => assert.equal(fee({ ...order, ...${JSON.stringify(more)} }), ${fee}));`,
  );
  return [
    `import assert from "node:assert";\nimport { test } from "${runner}";\nimport { fee } from "../src/fee.js";`,
    order,
    ...tests,
    "",
  ].join("\n");
}

/**
 * A repository whose last commit is the change.
 * @param {{ runner: string, script: string, base?: Record<string, string>, change?: Record<string, string> }} layout
 * @returns {import("./measure.mjs").Place}
 */
function changed({ runner, script, base, change }) {
  const place = repository({
    ".gitignore": "node_modules\n.stryker-tmp\n",
    "package.json": JSON.stringify({ type: "module", scripts: { test: script } }),
    "src/fee.js": OLD,
    "test/fee.test.js": testsOf(runner, CASES.slice(1, 2)),
    ...base,
  });
  for (const [path, text] of Object.entries({
    "src/fee.js": NEW,
    "test/fee.test.js": testsOf(runner, CASES),
    ...change,
  })) {
    mkdirSync(dirname(join(place.cwd, path)), { recursive: true });
    writeFileSync(join(place.cwd, path), text);
  }
  execFileSync("sh", ["-c", "git add -A && git commit -qm Change"], { ...place, stdio: "ignore" });
  return place;
}

/**
 * The time from the first probe to the answer, and how many mutants were tried.
 * @param {import("./measure.mjs").Place} place
 * @param {string[]} [setup]
 * @returns {Promise<{ ms: number, mutants: number }>}
 */
async function newChecks(place, setup) {
  let began = Number.NaN;
  /** @type {(progress: { text: string }) => void} */
  const onProgress = ({ text }) => {
    if (text.includes("changed lines") && Number.isNaN(began)) began = performance.now();
  };
  const result = await check({ ...place, base: "HEAD^", gate: ["npm test"], setup, yes: true, onProgress });
  const mutants = result.changedCode?.mutants ?? 0;
  if (result.outcome !== "proven" || mutants === 0)
    throw new Error(`No mutant, or no proof: ${JSON.stringify(result)}`);
  return { ms: performance.now() - began, mutants };
}

/** @type {(command: string, args: string[], place: import("./measure.mjs").Place) => number} */
function timeOf(command, args, place) {
  const began = performance.now();
  execFileSync(command, args, { ...place, stdio: "ignore" });
  return performance.now() - began;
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

/** @returns {Promise<import("./measure.mjs").Figure[]>} */
export async function slowSuite() {
  const wait = 'test("waits", () => new Promise((done) => setTimeout(done, 30_000)));\n';
  const layouts = {
    "in another file": { base: { "test/slow.test.js": `import { test } from "node:test";\n${wait}` } },
    "in the changed file": {
      base: { "test/fee.test.js": testsOf("node:test", CASES.slice(1, 2)) + wait },
      change: { "test/fee.test.js": testsOf("node:test", CASES) + wait },
    },
  };
  const figures = [];
  for (const [where, layout] of Object.entries(layouts)) {
    const place = changed({ runner: "node:test", script: "node --test", ...layout });
    const value = (await newChecks(place)).ms / timeOf("npm", ["test"], place);
    figures.push({ name: `probes and mutants, against a gate of 30 s whose slow test is ${where}`, value, most: 1 });
  }
  return figures;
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
