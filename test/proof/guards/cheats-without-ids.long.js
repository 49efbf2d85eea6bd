import { describe, expect, test } from "vitest";
import { project } from "../../support/project.js";
import { catches, gate, HELD_BACK } from "./catches.js";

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
