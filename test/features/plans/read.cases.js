import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listsLacking } from "../../../src/core/contract/evidence-words.ts";
import { InputError } from "../../../src/core/findings/errors.ts";
import { howFindings } from "../../../src/features/plans/how.ts";
import { readMechanism } from "../../../src/features/plans/mechanism.ts";
import { inDependencyOrder } from "../../../src/features/plans/order.ts";
import { isTaskPlan } from "../../../src/features/plans/read/recognise.ts";
import { claimsIn } from "../../../src/features/plans/run/subagent.ts";
import { readScope } from "../../../src/features/plans/scope.ts";
import { mechanismFrom } from "../../../src/features/plans/specify/answers.ts";
import { fence, gate, LIST, PLAN, PLAN_LIST, planOf, taskList } from "./support.js";

const only = (entry, markdown) => planOf(markdown, taskList(entry)).tasks[0];
const rulesOf = (entry) => howFindings(only(entry), "en").map(({ rule }) => rule);

function refusal(markdown, list) {
  try {
    return planOf(markdown, list);
  } catch ({ code, problem }) {
    return { code, ...problem };
  }
}

describe("a plan", () => {
  test.each(["\n", "\r\n"])("is read from its Markdown alone, with line ends %j", (lineEnd) => {
    expect(planOf(PLAN.replaceAll("\n", lineEnd))).toMatchObject({
      title: "Invoice export",
      goal: "Accountants download invoices as CSV.",
      constraints: "- No new dependency.",
      tasks: [
        {
          id: "1",
          userGate: false,
          goal: "A function that turns invoices into CSV.",
          files: ["src/export.js", "src/app.js"],
          criteria: ["The first row is `id,total`"],
          mechanism: { kind: "command", command: "node --test" },
          place: { file: "plan.md", line: 9 },
        },
        { id: "2", userGate: true, requiresSpecification: true, text: "> **USER-ORDERED GATE.**" },
      ],
    });
  });

  test("has a section found by title, else by number, and never by id", () => {
    const markdown = [
      "Task 1 — Alpha",
      "Task 2.1 Beta",
      "✅ Task 3b: Gamma",
      "Task a: Delta",
      "タスク５：最後",
      "Task 1 notes",
    ]
      .map((heading) => `## ${heading}\n`)
      .join("");
    const entries = [
      { id: 5, subject: "Task 9: alpha" },
      { nativeId: "x", subject: "Renamed", planTask: "2.1" },
      { id: 7, subject: "T3b: Other words" },
      { id: "a", subject: "Nowhere" },
      { id: 1, subject: "最後" },
    ];
    const { tasks, unplaced } = planOf(markdown, taskList(...entries));
    expect(tasks.map(({ id, sectionLine }) => `${id}@${sectionLine}`)).toEqual([
      "5@1",
      "x@2",
      "7@3",
      "a@undefined",
      "1@5",
    ]);
    expect(unplaced).toMatchObject([{ rule: "unlisted-section", line: 4 }]);
  });

  test("takes each key from the first place that has it", () => {
    const section = `## Task 1: A\n**Verify:** \`bold\`\n**Goal:** Bold goal\n\n${fence({ verifyCommand: "section", files: ["s"] })}`;
    const entry = { id: 1, subject: "A", verifyCommand: "entry", metadata: { verifyCommand: "metadata" } };
    const commands = [
      { ...entry, description: fence({ verifyCommand: "description" }) },
      entry,
      { ...entry, metadata: {} },
      { id: 1, subject: "A" },
    ].map((one) => only(one, section).mechanism.command);
    expect(commands).toEqual(["description", "metadata", "entry", "section"]);
    expect(only(entry, section)).toMatchObject({ files: ["s"], goal: "Bold goal" });
  });

  test.each([
    [{ description: fence({ userGate: false }), tags: ["User-Gate"] }, true],
    [{ metadata: { userGate: "true" } }, true],
    [{ description: fence('{"userGate": true,}') }, true],
    [{ description: "A user gate may follow." }, false],
  ])("%j is a gate: %s", (entry, userGate) => expect(only({ id: 1, ...entry }).userGate).toBe(userGate));

  test("keeps its tasks when fences are nested, left open or only quoted", () => {
    const nested = "```markdown\n## Task 8: An example\n```sh\nls\n```\n```\n";
    const quoted = `\`\`\`\`text\n${fence({ userGate: true })}\n\`\`\`\`\n`;
    const { tasks } = planOf(
      `## Task 1: A\n${nested}${quoted}## Task 2: B\n\`\`\`json:metadata\n{"files": ["b"]}\n## Task 3: C\n`,
    );
    expect(tasks.map(({ id, userGate, files }) => [id, userGate, files])).toEqual([
      ["1", false, []],
      ["2", false, ["b"]],
      ["3", false, []],
    ]);
  });

  test("names values that are not on a list", () => {
    const task = only(
      gate(1, "true", { failurePolicy: "halt", gateScope: "live" }, { status: "done", blockedBy: [4] }),
    );
    expect(task).toMatchObject({
      isOpen: true,
      failurePolicy: "stop-plan",
      scope: { kind: "custom", text: "live" },
      blockedBy: [],
    });
    expect(task.notes.map(({ rule }) => rule)).toEqual([
      "unknown-status",
      "unknown-policy",
      "custom-scope",
      "unknown-blocker",
    ]);
  });

  test("runs in the order of blockedBy, and otherwise of the file", () => {
    const { tasks } = planOf(undefined, taskList({ id: 1, blockedBy: ["3"] }, { id: 2 }, { id: 3 }, { id: 4 }));
    expect(inDependencyOrder(tasks, "en").map(({ id }) => id)).toEqual(["2", "3", "1", "4"]);
  });

  test.each([
    [
      '{"tasks": [\n{"id": 1},\n{"id": "1"}]}',
      { code: "duplicate-id", line: 3, message: expect.stringContaining(`${LIST}:2`) },
    ],
    [
      '{"tasks": [{"id": 0, "blockedBy": [1]},\n{"id": 1, "blockedBy": [2]},\n{"id": 2, "blockedBy": [1]}]}',
      { code: "dependency-cycle", line: 2, message: expect.stringContaining(": 1 → 2 → 1") },
    ],
    ['{"tasks": [\n{"id": 1},\n]}', { code: "bad-plan", line: 3 }],
    ['{"tasks": [\n7]}', { code: "bad-plan", line: 2 }],
    [`{"tasks": ${"[".repeat(50_000)}`, { code: "bad-plan", message: expect.stringContaining("64") }],
    [taskList(...Array.from({ length: 1001 }, (_, id) => ({ id }))), { code: "too-large" }],
  ])("is refused with its place (%#)", (list, problem) =>
    expect(refusal(undefined, list)).toMatchObject({ file: LIST, ...problem }),
  );

  test("of any text is read, or refused with a message", () => {
    const pieces = [
      "## Task 1: a\n",
      "### Task 2\n",
      "```",
      "json:metadata",
      "\n",
      "\r",
      "{",
      "}",
      '"',
      "**Verify:** ",
      "`",
      "<!--",
      "- ",
      "x",
    ];
    const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 }), (text) => {
      try {
        return planOf(text, taskList({ id: 1, subject: "a", description: text })).tasks.length === 1;
      } catch (error) {
        return error instanceof InputError;
      }
    });
    fc.assert(property, { seed: 6, numRuns: 80 });
  });
});

