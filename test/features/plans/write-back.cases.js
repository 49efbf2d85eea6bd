import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlan } from "../../../src/features/plans/read/read-plan.ts";
import { withStatus } from "../../../src/features/plans/task-list.ts";
import { withSpecification } from "../../../src/features/plans/write/write-back.ts";
import { fence, LIST, sourcesOf } from "./support.js";

const [DAY, LATER] = [new Date("2031-02-03T04:05:06Z"), new Date("2032-03-04T05:06:07Z")];
const OWN_KEYS = [
  "verifyCommand",
  "acceptanceCriteria",
  "userGate",
  "tags",
  "gateScope",
  "gateTargets",
  "failurePolicy",
  "subagentBrief",
  "requiresUserSpecification",
];
const SIMPLE = {
  criteria: ["It exits 0"],
  mechanism: "cli: true",
  verifyCommand: "true",
  scope: { kind: "once" },
  failurePolicy: "stop-plan",
};

const piecesOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 });
const AWKWARD = ["a", " ", '"', "\\", "```", "$&", "—", "😀", "😁", "完了", "<!--", "}", "__proto__"];
const line = piecesOf(...AWKWARD).map((text) => `x${text}x`);
const answers = fc
  .record({
    criteria: fc.array(line, { minLength: 1, maxLength: 3 }),
    verifyCommand: line,
    brief: fc.option(
      piecesOf(...AWKWARD, "\n", "\n## Task 9: z\n", "\n```\n").map((text) => `b${text}`),
      { nil: undefined },
    ),
    scope: fc.oneof(
      fc.constant({ kind: "once" }),
      line.map((text) => ({ kind: "custom", text })),
      fc.record({
        kind: fc.constantFrom("per-target", "one-then-all"),
        targets: fc.uniqueArray(line, { minLength: 1, maxLength: 2 }),
      }),
    ),
    failurePolicy: fc.constantFrom("stop-plan", "reopen-continue", "log-continue"),
  })
  .map((given) => ({ ...given, scope: { ...given.scope }, mechanism: `cli: ${given.verifyCommand}` }));

const keys = fc
  .shuffledSubarray([
    ["verifyCommand", "old"],
    ["acceptanceCriteria", ["old 😀"]],
    ["userGate", false],
    ["tags", ["slow"]],
    ["gateTargets", ["old"]],
    ["subagentBrief", "old"],
    ["requiresUserSpecification", true],
    ["note", "é — /"],
    ["nested", { verifyCommand: "kept", list: [1.5, null] }],
  ])
  .map(Object.fromEntries);
const indentation = fc.constantFrom(0, 2, "\t");
const prose = piecesOf("Words — é.\n", "\n", "- item\n", "#### Steps\n", "```sh\nls\n```\n", "**Goal:** g\n", "---\n");
const body = fc.tuple(prose, fc.option(fc.tuple(keys, indentation)), prose).map(([above, held, below]) => ({
  keys: held?.[0],
  text: `${above}${held ? `${fence(JSON.stringify(held[0], null, held[1]))}\n` : ""}${below}`,
}));
const task = fc.record({
  section: body,
  description: fc.option(body),
  onEntry: keys,
  metadata: fc.option(keys, { nil: undefined }),
});

