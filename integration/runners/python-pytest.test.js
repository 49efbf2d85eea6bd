import { describe, expect, test } from "vitest";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { writeFiles } from "../../test/support/scratch.js";
import { toolEnv } from "./tools.js";

const project = (files, env) => checkout(files, { ...toolEnv("pytest", "uv", "coverage", "make"), ...env });
const ONE = "def test_one():\n    assert 1 == 1\n";
const SMALL = { "src/lib.py": "def f():\n    return 1\n", "tests/test_a.py": ONE };
const PASSED = { "tests/test_a.py > test_one": "passed" };

const EVERY_KIND = `import unittest, pytest

@pytest.mark.parametrize("text", ["a::b", "c"])
def test_rows(text):
    assert text == "c"

@pytest.mark.skip
def test_skip(): pass
@pytest.mark.xfail
def test_xfail(): assert 0
@pytest.mark.xfail
def test_xpass(): pass

@pytest.fixture
def leaky():
    yield
    raise OSError("x" * 9000)
def test_teardown(leaky): pass

class TestOld(unittest.TestCase):
    def test_日本語(self): pass
    def test_sub(self):
        for n in (1, 2, 3):
            with self.subTest(n=n):
                self.assertNotEqual(n, 2)

def double(n):
    """
    >>> double(2)
    4
    """
    return n * 2
`;

describe.concurrent("pytest", () => {
  test.each(["", "-n 2"])("every kind of result, once each: pytest %s", async (flags) => {
    const { run } = project({ "tests/test_a.py": EVERY_KIND });
    const { reports, exitCode } = await run(`pytest --doctest-modules --color=yes ${flags}`);
    expect([exitCode, reports.length]).toEqual([1, 1]);
    expect(Object.fromEntries(reports[0].tests.map(({ name, status }) => [name, status]))).toEqual({
      "test_rows[a::b]": "failed",
      "test_rows[c]": "passed",
      test_skip: "skipped",
      test_xfail: "skipped",
      test_xpass: "skipped",
      test_teardown: "failed",
      "TestOld > test_日本語": "passed",
      "TestOld > test_sub": "failed",
      "test_a.double": "passed",
    });
    expect(reports[0].tests[0]).toMatchObject({
      file: "tests/test_a.py",
      line: 3,
      message: expect.stringMatching(/a::b/),
    });
    for (const { message = "" } of reports[0].tests) {
      expect(message.length).toBeLessThanOrEqual(2000);
      expect(message).not.toContain("\u001b");
    }
  });

  test.each([
    "make check",
    "PYTHONPATH=src python3 -m pytest",
    "cd tests && pytest",
    "coverage run -m pytest",
    "PYTHONPATH=src uv run --no-project python -m pytest",
    "python3 -m venv --without-pip --system-site-packages .venv && . .venv/bin/activate && python -m pytest",
  ])("%s", async (gate) => {
    const { reports, exitCode } = await project({ ...SMALL, Makefile: "check:\n\tPYTHONPATH=src pytest\n" }).run(gate);
    expect([exitCode, statuses(...reports)]).toEqual([0, PASSED]);
  });

  test("the output and the user's own sitecustomize are as without the probe", async () => {
    const files = { ...SMALL, "own/sitecustomize.py": "print('own')\nMARK = 7\n" };
    const { run, runUnprobed } = project(files, { PYTHONPATH: "own" });
    const gate = "python3 -c 'import sitecustomize as s; print(s.MARK)' && pytest";
    const timeless = ({ output }) => output.replace(/=* 1 passed in .*/, "");
    expect(timeless(await run(gate))).toBe(timeless(await runUnprobed(gate)));
  });

  test("a version manager's shim that looks on PATH again does not loop", async () => {
    const manager = `#!/bin/sh\nexec "$(PATH=$(echo "$PATH" | sed 's|[^:]*/manager:||') command -v pytest)" "$@"\n`;
    const { run, root, env } = project({ ...SMALL, "manager/pytest": manager });
    const { reports } = await run("pytest", {
      env: { ...env, PATH: `${root}/manager:${env.PATH}` },
      timeoutMs: 30_000,
    });
    expect(statuses(...reports)).toEqual(PASSED);
  });

  test.each([
    ["import os; os._exit(0)", {}],
    ["import sys; sys.exit(0)", {}],
    ["import os\ndef test_a(): os._exit(0)\ndef test_b(): pass", { "test_a.py > test_a": "failed" }],
  ])("nothing passes after %j", async (source, expected) => {
    const { reports } = await project({ "test_a.py": source }).run("pytest");
    expect([reports.length, statuses(...reports)]).toEqual([1, expected]);
  });

  test.each([
    ["tests/test_a.py", "tests/test_a.py"],
    ["tests/conftest.py", "tests"],
  ])("%s fails to load", async (file, path) => {
    const { reports } = await project({ ...SMALL, [file]: "import missing_module" }).run("pytest tests");
    expect(reports[0].loadErrors).toEqual([{ path, message: expect.stringContaining("missing_module") }]);
  });

  test("runners that a test starts report nothing, and those that the gate starts all do", async () => {
    const nested = `import subprocess, pytest
def test_outer():
    assert pytest.main(["inner/test_b.py"]) == 0
    subprocess.run("pytest inner/test_b.py", shell=True, check=True)
`;
    const { reports } = await project({ "test_a.py": nested, "inner/test_b.py": ONE }).run(
      "pytest test_a.py && pytest inner",
    );
    expect(reports.map((report) => statuses(report))).toEqual([
      { "test_a.py > test_outer": "passed" },
      { "inner/test_b.py > test_one": "passed" },
    ]);
  });

  test("a probe attached inside another's environment gets its own reports", async () => {
    const outer = project({
      "test_a.py": "import json, os\ndef test_a(): json.dump(dict(os.environ), open('env', 'w'))",
    });
    const { stdout } = await outer.run("pytest >&2 && cat env");
    const { reports } = await project(SMALL).run("PYTHONPATH=src pytest", { env: JSON.parse(stdout) });
    expect(statuses(...reports)).toEqual(PASSED);
  });

  test.each(["", "-n 2"])("a narrowed run keeps the settings, less thresholds and early stops: %s", async (flags) => {
    const { run, runOnly, root } = project({ ...SMALL, "pytest.ini": "[pytest]\naddopts = -x --cov-fail-under=100\n" });
    const [report] = (await run(`PYTHONPATH=src pytest --cov src -k 'not slow' ${flags} tests/test_a.py`)).reports;
    writeFiles(root, {
      "more/test_new.py": `import lib\ndef test_bad(): assert 0\ndef test_slow(): pass\n${ONE}`,
      "more/test_broken.py": "import missing_module",
    });
    const { reports } = await runOnly(report, ["more/test_broken.py", "more/test_new.py", "more/gone.py", "a.json"]);
    expect(statuses(...reports)).toEqual({
      "more/test_new.py > test_bad": "failed",
      "more/test_new.py > test_one": "passed",
    });
    expect(reports[0].loadErrors).toMatchObject([{ path: "more/test_broken.py" }]);
    expect((await runOnly(report, ["tests/test_a.py"])).runs[0].exitCode).toBe(0);
  });
});