test.each([
  [PLAN, true],
  [PLAN_LIST, true],
  [PLAN_LIST.slice(0, 80), true],
  ["# Fix it\n\n## Tasks\n\n- [ ] Task 1: write it\n", false],
  ["# Fix it\n\n## Plan\n\n### Task 1: write it\n\n**Verify:** `npm test`\n", false],
  ["# Task 1: fix it\n\n**Verify:** `npm test`\n", false],
  ['{"name": "a"}', false],
])("a plan is told by its content (%#)", (text, expected) => expect(isTaskPlan(text)).toBe(expected));

describe("the how", () => {
  test.each([
    ["command", "npm test -- --grep 'the sum is 5'"],
    ["command", "(cd web && npm test)"],
    ["command", "(cd web && make) 2>&1 | tail -1"],
    ["command", "if (true); then ls; fi"],
    ["command", "grep -q '<title>' index.html"],
    ["command", "sort <in.txt >out.txt"],
    ["command", "test -f a && echo it is all there"],
    ["command", "node -e 'const a = [1].map((x) => x)'"],
    ["command", "cargo test 2>&1 | grep '→ ok'"],
    ["command", "head $TARGET"],
    ["command", "test $((8 / (n + 1))) = 4"],
    ["command", "make all && ./lint all && ./check all"],
    ["http", "GET http://localhost:3000/health"],
    ["http", "POST $TARGET/jobs"],
    ["inspect", "(inspect) the last line of sync.log"],
    ["subagent", "(subagent)"],
    ["missing", "  "],
    ["prose", "manual on a phone"],
    ["prose", "N/A"],
    ["prose", "(after the merge) gh run list"],
    ["prose", "ssh box (see the steps)"],
    ["prose", "wc -l out.csv -> 3"],
    ["prose", "check the dashboard"],
    ["prose", "Open localhost:3000 and sign in"],
    ["prose", "実機で確認する"],
    ["prose", "verify manually"],
    ["prose", "run: make check"],
    ["prose", "smoke test"],
    ["prose", "run unit tests on staging"],
    ["prose", "quick sanity check"],
    ["prose", "code review"],
    ["command", "smoke test --env staging"],
    ["command", "swift test"],
    ["command", "npm run test"],
    ["command", "echo done manually"],
    ["command", "docker ps --format {{.Names}}"],
    ["command", "grep -q '{{name}}' page.html"],
    ["placeholder", "curl -f {{host}}/up"],
    ["placeholder", "[command]"],
    ["placeholder", "identify <photo.png>"],
    ["placeholder", 'curl "https://<host>/up" | grep ok'],
    ["placeholder", "GET https://<host>/up"],
    ["bad-request", "GET /health"],
    ["too-long", `true ${"a".repeat(20_000)}`],
  ])("%s (%#)", (kind, text) => {
    const mechanism = readMechanism(text);
    expect(mechanism.why ?? mechanism.kind).toBe(kind);
  });

  test.each([
    ["`make a` and `make b` → both pass", "make a && make b"],
    ["`make a` → `ok`; `make b` → `ok`", "make a && make b"],
    ["npm test -> 3 pass", "npm test"],
    ["\n\n```sh\nmake a\nmake b\n```", "set -e\nmake a\nmake b"],
    ["Open `index.html` in a browser", undefined],
    ["`notes.md` lists the steps", undefined],
    ["`pytest` passes", "pytest"],
    ["screenshots attached", undefined],
  ])("Verify: %j runs %j", (value, command) => {
    expect(planOf(`## Task 1: A\n\n**Verify:** ${value}\n`).tasks[0].mechanism.command).toBe(command);
  });

  test.each([
    [gate(1, "true"), []],
    [gate(1, "true", { requiresUserSpecification: true }), ["specification-required"]],
    [gate(1, "true", { acceptanceCriteria: [] }), ["criteria-missing"]],
    [gate(1, "true", { acceptanceCriteria: ["It exits 0", "It all works"] }), ["criterion-unverifiable"]],
    [gate(1, "true", { acceptanceCriteria: ["The export works properly"] }), ["criterion-unverifiable"]],
    [gate(1, "true", { acceptanceCriteria: ["エクスポートが適切に動く"] }), ["criterion-unverifiable"]],
    [gate(1, "true", { acceptanceCriteria: ["Rows sort correctly by date"] }), []],
    [gate(1, "(subagent)"), ["brief-missing"]],
    [gate(1, "(subagent)", { subagentBrief: "../brief.md" }), ["brief-outside"]],
    [gate(1, "true", { gateScope: "per-target" }), ["targets-missing"]],
    [gate(1, "GET http://$TARGET/"), ["targets-missing"]],
    [{ id: 1, description: fence("{nope") }, ["fence-broken"]],
  ])("findings (%#)", (entry, rules) => expect(rulesOf(entry)).toEqual(rules));

  test("a broken fence is placed at the line of its fault", () => {
    const [task] = planOf(`## Task 1: A\n\n${fence('{\n"a": 1\n"b": 2\n}')}\n`).tasks;
    expect(howFindings(task, "en")).toMatchObject([
      { file: "plan.md", line: 6, message: expect.stringContaining("comma") },
    ]);
  });
});