/** A plan as the pieces before, of and after one task, so that a test knows which bytes may change. */
const plans = fc
  .record({
    tasks: fc.array(task, { minLength: 1, maxLength: 3 }),
    pick: fc.nat(),
    gap: indentation,
    lineEnd: fc.constantFrom("\n", "\r\n"),
    isAscii: fc.boolean(),
    files: fc.constantFrom("both", "both", "markdown", "list"),
  })
  .map(({ tasks, pick, gap, lineEnd, isAscii, files }) => {
    const at = pick % tasks.length;
    const escaped = (text) =>
      isAscii ? text.replace(/[^\s -~]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`) : text;
    const entries = tasks.map(({ description, onEntry, metadata }, n) =>
      escaped(
        JSON.stringify(
          { id: n, subject: `Title ${n}`, ...onEntry, metadata, description: description?.text, status: "deferred" },
          null,
          gap,
        ),
      ),
    );
    const sections = tasks.map(({ section }, n) => `### Task ${n}: Title ${n}\n${section.text}`);
    const cut = (head, items, joint, tail) =>
      [
        head +
          items
            .slice(0, at)
            .map((item) => item + joint)
            .join(""),
        items[at],
        items
          .slice(at + 1)
          .map((item) => joint + item)
          .join("") + tail,
      ].map((piece) => piece.replaceAll("\n", lineEnd));
    return {
      at,
      chosen: tasks[at],
      markdown: files === "list" ? undefined : cut("# Plan\n\n", sections, "", "## Notes\nThe end"),
      list:
        files === "markdown"
          ? undefined
          : cut('{"x":  1.0, "tasks": [\n', entries, " ,\n", '],  "lastUpdated": "then"}'),
    };
  });

function specified(sources, at, specification, now) {
  return withSpecification(sources, readPlan(sources, "en").tasks[at], specification, now, "en");
}

const foreign = (object = {}) =>
  Object.entries(object).filter(([key]) => ![...OWN_KEYS, "description", "metadata"].includes(key));
const metadataIn = (text) => JSON.parse(/```json:metadata\r?\n(.*?)\r?\n```/s.exec(text)[1]);
const wordsOf = (text) =>
  text
    .replace(/```json:metadata.*?\n```|### Specification.*?\n\r?\n(?:- \*\*[^\n]*\n)+/gs, "")
    .split(/\r?\n/)
    .filter(Boolean);

/** The text between two pieces that must not have changed. */
function middleOf(text, [before, , after]) {
  expect(text.slice(0, before.length)).toBe(before);
  expect(text.slice(-after.length)).toBe(after);
  return text.slice(before.length, -after.length);
}

function expectSpecified(text, old, { criteria, verifyCommand, brief, scope, failurePolicy }) {
  const metadata = metadataIn(text);
  expect(foreign(metadata)).toEqual(foreign(old?.keys));
  expect(Object.fromEntries(OWN_KEYS.map((key) => [key, metadata[key]]))).toEqual({
    verifyCommand,
    acceptanceCriteria: criteria,
    userGate: true,
    tags: [...(old?.keys?.tags ?? []), "user-gate"],
    gateScope: scope.text ?? scope.kind,
    gateTargets: scope.targets,
    failurePolicy,
    subagentBrief: brief,
  });
  expect(text).toMatch(
    /^### Specification \(via \/specify-gate on 2031-02-03\)\r?\n\r?\n(?:- \*\*[^\n]*\n){4,5}\r?\n```json:metadata/m,
  );
  expect(wordsOf(text).filter((one) => !one.startsWith("### Task"))).toEqual(wordsOf(old?.text ?? ""));
}

test("specifying changes only that task and lastUpdated, and doing it again changes only the date", ({ task }) => {
  const property = fc.property(plans, answers, answers, ({ at, chosen, markdown, list }, specification, earlier) => {
    const sources = sourcesOf(markdown?.join(""), list?.join(""));
    const once = specified(sources, at, specification, DAY);
    if (markdown) expectSpecified(middleOf(once.markdown.text, markdown), chosen.section, specification);
    if (list) {
      const entry = JSON.parse(middleOf(once.taskList.text.replace(DAY.toISOString(), "then"), list));
      const old = JSON.parse(list[1]);
      expect([foreign(entry), foreign(entry.metadata)]).toEqual([foreign(old), foreign(old.metadata)]);
      expectSpecified(entry.description, chosen.description, specification);
      for (const [copy, was] of [
        [entry, old],
        [entry.metadata ?? {}, old.metadata ?? {}],
      ]) {
        expect(copy.verifyCommand).toBe(was.verifyCommand && specification.verifyCommand);
        expect(copy.subagentBrief).toBe(was.subagentBrief && specification.brief);
        expect(copy).not.toHaveProperty("requiresUserSpecification");
      }
    }

    const twice = specified(once, at, specification, LATER);
    const redated = (text) =>
      text?.replace(DAY.toISOString(), LATER.toISOString()).replace("on 2031-02-03", "on 2032-03-04");
    expect([twice.markdown?.text, twice.taskList?.text]).toEqual(
      [once.markdown?.text, once.taskList?.text].map(redated),
    );

    const replaced = specified(specified(sources, at, earlier, LATER), at, specification, DAY);
    if (markdown) expectSpecified(middleOf(replaced.markdown.text, markdown), chosen.section, specification);
    if (list)
      expectSpecified(JSON.parse(replaced.taskList.text).tasks[at].description, chosen.description, specification);
  });
  fc.assert(property, { seed: 6, numRuns: task.file.projectName === "long" ? 100 : 10 });
});

test("escapes and spellings between the changed keys of a description stay", () => {
  const inside = String.raw`{\"verifyCommand\": \"a\", \"n\": 1.50, \"t\": \"\u2014\/\", \"userGate\": false}`;
  const list = `{"tasks": [{"id": 1, "description": "\\u00e9\\n\`\`\`json:metadata\\n${inside}\\n\`\`\`"}]}`;
  const { text } = specified(sourcesOf(undefined, list), 0, SIMPLE, DAY).taskList;
  expect(text).toContain(String.raw`\"true\", \"n\": 1.50, \"t\": \"\u2014\/\", \"userGate\": true`);
  expect(text).toContain(String.raw`"\u00e9\n\n### Specification`);
});

test.each([
  ["a fence inside a line", 'Do it. ```json:metadata {"a": 1}```'],
  ["a code fence left open", "```sh\nls"],
  [
    "an earlier section with a note below it",
    "### Specification (via /specify-gate on 2020-01-01)\n\n- **Outcome:** old\n  more\n\nKeep me.",
  ],
])("%s takes one specification", (_, description) => {
  const sources = sourcesOf(undefined, JSON.stringify({ tasks: [{ id: 1, description }] }));
  const once = specified(sources, 0, SIMPLE, DAY);
  expect(specified(once, 0, SIMPLE, DAY)).toEqual(once);
  expect(once.taskList.text.match(/### Spec|\*\*Outcome|json:metadata|more/g)).toEqual([
    "### Spec",
    "**Outcome",
    "json:metadata",
  ]);
  expect(once.taskList.text).toMatch(/Do it\.|ls|Keep me/);
});

test("a specification that could not be read back is refused", () => {
  expect(() => specified(sourcesOf("## Task 1: A\n\n<!-- open\n"), 0, SIMPLE, DAY)).toThrow(/could not be read back/);
});

test("a status is spliced in, and a pass takes an old failure away", () => {
  const text = '{"tasks": [{"id": 1,   "status": "pending", "n": 1.0}, {"id":2}]}';
  const failed = withStatus({ name: LIST, text }, "1", { status: "completed", gateFailure: "exit 1" }, DAY, "en");
  const stamp = `"lastUpdated": "${DAY.toISOString()}"`;
  expect(failed).toBe(
    `{"tasks": [{"id": 1,   "status": "completed", "n": 1.0, "gateFailure": "exit 1"}, {"id":2}], ${stamp}}`,
  );
  expect(withStatus({ name: LIST, text: failed }, "1", { status: "completed" }, DAY, "en")).not.toContain(
    "gateFailure",
  );
});
