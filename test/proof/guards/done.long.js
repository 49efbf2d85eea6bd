// Probes and mutants in projects of unusual kinds. integration/runners/done/ has the usual kind under each runner.
import { expect, test } from "vitest";
import { guardsOf, project, proofOf, write } from "../../support/project.js";

const testOf = (from, body) =>
  `const assert = require("node:assert");\nconst { f } = require("../${from}/f.js");\nrequire("node:test")("f", async () => {\n  ${body};\n});\n`;
const source = (...lines) => `exports.f = function f(n) {\n${lines.map((line) => `  ${line}\n`).join("")}};\n`;
const base = (from) => ({
  ".gitignore": "dist\n",
  "src/f.js": source("return n;"),
  "test/old.test.js": testOf(from, "assert.equal(f(0), 0)"),
});
const TRIPLES = source("return n * 3;");
const UNTESTED = source("if (n < 0) {", "n -= 1;", "n *= 2;", "return n + 1;", "}", "return n * 3;");

async function check(text, { from = "src", gate = "node --test", body = "assert.equal(f(2), 6)", more } = {}) {
  const change = { "src/f.js": text, "test/new.test.js": testOf(from, body) };
  const result = await project({ ...base(from), ...more }).check(change, ["--gate", gate]);
  return { ...result, guards: guardsOf(result), changedCode: proofOf(result).changedCode };
}

const built = { from: "dist", gate: "mkdir -p dist && cp src/f.js dist && node --test" };

test.concurrent("tests of a built copy are probed through the whole gate, and get no mutants", async () => {
  const [honest, hollow] = await Promise.all([check(TRIPLES, built), check(UNTESTED, built)]);
  expect(honest).toMatchObject({ outcome: "proven", guards: { executed: "passed", pinned: "not-checked" } });
  expect(hollow).toMatchObject({ outcome: "needs-review", rules: ["not-executed"] });
  expect(hollow.changedCode.unexecuted.map(({ line }) => line)).toEqual([3, 4, 5]);
});

test.concurrent("an older test in another file may run what the new one misses", async () => {
  const more = { "test/negative.test.js": testOf("src", "assert.ok(f(-1) < 0)") };
  expect(await check(UNTESTED, { more })).toMatchObject({ outcome: "proven", changedCode: { unexecuted: [] } });
});

test.concurrent("a probe that upsets a test holds nothing back, and the proof says so", async () => {
  const body = 'assert.equal(require("node:vm").runInNewContext("(" + f + ")(2)"), 6)';
  const result = await check(TRIPLES, { body });
  expect(result).toMatchObject({ outcome: "proven", guards: { executed: "not-checked", pinned: "not-checked" } });
});

test.concurrent("a mutant that hangs is killed", async () => {
  const waits = source("return n && new Promise((done) => {", "settle(done, n);", "});");
  const settle = "function settle(done, n) {\n  done(n * 3);\n}\n";
  const body =
    "const timer = setInterval(() => {}, 1000); assert.equal(await f(2).finally(() => clearInterval(timer)), 6)";
  const result = await check(waits + settle, { body });
  expect(result).toMatchObject({ outcome: "proven", changedCode: { survivors: [] } });
});

test.concurrent("source with a byte order mark, a shebang and CRLF is probed", async () => {
  const saved = (text) => text.replaceAll("\n", "\r\n");
  const results = await Promise.all([
    check(saved(`\uFEFF// 三倍\n${UNTESTED}`)),
    check(saved(`#!/usr/bin/env node\n${UNTESTED}`)),
  ]);
  for (const { changedCode } of results) expect(changedCode.unexecuted.map(({ line }) => line)).toEqual([4, 5, 6]);
});

const PLAN = `
## Plan

Outcome: the README says what f returns
test_command: node --test
reference_module: {kind: no-module, reason: only a document changes}

### U-001 Describe f

The README says what it returns.

- files: \`README.md\`
- contract: Modify \`README.md\`
`;
test.concurrent.for([
  ["with a gate", "", ["--gate", "node --test"]],
  ["with a Plan", PLAN, []],
])("work that is only about documents is asked for no test, %s", async ([, plan, flags]) => {
  const issue = `# [Docs] Say what f does\n\n## What & Why\n\nThree users asked in May.\n\n## Acceptance Criteria\n\n- [ ] The README says what f returns\n${plan}`;
  const repo = project({ ...base("src"), "README.md": "# f\n", "issue.md": issue });
  const claim = write(".agent/evidence.json", '{"AC-1": {"files": ["README.md"]}}');
  const result = await repo.run(write("README.md", "# f\n\n`f` returns its argument.") + claim, ["issue.md", ...flags]);
  expect(result).toMatchObject({
    outcome: "proven",
    turns: 1,
    criteria: { items: [{ evidence: "the change to README.md" }] },
  });
  expect(await repo.json(["verify", result.branch, "--yes"])).toMatchObject({ outcome: "proven" });
});
