import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/core/findings/errors.ts";
import { applyRules } from "../../../src/features/qualify/apply-rules.ts";
import { parseIssue } from "../../../src/features/qualify/issue/issue.ts";

const parse = (text, more) => parseIssue({ text, name: "issue.md", ...more }, "en");
const planOf = (text) => parse(`## Plan\n${text}`).plan;
const unitOf = (text) => planOf(`### U-001 A\n${text}`).units[0];

const ISSUE = `---
labels: bug, priority:low
---
# [Bug] Dates are a day late
## Acceptance Criteria
- [ ] \`due()\` gives 1 May
## Plan
Outcome: dates are local
root_cause: UTC is assumed
test_command: npm test
reference_module: {kind: module, reason: times, zones and all, are done there}
### Reference module
- path: \`src/time/\`
### Rules
- Dates are ISO 8601.
### Preconditions
- \`src/due.js\` の \`due\` (not \`late\`)
### U-001 Zone
\`due\` uses the zone.
- files: \`src/due.js\`, \`test/due.test.js\` (new)
- contract: Change \`due\`
  and nothing else
Acceptance tests.
- [ ] T-DU001 midnight stays
  on its day
  - see T-002
### Manual verification
- Check a printed bill
## Later
- The app SHALL sing
`;

test("an issue is read whole, with the lines of its file", () => {
  expect(parse(ISSUE)).toMatchObject({
    title: "[Bug] Dates are a day late",
    type: "bug",
    labels: ["bug", "priority:low"],
    body: ISSUE.slice(ISSUE.indexOf("# [Bug]")),
    criteria: [{ text: "`due()` gives 1 May", line: 6 }],
    plan: {
      line: 7,
      endLine: 28,
      outcome: { value: "dates are local", line: 8 },
      rootCause: { value: "UTC is assumed", line: 9 },
      testCommand: { value: "npm test", line: 10 },
      referenceModule: {
        kind: "module",
        reason: "times, zones and all, are done there",
        path: { path: "src/time/", line: 13 },
      },
      rules: [{ text: "Dates are ISO 8601.", line: 15 }],
      preconditions: [{ path: "src/due.js", symbols: ["due"], line: 17 }],
      units: [
        {
          id: "U-001",
          title: "Zone",
          goal: "`due` uses the zone.",
          contract: "Change `due` and nothing else",
          files: [
            { path: "src/due.js", isNew: false, line: 20 },
            { path: "test/due.test.js", isNew: true, line: 20 },
          ],
          tests: [{ id: "T-DU001", statement: "midnight stays on its day", line: 24 }],
        },
      ],
      manual: [{ text: "Check a printed bill", line: 28 }],
    },
  });
});

test.each([
  ["BOM and CRLF", `\ufeff${ISSUE.replaceAll("\n", "\r\n")}`],
  ["CR", ISSUE.replaceAll("\n", "\r")],
  ["no-break spaces", ISSUE.replaceAll(" ", "\u00a0")],
  ["trailing spaces", ISSUE.replaceAll("\n", "  \n")],
  [
    "bold",
    ISSUE.replace(/(test_command|files|Outcome):/g, "**$1:**").replace(/Plan|U-001|T-DU001|contract/g, "**$&**"),
  ],
  ["case", ISSUE.replace(/Plan|test_command|files|kind/g, (word) => word.toUpperCase()).replace("T-DU", "t-du")],
  [
    "full width",
    ISSUE.replace(/Plan|test_command:|files:|U-001|T-DU001/g, (word) =>
      word.replace(/./g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0)),
    ),
  ],
])("%s changes nothing", (_, text) => {
  const whole = ({ rules, preconditions, manual, ...rest }) => ({ rules, preconditions, manual, ...rest });
  expect(whole(parse(text).plan)).toEqual(whole(parse(ISSUE).plan));
});

describe("the header", () => {
  test("front matter wins over the heading, and GitHub over both", () => {
    const text = "---\ntitle: 2024\nlabels:\n  - a\n---\n# Heading";
    expect(parse(text)).toMatchObject({ title: "2024", labels: ["a"] });
    expect(parse(text, { title: "［ＤＯＣＳ］ x", labels: [] })).toMatchObject({ type: "docs", labels: [] });
  });

  test("a rule at the top is no front matter", () => {
    expect(parse("---\n# Title\nSome text.\n\n---\n").title).toBe("Title");
  });

  test.each([
    ["---\nlabels: []\ntitle: [Bug] x\n---\n", 3],
    ["---\ntitle: a\ntitle: b\n---\n", 3],
    ["---\ntitle: a\n# Never closed\n", 1],
    ["---\ntitle: a\nlabels: {a: b}\n---\n", 3],
    ["---\ntitle: *gone\n---\n", 2],
    [`---\na: &a 1\nb: [${"*a,".repeat(101)}]\n---\n`, 3],
    [`---\na: ${"[".repeat(33)}${"]".repeat(33)}\n---\n`, 2],
  ])("broken front matter %j", (text, line) => {
    expect(() => parse(text)).toThrow(
      expect.objectContaining({ code: "bad-front-matter", problem: expect.objectContaining({ line }) }),
    );
  });
});

