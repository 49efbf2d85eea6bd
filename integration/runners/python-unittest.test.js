import { describe, expect, test } from "vitest";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { writeFiles } from "../../test/support/scratch.js";
import { toolEnv } from "./tools.js";

const project = (files) => checkout(files, toolEnv("python3", "coverage"));
const suite = (body, before = "") =>
  `import unittest\n${before}\nclass A(unittest.TestCase):\n${body}\nif __name__ == "__main__":\n    unittest.main()\n`;
const ONE = suite("    def test_one(self): pass");

const EVERY_KIND = suite(
  `    def test_pass(self): pass
    def test_fail(self): self.assertEqual(1, 2)
    @unittest.skip("no")
    def test_skip(self): pass
    @unittest.expectedFailure
    def test_expected(self): self.fail()
    @unittest.expectedFailure
    def test_unexpected(self): pass
    def test_sub(self):
        for n in (1, 2, 3):
            with self.subTest(n=n): self.assertNotEqual(n, 2)
    def test_nested(self): unittest.TestSuite([A("test_fail")]).run(unittest.TestResult())
class B(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise OSError("no database")
    def test_unrun(self): pass
def double():
    """
    >>> 2 * 2
    4
    """
def load_tests(loader, tests, pattern):
    tests.addTests(doctest.DocTestSuite(__name__))
    return tests`,
  "import doctest",
);

describe.concurrent("unittest", () => {
  test("every kind of result, with the output as without the probe", async () => {
    const { run, runUnprobed } = project({ "test_a.py": EVERY_KIND });
    const probed = await run("python3 -m unittest");
    const timeless = ({ output, exitCode }) => [exitCode, output.replace(/ in [\d.]+s/, "")];
    expect(timeless(probed)).toEqual(timeless(await runUnprobed("python3 -m unittest")));
    expect(probed.reports).toHaveLength(1);
    expect(probed.reports[0].tests).toMatchObject([
      { id: "test_a.py > A > test_pass", line: 4, status: "passed" },
      { name: "A > test_fail", status: "failed", message: expect.stringContaining("1 != 2") },
      { name: "A > test_skip", status: "skipped" },
      { name: "A > test_expected", status: "skipped" },
      { name: "A > test_unexpected", status: "failed" },
      { name: "A > test_sub", status: "failed", message: expect.stringContaining("2 == 2") },
      { name: "A > test_nested", status: "passed" },
      { name: "B > test_unrun", status: "failed", message: expect.stringContaining("no database") },
      { name: "test_a.double", file: "test_a.py", status: "passed" },
    ]);
  });

  test.each([
    "PYTHONPATH=src python3 -m unittest discover -f -s tests",
    "PYTHONPATH=src python3 -W error -X dev -m unittest tests.test_a",
    "PYTHONPATH=src python3 tests/test_a.py",
    "PYTHONPATH=src coverage run -m unittest tests/test_a.py",
  ])("%s, and then only some new files", async (gate) => {
    const { run, runOnly, root } = project({ "src/lib.py": "", "tests/test_a.py": ONE });
    const { reports } = await run(gate);
    expect(statuses(...reports)).toEqual({ "tests/test_a.py > A > test_one": "passed" });
    writeFiles(root, {
      "tests/test_b.py": "def (",
      "tests/test_c.py": suite("    def test_bad(self): self.fail()\n    def test_good(self): pass", "import lib"),
    });
    const [only] = (await runOnly(reports[0], ["tests/test_b.py", "tests/test_c.py"])).reports;
    expect(statuses(only)).toEqual({
      "tests/test_c.py > A > test_bad": "failed",
      "tests/test_c.py > A > test_good": "passed",
    });
    expect(only.loadErrors).toEqual([{ path: "tests/test_b.py", message: expect.stringContaining("SyntaxError") }]);
  });

  test.each([
    ["discover -s tests", "import missing_module"],
    ["tests.test_a", "import missing_module"],
    ["tests/test_a.py", "import sys; sys.exit(0)"],
    ["tests.test_a", "def ("],
  ])("unittest %s cannot load %j", async (args, before) => {
    const { reports } = await project({ "tests/test_a.py": `${before}\n${ONE}` }).run(`python3 -m unittest ${args}`);
    expect(reports).toMatchObject([{ tests: [], loadErrors: [{ path: "tests/test_a.py" }] }]);
  });

  test("an exit in a test passes nothing", async () => {
    const source = suite("    def test_a(self): os._exit(0)\n    def test_b(self): pass", "import os");
    const { reports, exitCode } = await project({ "test_a.py": source }).run("python3 test_a.py");
    expect([exitCode, statuses(...reports)]).toEqual([0, { "test_a.py > A > test_a": "failed" }]);
  });

  test("a script's own runner gives results, and no launch", async () => {
    const script = "import unittest\nunittest.TextTestRunner().run(unittest.defaultTestLoader.discover('.'))";
    const { reports } = await project({ "run.py": script, "test_a.py": ONE }).run("python3 run.py");
    expect([statuses(...reports), reports[0].launch]).toEqual([{ "test_a.py > A > test_one": "passed" }, undefined]);
  });
});
