import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hidesExitCode } from "../../../src/core/contract/exit-code.ts";
import { isGateFault, isLoopSpec, readSpec } from "../../../src/features/loop/spec.ts";
import { createRedactor } from "../../../src/system/redact.ts";
import { faultsOf, read, SPEC } from "./support.js";

const withGate = (line) => SPEC.replace("- Gate: `sh check.sh`", () => line);
const TOKEN = `ghp_${"a1B2".repeat(9)}`;

test("a spec of format 1 is read", () => {
  const text = readFileSync(new URL("../../formats/loop-spec-1.md", import.meta.url), "utf8");
  expect(read(text)).toEqual({
    valid: true,
    findings: [],
    spec: {
      name: "shrink-the-queue",
      goal: "Shrink the queue.\n- Gate: `true` is not a value here.",
      mode: "new-tests",
      gates: ["npm test", "cd tools &&\nmake check"],
      metrics: [{ kind: "metric", command: "ls queue | wc -l", comparator: "<=", target: "base / 2" }],
      scope: ["queue/**"],
      verifier: "codex",
      rubric: ["no job is dropped"],
      env: [{ name: "QUEUE_TOKEN", reference: "op://dev/queue/token" }],
      humanGate: true,
      sameError: 4,
      feedbackLines: 20,
      maxBudgetUsd: 2.5,
      maxTurns: 7,
      prose: "## State Across Turns\n- Keep a list of the jobs that are done.",
    },
  });
});

