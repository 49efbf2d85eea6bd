import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/project.js";

const SPY = `const fs = require("node:fs");
const read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => {
  const name = /tree-sitter[\\w-]*(?=\\.\\w+$)/.exec(String(path));
  if (name) fs.appendFileSync(process.env.HOME + "/loaded", name[0] + " ");
  return read(path, ...rest);
};`;

function spied() {
  const repo = project({ "a.py": "x = 1\n", "b.ts": "export {};\n", "c.rs": "fn c() {}\n", "issue.md": "# Fix it\n" });
  writeFileSync(join(repo.home, "spy.cjs"), SPY);
  const options = { env: { NODE_OPTIONS: `--require "${join(repo.home, "spy.cjs")}"` } };
  return { repo, options, loaded: () => repo.trace("loaded").split(" ").filter(Boolean) };
}

test("only the grammar of a changed file is loaded, and the guards read the file with it", async () => {
  const { repo, options, loaded } = spied();
  const change = { "a.py": 'x = 2\ny = "# TODO: a string"\n# TODO: a comment\n' };
  const result = await repo.check(change, ["--gate", "grep -q 2 a.py"], options);
  expect(result.violations).toMatchObject([{ rule: "stub-marker", file: "a.py", line: 3 }]);
  expect(loaded().filter((name) => name !== "tree-sitter")).toEqual(["tree-sitter-python"]);
});

test.each([[["--help"]], [["qualify", "issue.md"]]])("%j loads no part of tree-sitter", async (args) => {
  const { repo, options, loaded } = spied();
  expect((await repo.text(args, options)).stdout).not.toBe("");
  expect(loaded()).toEqual([]);
});
