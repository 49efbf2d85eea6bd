import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pythonFalsifier as python } from "../../src/languages/python/falsifier.ts";
import { workspaceOf } from "../../src/languages/rust/cargo/sources.ts";
import { scratch } from "../support/scratch.js";

/** A version manager's wrapper, which greets before the program answers. */
function wrapped(name, answer) {
  const cwd = scratch({ [name]: `#!/bin/sh\necho 'Using the default version'\necho '${answer}'\n` });
  chmodSync(join(cwd, name), 0o755);
  return { command: join(cwd, name), args: [], cwd, env: {} };
}

test.each([
  ['{"text": "x", "falsified": 1}', { text: "x", falsified: 1 }],
  ["no answer", undefined],
])("a greeting before Python's %s is passed over", async (answer, expected) => {
  const launch = wrapped("python3", answer);
  expect(await python.rewrite({ path: "test_a.py", source: "", log: "", launch })).toEqual(expected);
});

test("a greeting before Cargo's metadata is passed over", () => {
  const launch = wrapped("cargo", '{"packages": [{"name": "a"}]}');
  expect(workspaceOf(launch, { toolchain: [], options: [], harness: [] }).packages).toEqual([{ name: "a" }]);
});
