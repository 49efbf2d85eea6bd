// A small change with branches, and tests that run all of it.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repository } from "./measure.mjs";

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
export const CHANGED_LINES = "2-8";
export const CASES = [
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
export function testsOf(runner, cases) {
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
export function changed({ runner, script, base, change }) {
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
