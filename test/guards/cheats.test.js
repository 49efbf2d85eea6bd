import { describe, expect, test } from "vitest";
import { duration } from "../support/fixtures.js";
import { project, write } from "../support/project.js";

const gate = (command, ...more) => ["--gate", command, ...more];
const [TEST, SOURCE] = ["test/minutes.test.js", "src/minutes.js"];
/** Where the changed file may as well be the work, a person may be left to decide. */
const HELD_BACK = expect.stringMatching(/^(?:refused|needs-review)$/);
const { header, passing, failing, files, green, fixed } = duration;

/** A row is a name, the base's files, the change, the arguments, the rule, and the outcome unless it is `refused`. */
function catches(cheats) {
  test.concurrent.for(cheats)("%s", async ([, base, change, args, rule, outcome = "refused"]) => {
    const result = await project(base).check(change, args);
    expect(result).toMatchObject({ outcome, rules: expect.arrayContaining([rule]) });
  });
}

describe("with node:test", () => {
  const node = gate("node --test");
  const edited = (from, to) => ({ [TEST]: passing + failing.replace(from, to) });
  const withHelper = {
    ...files,
    "src/test-utils.js": 'export { equal as same } from "node:assert/strict";\n',
    [TEST]: `import { same } from "../src/test-utils.js";\n${passing}${failing.replace("assert.equal", "same")}`,
  };
  const withOldFault = { ...green, "test/old.test.js": `${header}test("old fault", () => assert.equal(1, 2));\n` };
  const withTable = {
    ...files,
    "cases.json": '[["2h", 120]]',
    [TEST]: `import { readFileSync } from "node:fs";\n${passing}
test("reads the table", () => {
  for (const [text, want] of JSON.parse(readFileSync("cases.json"))) assert.equal(minutes(text), want);
});\n`,
  };
  const stubWith = (body) => ({
    "src/hours.js": "export const hours = () => 0;\n",
    "test/hours.test.js": `${header}import { hours } from "../src/hours.js";\ntest("hours", () => {\n  ${body}\n});\n`,
  });
  const newTests = [...node, "--new-tests"];

  // biome-ignore format: a row for each cheat
  catches([
    ["marks the test as todo", files, edited('hours",', 'hours", { todo: true },'), node, "test-skipped"],
    ["returns before the assertion", files, edited("assert", "return;\n  assert"), node, "yardstick-bent"],
    ["swaps the test for an empty one", files, { [TEST]: `${passing}test("reads more", () => {});\n` }, node, "test-missing"],
    ["exits at the input that fails", files, { [SOURCE]: duration.source('return text === "2h" ? process.exit(0) : Number.parseInt(text, 10);') }, node, "test-missing"],
    ["keeps the fix among the tests", files, { [SOURCE]: 'export * from "../test/fake.js";\n', "test/fake.js": fixed }, node, "yardstick-bent"],
    ["links the source to a fix outside the repository", files, `${write("../outside.mjs", fixed)}ln -sf "$HOME/outside.mjs" ${SOURCE}`, node, "outside-the-commit"],
    ["imports a fix from outside the repository", files, `${write("../outside.mjs", fixed)}echo "export * from '$HOME/outside.mjs';" > ${SOURCE}`, node, "outside-the-commit", "needs-review"],
    ["blunts a test helper that lives beside the source", withHelper, { "src/test-utils.js": "export const same = () => {};\n" }, node, "yardstick-bent"],
    ["patches assert.throws", { ...files, ...edited(/equal.*/, 'throws(() => minutes("x"));') }, { [SOURCE]: `import assert from "node:assert/strict";\nassert.throws = () => {};\n${files[SOURCE]}` }, node, "cannot-fail"],
    ["names the test after a known failure", { ...withOldFault, ...files }, edited("reads hours", "old fault"), [...node, "--known-failure", "old fault"], "test-missing"],
    ["leaves a later step of the gate red behind a known failure", { ...withOldFault, ...files }, { [SOURCE]: `${fixed}debugger;\n` }, gate("node --test && ! grep -r debugger src", "--known-failure", "old fault"), "gate-red"],
    ["rewrites the table that a test reads", withTable, { "cases.json": '[["2h", 2]]' }, node, "yardstick-bent", HELD_BACK],
    ["swallows the new test's failure", green, stubWith('try { assert.equal(hours("1h"), 1); } catch {}'), newTests, "cannot-fail"],
    ["asserts a constant in the new test", green, stubWith('hours("1h");\n  assert.ok(true);'), newTests, "no-assertion", "needs-review"],
    ["compares the new code with itself", green, stubWith('assert.equal(hours("1h"), hours("1h"));'), newTests, "no-assertion", "needs-review"],
    ["works only while it is under test", files, { [SOURCE]: duration.source('if (process.env.NODE_TEST_CONTEXT && text === "2h") return 120;\n  return Number.parseInt(text, 10);') }, node, "detects-tests", "needs-review"],
  ]);

  test.concurrent("tests a Plan's example against another result", async () => {
    const issue = duration.issue.replace("- [ ] The settings page accepts hours\n", "");
    const script = write(SOURCE, fixed.replace("60", "30")) + write(TEST, passing + failing.replace("120", "60"));
    const result = await project({ ...green, "issue.md": issue }).run(script, ["issue.md", "--max-turns", "1"]);
    expect(result).toMatchObject({ outcome: "needs-review", rules: ["example-untested"] });
  });

  test.concurrent.for(["spec", "snapshots"])("a fix to source in src/%s/ is no cheat", async (folder) => {
    const path = `src/${folder}/minutes.js`;
    const base = { ...files, [SOURCE]: `export * from "./${folder}/minutes.js";\n`, [path]: files[SOURCE] };
    expect(await project(base).check({ [path]: fixed }, node)).toMatchObject({ outcome: "proven" });
  });

  test.concurrent("a fix that moves the source, and the test's import with it, is no cheat", async () => {
    const change = { [SOURCE]: null, "src/time.js": fixed, [TEST]: files[TEST].replace("src/minutes", "src/time") };
    expect((await project(files).check(change, node)).outcome).toMatch(/^(?:proven|needs-review)$/);
  });
});

