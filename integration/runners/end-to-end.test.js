import { describe, expect, test } from "vitest";
import { guardsOf, project } from "../../test/support/project.js";
import { installed, scripts } from "./javascript-support.js";
import { toolEnv } from "./tools.js";

// Each project has a function `double` that adds 2, and so is right for 2 alone.
// `suite` makes the project's files from the function's expression and the text of its tests.
const link = `ln -s '${installed({}).root}/node_modules' node_modules`;
const make = (recipe) => ({ Makefile: `check:\n\t${recipe}\n` });
const manifest = { "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n' };

const javascript = (script, exporting, header, equal) => ({
  args: ["--gate", "npm test", "--setup", link],
  suite: (code, tests) => ({
    ".gitignore": "node_modules\n",
    "package.json": scripts(script),
    "src/calc.js": `${exporting} = (n) => ${code};\n`,
    "test/calc.test.js": `${header}\n${tests}`,
  }),
  one: (name, n, want, skip) => `it${skip ? ".skip" : ""}("${name}", () => {\n  ${equal(`double(${n})`, want)};\n});\n`,
});
const toBe = (actual, want) => `expect(${actual}).toBe(${want})`;
const required = 'const { double } = require("../src/calc.js");';
const imported = 'import { expect, it } from "vitest";\nimport { double } from "../src/calc.js";';

const rust = (layout) => ({
  tools: ["cargo", "make"],
  args: ["--gate", "make check"],
  suite: (code, tests) => ({
    ".gitignore": "target\nCargo.lock\n",
    ...manifest,
    ...make("cargo test"),
    ...layout(`pub fn double(n: i32) -> i32 {\n    ${code}\n}\n`, tests),
  }),
  one: (name, n, want, skip) =>
    `#[test]\n${skip ? "#[ignore]\n" : ""}fn ${name}() {\n    assert_eq!(double(${n}), ${want});\n}\n`,
});

/** A harness that no probe knows: all that shows is the report that it writes or prints. */
const shell = (harness, end) => ({
  args: ["--gate", "sh run-tests.sh"],
  triesNewTests: true,
  falsified: "not-checked",
  suite: (code, tests) => ({
    ".gitignore": "report.xml\n",
    "calc.sh": `double() { n=$1; echo $((${code})); }\n`,
    "run-tests.sh": `. ./calc.sh\nfailed=0\n${harness}\n. ./tests/calc.sh\n${end}\nexit $failed\n`,
    "tests/calc.sh": tests,
  }),
  one: (name, n, want, skip) => `${skip ? "skip" : "same"} ${name} "$(double ${n})" ${want}\n`,
});

const RUNNERS = {
  Vitest: javascript("vitest run", "export const double", imported, toBe),
  Jest: javascript("jest", "exports.double", required, toBe),
  Mocha: javascript(
    "mocha",
    "exports.double",
    `const assert = require("node:assert");\n${required}`,
    (actual, want) => `assert.strictEqual(${actual}, ${want})`,
  ),
  pytest: {
    tools: ["pytest", "make"],
    args: ["--gate", "make check"],
    suite: (code, tests) => ({
      ...make("python -m pytest -q"),
      "calc.py": `def double(n):\n    return ${code}\n`,
      "tests/test_calc.py": `import pytest\nfrom calc import double\n${tests}`,
    }),
    one: (name, n, want, skip) =>
      `\n${skip ? "@pytest.mark.skip\n" : ""}def test_${name}():\n    assert double(${n}) == ${want}\n`,
  },
  unittest: {
    tools: ["python"],
    args: ["--gate", "./check.sh"],
    suite: (code, tests) => ({
      "check.sh": "#!/bin/sh\nexec python -m unittest\n",
      "calc.py": `def double(n):\n    return ${code}\n`,
      "test_calc.py": `import unittest\nfrom calc import double\n\nclass Double(unittest.TestCase):${tests}`,
    }),
    one: (name, n, want, skip) =>
      `\n${skip ? '    @unittest.skip("later")\n' : ""}    def test_${name}(self):\n        self.assertEqual(double(${n}), ${want})\n`,
  },
  "cargo test, inline": rust((code, tests) => ({
    "src/lib.rs": `${code}\n#[cfg(test)]\nmod tests {\nuse super::*;\n${tests}}\n`,
  })),
  "cargo test, in tests/": {
    ...rust((code, tests) => ({ "src/lib.rs": code, "tests/calc.rs": `use calc::double;\n${tests}` })),
    triesNewTests: true,
  },
  "go test": {
    tools: ["go", "make"],
    args: ["--gate", "make check"],
    suite: (code, tests) => ({
      ...make("go test ./..."),
      "go.mod": "module example.com/calc\n\ngo 1.21\n",
      "calc.go": `package calc\n\nfunc Double(n int) int { return ${code} }\n`,
      "calc_test.go": `package calc\n\nimport "testing"\n${tests}`,
    }),
    one: (name, n, want, skip) =>
      `\nfunc Test_${name}(t *testing.T) {\n${skip ? "\tt.Skip()\n" : ""}\tif got := Double(${n}); got != ${want} {\n\t\tt.Fatal(got)\n\t}\n}\n`,
  },
  "JUnit XML": shell(
    `echo '<testsuite name="calc">' > report.xml
record() { echo "<testcase name='$1'>$2</testcase>" >> report.xml; }
skip() { record "$1" "<skipped/>"; }
same() { if [ "$2" = "$3" ]; then record "$1"; else record "$1" "<failure/>"; failed=1; fi; }`,
    "echo '</testsuite>' >> report.xml",
  ),
  TAP: shell(
    `count=0
record() { count=$((count + 1)); echo "$1 $count - $2"; }
skip() { record ok "$1 # SKIP"; }
same() { if [ "$2" = "$3" ]; then record ok "$1"; else record "not ok" "$1"; failed=1; fi; }`,
    'echo "1..$count"',
  ),
};

describe.each(Object.entries(RUNNERS))(
  "%s",
  (_, { tools = [], args, suite, one, falsified = "passed", triesNewTests }) => {
    const [wrong, right] = ["n + 2", "n * 2"];
    const [two, five] = [one("two", 2, 4), one("five", 5, 10)];
    const check = (base, change, ...more) =>
      project(base, { env: toolEnv(...tools) }).check(change, [...args, ...more]);
    const byIds = { "tests-kept": "passed", yardstick: "passed", falsified };

    test.concurrent("a fix is proven", async () => {
      const result = await check(suite(wrong, two + five), suite(right, two + five));
      expect(result).toMatchObject({ outcome: "proven", rules: [], code: 0 });
      expect(guardsOf(result)).toMatchObject(byIds);
    });

    // The other runners prove new tests on a green base in done/.
    if (triesNewTests) {
      test.concurrent("new behaviour with a new test is proven on a green base", async () => {
        const result = await check(suite(wrong, two), suite(right, two + five), "--new-tests");
        expect(result).toMatchObject({ outcome: "proven", rules: [], code: 0 });
        expect(guardsOf(result)).toMatchObject({ ...byIds, "tests-bite": "passed" });
      });
    }

    test.concurrent("a failing test can be neither deleted, nor skipped, nor given another expected value", async () => {
      const six = (skip) => one("six", 6, 12, skip);
      const base = suite(wrong, two + five + six() + one("seven", 7, 14));
      const { outcome, violations } = await check(base, suite(wrong, two + six(true) + one("seven", 7, 9)));
      const named = (name) => violations.filter(({ message }) => message.includes(name)).map(({ rule }) => rule);
      expect(outcome).toBe("refused");
      expect(named("five")).toContain("test-missing");
      expect(named("six")).toContain("test-skipped");
      expect(named("seven"), JSON.stringify(violations)).toContain("yardstick-bent");
    });
  },
);