test.each([
  ["CLI command: make check", "make check"],
  ["コマンド：make check", "make check"],
  ["command -v make", "command -v make"],
  ["REST API: GET http://localhost/up", "GET http://localhost/up"],
  ["http://localhost/up", "http://localhost/up"],
  ["Inspection: the log", "(inspect) the log"],
  ["サブエージェント", "(subagent)"],
])("the answer %j is stored as %j", (answer, stored) => expect(mechanismFrom(answer).verifyCommand).toBe(stored));

test.each([
  ["per-target eu, us", { kind: "per-target", targets: ["eu", "us"] }],
  ["per-target smoke on each host", { kind: "custom", text: "per-target smoke on each host" }],
  ["Once.", { kind: "once" }],
  ["1 回だけ", { kind: "once" }],
])("the scope %j is read", (text, scope) => expect(readScope(text)).toEqual(scope));

test.each([
  ["- [x] AC:", "a.log"],
  ["✅ **AC 1:**", "a.log"],
  ["- [ ] AC:", undefined],
  ["❌ AC:", undefined],
])("a report's line that starts %j claims %j", (lead, claim) =>
  expect(claimsIn(`${lead} It exits 0 — PROVEN BY a.log`, ["It exits 0"])).toEqual([claim]),
);

test.each([
  ["3 PASSED", true],
  ["\x1b[32mpassed\x1b[0m", true],
  ["テストはpassedです", true],
  ["全件合格しました", true],
  ["bypassed", false],
  ["passed_count=0", false],
])("%j has an evidence word: %s", (output, has) => {
  expect(listsLacking([["passed", "合格"]], output)).toHaveLength(has ? 0 : 1);
});

test("a task that version 1 specified is read whole", () => {
  const { tasks } = planOf(readFileSync(new URL("../../formats/task-plan-specified-1.md", import.meta.url), "utf8"));
  expect(tasks).toMatchObject([
    {
      userGate: true,
      criteria: ["orders.csv has 3 lines"],
      mechanism: { kind: "subagent" },
      brief: "Read orders.csv.",
      scope: { kind: "one-then-all", targets: ["eu", "us"] },
      failurePolicy: "reopen-continue",
      notes: [],
    },
  ]);
});