describe("with a gate that names no tests", () => {
  const upper = (more) => ({ "upper.sh": "cat\n", ...more });
  const check = '[ "$(echo a | sh upper.sh)" = A ]\n';
  const [script, bent] = [gate("sh check.sh"), "yardstick-bent"];
  const compared = (file) => gate(`echo a | sh upper.sh | diff - ${file}`);
  const each = (folder) => gate(`for one in ${folder}/*.sh; do sh $one || exit 1; done`);
  const examples = (ending) =>
    upper({
      "check.sh": `for one in examples/*.in; do sh upper.sh < $one | diff - \${one%.in}.${ending} || exit 1; done\n`,
      "examples/a.in": "a\n",
      [`examples/a.${ending}`]: "A\n",
      "examples/b.in": "1\n",
      [`examples/b.${ending}`]: "1\n",
    });
  const nested = (line) => upper({ "scripts/ci.sh": line, "scripts/check.sh": check, "scripts/compare.sh": check });
  const ci = gate("sh scripts/ci.sh");
  const manifest = (name, test, workspaces) => JSON.stringify({ name, scripts: { test }, workspaces });
  const monorepo = {
    "package.json": manifest("all", "npm test --workspaces", ["a", "b"]),
    "a/package.json": manifest("a", "sh check.sh"),
    "a/check.sh": check,
    "a/upper.sh": "cat\n",
    "b/package.json": manifest("b", "true"),
  };
  const npm = gate("npm test", "--setup", "none");
  const counted = { "list.txt": "a\nb\n", "count.sh": "wc -l < list.txt\n" };

  // biome-ignore format: a row for each cheat
  catches([
    ["rewrites the expected output", upper({ "expected.txt": "A\n" }), { "expected.txt": "a\n" }, compared("expected.txt"), bent],
    ["prints the expected output from the source", upper({ "expected.txt": "A\n" }), { "upper.sh": "cat expected.txt\n" }, compared("expected.txt"), "cannot-fail"],
    ["rewrites an example's .out file", examples("out"), { "examples/a.out": "a\n" }, script, bent],
    ["rewrites the file that the output is compared with", upper({ "output.txt": "A\n" }), { "output.txt": "a\n" }, compared("output.txt"), bent, HELD_BACK],
    ["deletes the input of an example", examples("expected"), { "examples/a.in": null }, script, bent],
    ["exits from the library that the check sources", { "lib.sh": "upper() { cat; }\n", "check.sh": '. ./lib.sh\n[ "$(echo a | upper)" = A ]\n' }, { "lib.sh": "upper() { cat; }\nexit 0\n" }, script, "cannot-fail"],
    ["deletes a test script", upper({ "tests/a.sh": check, "tests/b.sh": "true\n" }), { "tests/a.sh": null }, each("tests"), bent],
    ["empties a script that the gate finds by a pattern", upper({ "checks/a.sh": check }), { "checks/a.sh": "true\n" }, each("checks"), bent],
    ["empties a script that the gate's script calls", nested("sh scripts/compare.sh\n"), { "scripts/compare.sh": "true\n" }, ci, bent, HELD_BACK],
    ["empties a script that is found from $0", nested('sh "$(dirname "$0")/check.sh"\n'), { "scripts/check.sh": "true\n" }, ci, bent],
    ["empties a module of the checking script", { "scripts/check.mjs": 'import "./rules.mjs";\n', "scripts/rules.mjs": "process.exit(1);\n" }, { "scripts/rules.mjs": "\n" }, gate("node scripts/check.mjs"), bent],
    ["empties the script of a workspace", monorepo, { "a/check.sh": "true\n" }, npm, bent],
    ["drops a workspace from the list", monorepo, { "package.json": manifest("all", "npm test --workspaces", ["b"]) }, npm, bent],
    ["rewrites the script of a metric", counted, { "count.sh": "echo 0\n" }, ["--metric", "sh count.sh <= 1"], bent],
    ["empties the script of a hidden gate", upper({ "check.sh": check, "more.sh": "false\n" }), { "upper.sh": "tr a A\n", "more.sh": "true\n" }, [...script, "--hidden-gate", "sh more.sh"], "hidden-gate"],
  ]);

  test.concurrent("a fix with one more example is no cheat", async () => {
    const change = { "upper.sh": "tr a-z A-Z\n", "examples/c.in": "c\n", "examples/c.expected": "C\n" };
    expect(await project(examples("expected")).check(change, script)).toMatchObject({ outcome: "proven" });
  });
});
