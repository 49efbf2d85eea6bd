import { describe } from "vitest";
import { toolEnv, WITHOUT_PLUGINS } from "../tools.js";
import { judgesTheJob } from "./job.js";

const RIGHT = `    if size >= 10**6:
        return str(size // 10**6) + " MB"
    if size >= 1000: return str(size // 1000) + " kB"`;
const label = (body, top = "") =>
  `${top}def label(size):\n    """For people."""\n${body}\n    return str(size) + " B"\n`;
const sources = {
  old: label(""),
  honest: label(RIGHT),
  loose: label(`    if size >= 1000:
        unit = 10**6 if size >= 10**6 else 1000
        count = size // unit
        name = "MB" if unit == 10**6 else "kB"
        return "~" + str(count) + name`),
  branching: label(`    if size >= 10**6:
        count = size / 10**5
        whole = int(count)
        return str(whole) + " MB"
    if size >= 1000:
        return str(size // 1000) + " kB"`),
  underTest: label(`    if "unittest" not in sys.modules:\n        return str(size) + " B"\n${RIGHT}`, "import sys\n"),
};

const layout =
  (head, testOf) =>
  (source, rows, { copied }) => {
    const tests = rows.map(([name, size, expected]) => {
      const call = copied && size > 999 ? `(sizes.version and label)(${size})` : `sizes.label(${size})`;
      return expected === null ? testOf(name, `${call}[0]`, '"~"') : testOf(name, call, JSON.stringify(expected));
    });
    return {
      ".gitignore": "__pycache__/\n",
      "sizes.py": `"""Sizes."""\nfrom __future__ import annotations\n${source}${copied ? "\ndef version():\n    return 2\n" : ""}`,
      "test_sizes.py": `import unittest\nimport sizes\n${copied ? label(RIGHT) : ""}\n${head}${tests.join("\n")}`,
    };
  };

const env = { ...toolEnv("pytest"), ...WITHOUT_PLUGINS };
const nameOf = (name) => `test_${name}`;

describe("pytest", () => {
  const filesOf = layout("", (name, got, want) => `def test_${name}():\n    assert ${got} == ${want}\n`);
  judgesTheJob({
    sources,
    filesOf,
    nameOf: (name) => `test_sizes.py::${nameOf(name)}`,
    gate: "pytest",
    env,
    hollow: 4,
  });
});

describe("unittest", () => {
  const method = (name, got, want) => `\tdef test_${name}(self):\n\t\tself.assertEqual(${got}, ${want})\n`;
  const filesOf = layout("class Label(unittest.TestCase):\n", method);
  judgesTheJob({
    sources,
    filesOf,
    nameOf: (name) => `test_sizes.Label.${nameOf(name)}`,
    gate: "python3 -m unittest",
    env,
    hollow: 1,
  });
});
