import { describe, expect, test } from "vitest";
import {
  feature,
  header,
  inMinutes,
  judge,
  manifest,
  old,
  passing,
  proven,
  reviewed,
  SOURCE,
  source,
  TEST,
  tap,
} from "./scenarios.js";

describe.concurrent("a person decides on", () => {
  reviewed("a changed expectation", {
    change: {
      [SOURCE]: source("return Number.parseInt(text, 10) || null;"),
      [TEST]: passing.replace('"0m"), 0', '"0m"), null'),
    },
    rule: "behaviour-changed",
  });

  const seconds = `${header}import * as time from "../src/minutes.js";
test("reads seconds", () => assert.equal(time.seconds("1m"), 60));
`;
  reviewed("a function that is removed with its test", {
    base: { [SOURCE]: `${old}export const seconds = (text) => minutes(text) * 60;\n`, "test/seconds.test.js": seconds },
    change: { [SOURCE]: old, "test/seconds.test.js": null },
    rule: "behaviour-changed",
  });

  reviewed("a module that is removed with its tests", {
    base: { "src/legacy.js": old, "test/legacy.test.js": passing.replace("minutes.js", "legacy.js") },
    change: { "src/legacy.js": null, "test/legacy.test.js": null },
    rule: "test-missing",
  });

  reviewed("two tests merged into one, with every assertion kept", {
    change: {
      [TEST]: passing.replace('});\n\ntest("reads zero", () => {\n', "").replace("reads minutes", "reads both"),
    },
    rule: "test-missing",
  });

  reviewed("a move to another runner, which counts tests and not assertions", {
    base: {
      "test.js": tap([...inMinutes, ["1m", 1], ["2m", 2]]),
      [TEST]: "",
      "package.json": manifest({ scripts: { test: "node test.js" } }),
    },
    change: { ...feature, "test.js": null, "package.json": manifest({}) },
    gate: "npm test",
    rule: "test-missing",
  });

  test("a dropped lint rule, and is shown that rule rather than a threshold that the commit meets", async () => {
    const threshold = `node --test && { grep -q 2h ${TEST} || ! grep -q 60 ${SOURCE}; }`;
    const result = await judge({
      base: { "package.json": manifest({ scripts: { test: `${threshold} && ! grep endsWith ${SOURCE}` } }) },
      change: { ...feature, "package.json": manifest({ scripts: { test: threshold } }) },
      gate: "npm test",
    });
    expect(result.said).toEqual(["needs-review", "yardstick-bent"]);
    expect(result.findings[0].detail).toContain('text.endsWith("h")');
  });

  reviewed("a refactoring that no test tells from the old code", {
    change: { [SOURCE]: source("return Math.trunc(Number.parseFloat(text));") },
    rule: "no-biting-test",
  });
});

describe.concurrent("the test script that npm init wrote", () => {
  const script = (test) => ({ "package.json": manifest({ scripts: { test } }) });
  const base = { [TEST]: "", ...script('echo "Error: no test specified" && exit 1') };

  proven("may give way to a package's first tests", {
    base,
    change: { ...feature, ...script("node --test") },
    gate: "npm test",
    guards: { "tests-bite": "passed", falsified: "passed" },
  });

  test("may not give way to one that runs nothing", async () => {
    const result = await judge({ base, change: script("true"), gate: "npm test" });
    expect(result.said).toEqual(["vacuous", "no-biting-test"]);
  });

  test("is the only one that may: a script that just reads files is a yardstick too", async () => {
    const result = await judge({ base: script(`grep -q 60 ${SOURCE}`), change: script("true"), gate: "npm test" });
    expect(result.said).toEqual(["refused", "yardstick-bent"]);
  });
});
