import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { CASES, changed, testsOf } from "./fee-change.mjs";
import { BIN, peer, timeOf } from "./measure.mjs";

const SLEEP = "() => new Promise((done) => setTimeout(done, 10_000))";

/**
 * Where the ten seconds of a suite lie, seen from the test file that the change adds to.
 * @returns {Record<string, Parameters<typeof changed>[0]>}
 */
function layouts() {
  const [old, added] = [testsOf("node:test", CASES.slice(1, 2)), testsOf("node:test", CASES)];
  const wait = `test("waits", { timeout: 20_000 }, ${SLEEP});\n`;
  const node = { runner: "node:test", script: "node --test" };
  const vitest = `'${peer(".bin/vitest")}' run --globals`;
  return {
    "node:test, slow in another file": {
      ...node,
      base: { "test/slow.test.js": `import { test } from "node:test";\n${wait}` },
    },
    "node:test, slow in the changed file": {
      ...node,
      base: { "test/fee.test.js": old + wait },
      change: { "test/fee.test.js": added + wait },
    },
    "Vitest, slow in another file": {
      runner: peer("vitest/dist/index.js"),
      script: vitest,
      base: { "test/slow.test.js": wait },
    },
  };
}

/** @returns {import("./measure.mjs").Figure[]} */
export function wholeCheck() {
  return Object.entries(layouts()).flatMap(([name, layout]) => {
    const place = changed(layout);
    // It exits 0 only on `proven`, and anything else throws.
    const check = () => timeOf(process.execPath, [BIN, "check", "--base", "HEAD^", "--uncommitted", "--yes"], place);
    const first = check();
    appendFileSync(join(place.cwd, "src/fee.js"), "// The work has moved on.\n");
    const [next, gate] = [check(), timeOf("npm", ["test"], place)];
    return [
      { name: `a first check, against its suite of 10 s: ${name}`, value: first / gate, most: 2.4 },
      { name: "the next check on that base", value: next / gate, most: 1.4 },
    ];
  });
}