test.each([
  ["CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["bold labels and stars", (text) => text.replace(/^- ([\w ]+):/gm, "* **$1**:")],
  ["no bullets", (text) => text.replace(/^- /gm, "")],
  [
    "a Japanese keyboard",
    (text) =>
      text
        .replace(/^- ([\w ]+): /gm, "・$1：")
        .replace("7", "７")
        .replace("$2", "＄２"),
  ],
  [
    "other spellings",
    (text) => text.replace("Max turns", "max_turns").replace("Max budget: $2.50", "MAX-BUDGET: 2.5 USD"),
  ],
  [
    "notes in brackets",
    (text) => text.replace("turns: 7", "turns: 7 (was 30)").replace("check.sh`", "check.sh` (exit 0)"),
  ],
  ["no backticks", (text) => text.replaceAll("`", "")],
  [
    "longer headings",
    (text) => text.replace("## Cost Guard", "## 7. cost guard (上限)").replace("Condition", "Conditions"),
  ],
  ["a code block round it", (text) => `\`\`\`markdown\n${text}\`\`\`\n`],
  ["an old value in a comment", (text) => text.replace("- Max turns", "<!-- - Max turns: 99 -->\n- Max turns")],
  ["a wrapped gate", (text) => text.replace("sh check.sh", "sh\n  check.sh")],
])("%s changes no term", (_, change) => {
  const { prose: __, ...terms } = read(SPEC).spec;
  expect(read(change(SPEC))).toMatchObject({ valid: true, spec: terms });
  expect(isLoopSpec(change(SPEC))).toBe(true);
});

test.each([
  ["## Error Handling\n", "", "section-missing", undefined],
  ["The total file holds 5", "", "goal-missing", 4],
  ["The total file holds 5", "<what you want>", "goal-missing", 4],
  ["Keep a diary.", "Keep [?] somewhere", "open-value", 23],
  ["turns: 7", "turns: [?]", "open-value", 31],
  ...["0", "-3", "2.5", "ten", "", "1e3", "7 or 8", "1,000", "Infinity"].map((value) => [
    "turns: 7",
    `turns: ${value}`,
    "bad-limit",
    31,
  ]),
  ...["$0", "-$1", "¥500", "2,50", "none"].map((value) => ["$2.50", value, "bad-limit", 30]),
  ["turns: 7", "turns: 7\n- Max turns: 7", "duplicate-label", 32],
  ["Mode: fix", "Mode: quick", "bad-value", 15],
  ["haiku", "my cousin", "bad-value", 12],
  ["src/**", "../other", "bad-value", 17],
  ["`src/**`", "all but `src/**`", "bad-value", 17],
  ["Mode: fix", "Metric: `wc -l a` is small", "bad-value", 15],
  ["Mode: fix", "Env: COLOUR=red", "bad-value", 15],
  ["Mode: fix", "Human gate: maybe", "bad-value", 15],
  ["Format: 1", "Format: 2", "newer-format", 2],
])("%j as %j is %s", (old, fresh, rule, line) => {
  const { valid, findings } = read(SPEC.replace(old, () => fresh));
  expect([valid, findings.map((one) => [one.rule, one.line, isGateFault(one)])]).toEqual([
    false,
    [[rule, line, false]],
  ]);
});

test.each([
  ["", "gate-missing"],
  ["- Human gate: none", "gate-missing"],
  ["- Gate: [?]", "gate-open"],
  ["- Gate: `[?]`", "gate-open"],
  ["- Gate:", "gate-prose"],
  ["- Gate: all the tests pass", "gate-prose"],
  ["- Gate: テストが通ること", "gate-prose"],
  ["- Gate: `npm test` must fail", "gate-prose"],
  ["- Gate: `npm test` and `npm run lint`", "gate-prose"],
  ["- Metric: `<a command>` <= 0", "gate-prose"],
  ["- Gate: `npm test || true`", "gate-hides-exit-code"],
])("%j is a fault of the gate: %s", (line, rule) => {
  expect(read(withGate(line)).findings.map((one) => [one.rule, isGateFault(one)])).toEqual([[rule, true]]);
});

test("a human gate alone is enough, and the mode is then refactor", () => {
  const text = withGate("- Human gate: **required**").replace("- Mode: fix\n", "");
  expect(read(text)).toMatchObject({ valid: true, spec: { gates: [], humanGate: true, mode: "refactor" } });
});

test("a limit in prose is not taken for one, and the reader is told", () => {
  const { valid, spec, findings } = read(SPEC.replace("- Max turns: 7", "- Stop after 7 turns"));
  expect([valid, spec.maxTurns, findings.map(({ rule }) => rule)]).toEqual([true, undefined, ["limit-default"]]);
});

test("numbered gates are all obeyed, and a flag written as a label is pointed out", () => {
  const { spec, findings } = read(
    withGate("- Gate 1: `make a`\n- Gate2: `make b`\n- Hidden gate: `make c`\n- Carry: .env"),
  );
  expect(spec.gates).toEqual(["make a", "make b"]);
  expect(findings).toMatchObject([
    { rule: "not-a-label", severity: "blocker", line: 18, fix: expect.stringContaining("--hidden-gate") },
    { rule: "not-a-label", severity: "advice", line: 19, fix: expect.stringContaining("--carry") },
  ]);
});

describe("a gate's exit code", () => {
  test.each([
    "npm test || true",
    "npm test||:",
    "npm test > test.log 2>&1 || /bin/true",
    "npm test || echo failed",
    "npm test || exit 0",
    "npm test || cat test.log",
    "npm test || { echo failed; }",
    "npm test 2>&1 | tee test.log",
    "npm test |& tail -n 50",
    "npm test | tee log && npm run lint",
    "(npm test || true) && npm run lint",
    "npm test; true",
    "npm test; exit 0",
    "npm test; echo $?",
    "./verify > log; cat log",
    "npm test; npm run lint",
    "npm test\nnpm run lint",
    "npm test &",
    "git diff --exit-code || true",
    "(git diff --quiet || true) && npm test",
    "docker compose run unit | tee log",
    "docker build . || true",
    "cat report.txt || true",
    "bash -c 'npm test | tee log'",
    "set -o pipefail; npm test | tee log || true",
    "if npm test; then echo good; else echo bad; fi",
  ])("is hidden by %j", (line) => expect(hidesExitCode(line)).toBe(true));

  test.each([
    "npm test",
    "npm test && echo done",
    "npm test > test.log 2>&1",
    "npm test &> test.log",
    "npm test || exit 1",
    "npm test || (cat test.log; exit 1)",
    "npm test || { cat test.log; false; }",
    "npm test || npm test",
    "npm test -- --grep 'a || true'",
    'npm test -- -t "x | tee"',
    "npm test # || true",
    "npm test | grep -q 'pass 12'",
    "set -o pipefail; npm test | tee log",
    "bash -o pipefail -c 'npm test | tee log'",
    "bash -euo pipefail -c 'npm test | tee log; echo done'",
    "npm test > log; code=$?; cat log; exit $code",
    "set -e\nnpm test\nnpm run lint",
    "rm -rf dist || true; npm test",
    "cd app; npm test",
    "docker rm db || true; git fetch || true; npm test",
    "npm run build &&\nnpm test",
    "./serve & sleep 1; npm test",
    'test "$(grep -r x src | wc -l)" -eq 0',
    "[ $(ls | wc -l) -gt 3 ]",
    "if npm test; then exit 0; else exit 1; fi",
    "grep -q TODO a.js && exit 1 || exit 0",
    "if grep -q TODO a.js; then exit 1; fi",
    "npm test || exit 1; echo done",
    "! grep -r TODO src",
    "true",
  ])("is kept by %j", (line) => expect(hidesExitCode(line)).toBe(false));
});

describe("a secret", () => {
  test.each([
    `- Gate: \`curl -H "Authorization: Bearer ${TOKEN}" localhost || true\``,
    `- Env: TOKEN=${TOKEN}`,
    "- Env: DB_PASSWORD=k7Qm2vXw9",
    "- Gate: `DATABASE_URL=postgres://app:k7Qm2vXw9@db/app npm test`",
    "- Max turns: only-the-environment-knows-this",
  ])("in %j is refused and not repeated", (line) => {
    const redactor = createRedactor({ MY_TOKEN: "only-the-environment-knows-this" });
    const { findings } = readSpec(`${SPEC}${line}\n`, "spec.md", "en", redactor);
    expect(findings.map(({ rule, line }) => [rule, line])).toEqual([["literal-secret", 32]]);
    expect(JSON.stringify(findings)).not.toMatch(/ghp_|k7Qm|only-the/);
  });

  test("may be named by a reference, a variable or a stand-in", () => {
    const lines = [
      "- Env: API_TOKEN=op://dev/my api/token",
      "- Gate: `PASSWORD=$DB_PASS URL=pg://postgres:postgres@localhost npm test`",
    ];
    expect(faultsOf(`${SPEC}${lines.join("\n")}\n`)).toEqual([]);
  });
});

test.each([
  [true, "# Loop Spec: just-a-title\n"],
  [true, SPEC.replace(/^# .*/, "")],
  [true, "## End Goal\nIt compiles\n- Gate: `tsc`\n"],
  [
    true,
    "# ループ\n## End Goal\n通す\n## Termination Condition\n- 完了: 全部通る\n## Verification Gates (二段)\n- `npm test`\n",
  ],
  [false, "# Loop spec reader crashes\n## Context\nx\n## Error handling\ny\n"],
  [false, "# Loop Spec: crash on export\n## Acceptance Criteria\n- It exits 0\n"],
  [false, "# Add a cache\n## End goal\nFaster pages\n## Acceptance Criteria\n- A hit takes 5 ms\n"],
  [false, `# A bug\nThis spec fails:\n\n\`\`\`\`\n${SPEC}\`\`\`\`\n`],
  [false, ""],
])("is a loop spec: %s, %j", (expected, text) => expect(isLoopSpec(text)).toBe(expected));

test("input past a limit is refused", () => {
  expect(() => read(SPEC + "\n".repeat(5000))).toThrow(/5000 lines/);
  expect(faultsOf(withGate(`- Gate: ${"a|(".repeat(100_000)}`))).toEqual(["bad-value"]);
});

test("any edit gives findings on lines that exist, the same in both languages", () => {
  const lines = SPEC.split("\n");
  const scrap = fc.constantFrom(
    ...lines,
    "```",
    "<!--",
    "-->",
    "---",
    "- Gate:",
    "  - ",
    "`",
    "[?]",
    "> ",
    "__proto__: 1",
  );
  const edit = fc.tuple(fc.nat(lines.length), fc.nat(2), fc.array(fc.oneof(scrap, fc.string()), { maxLength: 2 }));
  const keeps = fc.property(fc.array(edit, { maxLength: 5 }), (edits) => {
    const edited = edits.reduce((all, [at, count, parts]) => all.toSpliced(at, count, parts.join("")), lines);
    const [en, ja] = ["en", "ja"].map((lang) => read(edited.join("\n"), lang));
    expect(ja.spec).toEqual(en.spec);
    expect(ja.findings.map(({ rule }) => rule)).toEqual(en.findings.map(({ rule }) => rule));
    for (const { line = 1 } of en.findings) expect(edited[line - 1]).toBeDefined();
  });
  fc.assert(keeps, { seed: 7, numRuns: 40 });
});

test("a program with a very long name is judged", () => {
  expect(hidesExitCode(`${"a".repeat(100_000)} || true`)).toBe(true);
});

test("a long first line that only starts as a chat's code block is read in one pass", () => {
  expect(read(`\`\`\`${" ".repeat(500_000)}x\n\`\`\`\n${SPEC}`).valid).toBe(true);
});