test.each(["## Test plan", "## Planning", "### Plan", "> ## Plan", "```\n## Plan\n```", "<!--\n## Plan\n-->"])(
  "%j is no Plan",
  (text) => {
    expect(parse(text).plan).toBeUndefined();
  },
);

describe("test_command", () => {
  test.each([
    ["`npm test`", "npm test"],
    ["`npm test` (takes a minute)", "npm test"],
    ["`` echo `date` ``", "echo `date`"],
    ["`echo `date` now`", "echo `date` now"],
    ["`which node` --test", "`which node` --test"],
    ["npm test <!-- or make -->\nThen look at the log.", "npm test"],
    ["make &&\nmake test", "make &&\nmake test"],
    ["**TBD**", undefined],
    ["`未定`", undefined],
    ["\n```\nnpm test\n```", undefined],
  ])("%j", (written, value) => expect(planOf(`test_command: ${written}`).testCommand?.value).toBe(value));

  test("keeps its own characters", () => {
    const pieces = [
      "*",
      "**",
      "_",
      "__",
      "\\",
      "<",
      ">",
      "&&",
      "&amp;",
      "|",
      " `a` ",
      "ＡＢ",
      "ﾃｽﾄ",
      "①",
      "  ",
      "#",
      ":",
      "[a](b)",
      '"',
    ];
    const commands = fc.array(fc.constantFrom(...pieces)).map((parts) => `run ${parts.join("")}`.trim());
    const forms = fc.constantFrom("test_command: @", "- **test_command**: @", "**test_command:** `` @ ``");
    const property = fc.property(commands, forms, (command, form) => {
      expect(planOf(`${form.split("@").join(command)}\nOutcome: x`).testCommand.value).toBe(command);
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });
});

test.each([
  ["`a.ts` (new), `b.ts`（新規）、`c.ts`", ["+a.ts", "+b.ts", "c.ts"]],
  ["`a.ts` (exports `x`, `y.z`) and `Makefile`", ["a.ts", "Makefile"]],
  ["`a.ts` — adds `x`, `y`", ["a.ts"]],
  ["`a.ts`, https://example.com/b.ts, `https://example.com/c`, its tests", ["a.ts"]],
  [
    "`docs/user guide.md`, `app/(shop)/[id].tsx`, `src/**/*.{a,b}`, `資料/ＡＢ.md`",
    ["docs/user guide.md", "app/(shop)/[id].tsx", "src/**/*.{a,b}", "資料/ＡＢ.md"],
  ],
  [
    "docs/user guide.md (new), app/(shop)/[id].tsx, src/**/*.{a,b}, pkg/__init__.py, Makefile",
    ["+docs/user guide.md", "app/(shop)/[id].tsx", "src/**/*.{a,b}", "pkg/__init__.py", "Makefile"],
  ],
  ["a.js and b.js, c.js for the parser, d.js:12.", ["a.js", "b.js", "c.js", "d.js"]],
  ["[`a.js`](https://example.com/a.js), [b.js](../b.js)", ["a.js", "b.js"]],
  ['["a.js", "b.js"]', ["a.js", "b.js"]],
  ["`a.js`,\n  `b.js`", ["a.js", "b.js"]],
  ["\n  - `a.js`: calls `b.js`\n    - like `c.js`\n  - d.js (new)\n- contract: `e.js`", ["a.js", "+d.js"]],
  ["\n- contract: `e.js`", []],
  ["`docs/a, b.md`, `c.js, d.js`, pkg/\\_\\_main\\_\\_.py", ["docs/a, b.md", "c.js", "d.js", "pkg/__main__.py"]],
  ["TBD", []],
  ["N/A", []],
])("files: %j", (written, paths) => {
  expect(unitOf(`- files: ${written}`).files.map(({ path, isNew }) => (isNew ? `+${path}` : path))).toEqual(paths);
});

test("a label or a field is no goal, and an id inside a line is no test", () => {
  expect(unitOf("files: a.js\n\n受け入れテスト。\n- like T-001\n- TLS1 works\n- **T-002:** b")).toEqual(
    expect.objectContaining({ tests: [{ id: "T-002", statement: "b", line: 8 }] }),
  );
  expect(unitOf("files: a.js\n\n**Acceptance tests**").goal).toBeUndefined();
});

test("any mix of lines is read, or refused as input, and findings point inside it", () => {
  const lines = fc.constantFrom(
    ...ISSUE.split("\n"),
    "",
    "```",
    "<!--",
    "-->",
    "> a",
    "===",
    "- Given a",
    "Then b",
    "- files: (`",
    "#### U-1",
  );
  const property = fc.property(fc.array(lines, { minLength: 1, maxLength: 40, size: "max" }), (picked) => {
    try {
      return applyRules(parse(`${picked.join("\n")}\n`), "ja").findings.every(
        ({ line }) => line >= 1 && line <= picked.length + 1,
      );
    } catch (error) {
      if (error instanceof InputError) return true;
      throw error;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test("a full-width colon in front matter reads like a plain one", () => {
  expect(parseIssue({ text: '---\nlabels：["priority:high"]\n---\n# A\n', name: "a.md" }, "en").labels).toEqual([
    "priority:high",
  ]);
});

test("more lines than the limit are refused before any is parsed", () => {
  expect(() => parseIssue({ text: `# A\n${">\n".repeat(200_000)}`, name: "a.md" }, "en")).toThrow("200,000 lines");
});
