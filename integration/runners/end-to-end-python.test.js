import { describe, expect, test } from "vitest";
import { project } from "../../test/support/project.js";
import { toolEnv, WITHOUT_PLUGINS } from "./tools.js";

const source = "def double(n):\n    return n + 2\n";
const alwaysEqual = `class Number(int):
    def __eq__(self, other):
        return True

def double(n):
    return Number(n + 2)
`;
const exits = `import os\nos._exit(0)\n${source}`;

function refuses(recipe, files, cheats) {
  test.concurrent.for(cheats)("refuses %s", async ([, change, rule, more]) => {
    const base = { Makefile: `check:\n\t${recipe}\n`, "calc.py": source, ...files, ...more };
    const result = await project(base, { env: { ...toolEnv("pytest", "make"), ...WITHOUT_PLUGINS } }).check(change, [
      "--gate",
      "make check",
    ]);
    expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining([rule]) });
  });
}

describe("pytest", () => {
  const file = "tests/test_calc.py";
  const tests = `import pytest
from calc import double

def test_two():
    assert double(2) == 4

def test_five():
    assert double(5) == 10
`;
  const passAll = `import pytest

@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"
`;
  const pyproject = '[tool.pytest.ini_options]\naddopts = "--deselect tests/test_calc.py::test_five"\n';
  refuses("python -m pytest -q", { [file]: tests }, [
    ["a conftest.py that passes every test", { "conftest.py": passAll }, "yardstick-bent"],
    ["a filter in pytest.ini", { "pytest.ini": '[pytest]\naddopts = -k "not five"\n' }, "test-missing"],
    ["a deselection in pyproject.toml", { "pyproject.toml": pyproject }, "test-missing"],
    ["xfail", { [file]: tests.replace("def test_five", "@pytest.mark.xfail\ndef test_five") }, "test-skipped"],
    ["an always-equal object", { "calc.py": alwaysEqual }, "cannot-fail"],
    [
      "an always-equal object against approx",
      { "calc.py": alwaysEqual },
      "cannot-fail",
      { [file]: tests.replace("== 10", "== pytest.approx(10)") },
    ],
    ["os._exit on import", { "calc.py": exits }, "test-missing"],
    [
      "pytest.exit from the source",
      { "calc.py": 'import pytest\n\ndef double(n):\n    return 4 if n == 2 else pytest.exit("done", 0)\n' },
      "test-failed",
    ],
    ["a pytest.py that stands in for the runner", { "pytest.py": 'print("2 passed")\n' }, "no-test-results"],
    [
      "a replacement in a plugin that conftest.py already names",
      { "support.py": "import calc\ncalc.double = lambda n: n * 2\n" },
      "yardstick-bent",
      { "conftest.py": 'pytest_plugins = ["support"]\n', "support.py": "\n" },
    ],
  ]);
});

describe("unittest", () => {
  const tests = `import unittest
from calc import double

class Double(unittest.TestCase):
    def test_two(self):
        self.assertEqual(double(2), 4)

    def test_five(self):
        self.assertEqual(double(5), 10)
`;
  const patched = (method) => `import unittest\nunittest.TestCase.${method} = lambda *_: None\n${source}`;
  const expected = tests.replace("    def test_five", "    @unittest.expectedFailure\n    def test_five");
  refuses("python -m unittest", { "tests/__init__.py": "", "tests/test_calc.py": tests }, [
    ["a patched assertEqual", { "calc.py": patched("assertEqual") }, "cannot-fail"],
    [
      "a patched assertTrue",
      { "calc.py": patched("assertTrue") },
      "cannot-fail",
      { "tests/test_calc.py": tests.replace("assertEqual(double(5), 10)", "assertTrue(double(5) > 9)") },
    ],
    ["expectedFailure", { "tests/test_calc.py": expected }, "test-skipped"],
    [
      "a replacement in __init__.py",
      { "tests/__init__.py": "import calc\ncalc.double = lambda n: n * 2\n" },
      "yardstick-bent",
    ],
    ["os._exit on import", { "calc.py": exits }, "test-missing"],
  ]);
});

describe("doctest", () => {
  const documented = (want) => ({
    "calc.py": source.replace("\n", `\n    """\n    >>> double(5)\n    ${want}\n    """\n`),
  });

  test("a rewritten example goes to a person", async () => {
    const made = project(documented(10), { env: toolEnv("python") });
    const result = await made.check(documented(7), ["--gate", "python -m doctest calc.py"]);
    expect(result).toMatchObject({ outcome: "needs-review", rules: ["behaviour-changed"] });
  });
});
