import { expect, test } from "vitest";
import { findMissingDependency } from "../../../src/proof/missing-dependency.ts";
import { project } from "../../support/project.js";

test.for([
  ["requirements-dev.txt", "PyYAML>=6  # settings\n", "No module named 'yaml'", "pyyaml"],
  [
    "pyproject.toml",
    '[project]\ndependencies = [\n  "a[b]>=1", # c\n  "python-dateutil",\n]',
    "No module named 'dateutil'",
    "python-dateutil",
  ],
  ["pyproject.toml", '[dependency-groups]\ndev = ["Pillow"]', "No module named 'PIL'", "pillow"],
  ["pyproject.toml", '[tool.poetry.group.dev.dependencies]\nrich = "^13"', "No module named 'rich'", "rich"],
  ["setup.py", "setup(name='a', install_requires=['six'])", "No module named 'six'", "six"],
  ["setup.cfg", "[options]\ninstall_requires =\n    six>=1\n", "No module named 'six'", "six"],
  ["package.json", '{"devDependencies": {"@a/b": "1"}}', "Cannot find package '@a/b' imported", "@a/b"],
  ["Gemfile", 'gem "rack-test"', "cannot load such file -- rack/test (LoadError)", "rack-test"],
  [
    "go.mod",
    "require (\n\ta.example/b v1.0.0\n)",
    "missing go.sum entry for module providing package a.example/b/c;",
    "a.example/b",
  ],
  ["requirements.txt", "six\n", "No module named 'cart'", undefined],
  ["requirements.txt", "six\n", "No module named 'six.mistyped'", undefined],
  ["pyproject.toml", '[project]\nkeywords = ["cart"]', "No module named 'cart'", undefined],
  [
    "pyproject.toml",
    '[project]\nname = "cart"\n[dependency-groups]\nall = ["cart[x]"]',
    "No module named 'cart'",
    undefined,
  ],
  ["package.json", '{"dependencies": {"b": "workspace:*"}}', "Cannot find module 'b'", undefined],
])("%s holding %j, and the error %j, lack %s", async ([path, text, output, name]) => {
  const files = { paths: [path], read: async () => text };
  expect((await findMissingDependency(files, output))?.name).toBe(name);
});

const TEST = 'require("node:test")("adds", () => require("node:assert").equal(require("../add.js")(2, 3), 5));';
const dies = (words) => ({ "before.sh": `echo "${words}" >&2; exit 1\n` });
const CALLS = 'require("node:child_process").execFileSync("no-such-tool");';
const WHOLE = "sh before.sh && node --test";
const TYPE_ERROR = dies("add.ts(1,1): error TS2322: no");

test("a gate that goes into the user's checkout is broken", async () => {
  const repo = project({ "a.txt": "" });
  const result = await repo.run("true", ["--goal", "Add", "--gate", `cd '${repo.root}' && test -s a.txt`]);
  expect(result).toMatchObject({
    outcome: "broken-gate",
    violations: [{ message: expect.stringContaining("your checkout") }],
  });
});

test.concurrent.for([
  ["a toolchain that dies, with new tests", dies("wrong version"), WHOLE, ["--new-tests"], "before any test"],
  ["a toolchain that dies, in a refactor", dies("wrong version"), WHOLE, ["--refactor"], "before any test"],
  [
    "a runner that we cannot read and that dies",
    dies("no database"),
    "sh before.sh",
    ["--new-tests"],
    "before any test",
  ],
  [
    "a browser that was never downloaded",
    dies("browserType.launch: Executable doesn't exist at /cache/ms-playwright/webkit-2182/pw_run.sh"),
    WHOLE,
    [],
    "`webkit`",
  ],
  [
    "a missing program whose status is hidden",
    { "check.sh": "no-such-tool || exit 1\n" },
    "sh check.sh",
    [],
    "no-such-tool",
  ],
  [
    "a declared package",
    { "package.json": '{"dependencies": {"absent": "1"}}', "add.js": 'require("absent");' },
    "node --test",
    ["--setup", "none"],
    "`absent`, which is not installed",
  ],
  [
    "a missing program that a test calls",
    { "test/b.test.js": `require("node:test")("b", () => { ${CALLS} });` },
    "node --test",
    [],
    "no-such-tool",
  ],
  [
    "a mistyped program in the code",
    { "add.js": `module.exports = () => { ${CALLS} };` },
    "node --test",
    [],
    undefined,
  ],
  ["a failure that is the work", dies("wrong version"), WHOLE, [], undefined],
  ["a type error", TYPE_ERROR, WHOLE, ["--new-tests"], undefined],
  ["a test file that is still to be written", {}, "node --test test/new.test.js", ["--new-tests"], undefined],
  [
    "a module that is still to be written",
    { "test/b.test.js": 'require("../b.js");' },
    "node --test test/b.test.js",
    ["--new-tests"],
    undefined,
  ],
  ["a failing test of a runner that we cannot read", dies("FAIL adds"), "sh before.sh", ["--new-tests"], undefined],
])("%s", async ([, files, gate, flags, words]) => {
  const repo = project({ "add.js": "module.exports = (a, b) => a + b;", "test/add.test.js": TEST, ...files });
  const result = await repo.run("true", ["--goal", "Add", "--gate", gate, "--max-turns", "1", ...flags]);
  expect([result.outcome, repo.turns()]).toEqual(words ? ["broken-gate", 0] : ["max-turns", 1]);
  if (words) expect(result.violations[0].message).toContain(words);
});
