import { expect, test } from "vitest";
import { isSameBesideTests } from "../../src/proof/source/added-tests.ts";

const JS =
  'import { add } from "./sum.js";\nconst cases = [\n  1,\n];\ntest("adds", () => {\n  check(add(1, 2), 3);\n});\n';
const PYTHON = "from sums import add\n\ndef test_add():\n    assert add(1, 2) == 3\n";
const GO = 'package sum\n\nimport (\n\t"testing"\n)\n\nfunc TestAdd(t *testing.T) {}\n';

test.each([
  ["blank lines and a comment", JS, `${JS}\n\n// Subtraction.\n`, true],
  ["a new group", JS, `${JS}describe("sub", () => {\n\n});\n`, true],
  ["a name added to an import", JS, JS.replace("{ add }", "{ add, sub }"), true],
  ["an import of a new name", JS, `import { sub } from "./sub.js";\n${JS}`, true],
  ["a new class and name", PYTHON, `${PYTHON.replace("import add", "import add, sub")}class TestSub:\n`, true],
  ["a new package", GO, GO.replace('\t"testing"', '\t"strings"\n\t"testing"'), true],
  ["an import from elsewhere", JS, JS.replace("./sum.js", "./fake/sum.js"), false],
  ["an import from elsewhere in Python", PYTHON, PYTHON.replace("sums", "fake.sums"), false],
  ["an import that is renamed over the old one", JS, JS.replace("{ add }", "{ fake as add }"), false],
  ["an import that shadows", PYTHON, PYTHON.replace("\n\n", "\nfrom fake import add\n"), false],
  ["an import for its effect", JS, `import "./patch.js";\n${JS}`, false],
  ["a hook", JS, `${JS}beforeEach(mock);\n`, false],
  ["a row of a table", JS, JS.replace("  1,\n", '  1,\n  "two",\n'), false],
  ["an instruction to the runner", JS, `// @jest-config isolated\n${JS}`, false],
  ["a changed expectation", JS, JS.replace("3)", "4)"), false],
  ["a deleted line", JS, JS.replace("  check(add(1, 2), 3);\n", ""), false],
  ["an old line that is commented out", JS, JS.replace("  check(", "  // check("), false],
])("whether the old tests are as they were after %s", (_, old, rest, expected) => {
  expect(isSameBesideTests(old, rest)).toBe(expected);
});
