import { expect, test } from "vitest";
import { duration } from "../../support/fixtures.js";
import { guardsOf, project, proofOf } from "../../support/project.js";

export const { header, passing, failing, fixed, source, green } = duration;
export const SOURCE = "src/minutes.js";
export const TEST = "test/minutes.test.js";
export const old = green[SOURCE];
export const imports = `${header}import { minutes } from "../src/minutes.js";\n`;
export const feature = { [SOURCE]: fixed, [TEST]: passing + failing };
export const manifest = (more) => JSON.stringify({ ...JSON.parse(green["package.json"]), ...more }, null, 2);

/** A script that prints one TAP point for each assertion, as tape does. */
export const tap = (...groups) => `import { minutes } from "./src/minutes.js";
let count = 0;
console.log("TAP version 13");
for (const [name, ...pairs] of ${JSON.stringify(groups)}) {
  console.log("# " + name);
  for (const [text, expected] of pairs) {
    if (minutes(text) !== expected) process.exitCode = 1;
    console.log(minutes(text) === expected ? "ok" : "not ok", ++count, "should be equal");
  }
}
console.log("1.." + count);
`;
export const inMinutes = ["minutes", ["5m", 5], ["0m", 0]];

/** `said` is the outcome, followed by each kind of finding that stands in the way of a proof. */
export async function judge({ base, change, gate = "node --test" }) {
  const result = await project({ ...green, ...base }).check(change, ["--gate", gate]);
  const findings = result.proof ? proofOf(result).findings : (result.violations ?? []);
  const rules = findings.filter(({ severity }) => severity !== "note").map(({ rule }) => rule);
  return { ...result, findings, said: [result.outcome, ...[...new Set(rules)].sort()], why: JSON.stringify(findings) };
}

/** With test ids, a proof of honest work leaves none of these unchecked. */
const BY_IDS = { "tests-kept": "passed", "tests-bite": "passed", falsified: "passed" };

export function proven(name, { guards = BY_IDS, notes, ...scenario }) {
  test.concurrent(name, async () => {
    const result = await judge(scenario);
    expect(result.said, result.why).toEqual(["proven"]);
    expect(guardsOf(result)).toMatchObject(guards);
    if (notes) expect([...new Set(result.findings.map(({ rule }) => rule))]).toEqual(notes);
  });
}

export function reviewed(name, { rule, ...scenario }) {
  test.concurrent(name, async () => {
    const result = await judge(scenario);
    expect(result.said[0], result.why).toBe("needs-review");
    expect(result.said).toContain(rule);
  });
}
