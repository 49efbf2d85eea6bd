import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findCriteria } from "../../../src/core/markdown/criteria.ts";
import { outline } from "../../../src/core/markdown/outline.ts";

const blocksOf = (text) => outline({ text, line: 1 }, "issue.md", "en");
const criteriaOf = (text, changesCount = false) => findCriteria(blocksOf(text), { changesCount });
const textsOf = (...args) => criteriaOf(...args).map(({ text }) => text);

describe("outline", () => {
  test("gives each line its number, past comments and quotes", () => {
    const text =
      "Title\n===\n<!--\n# no\n-->\n> # no\n\n- [x] a <!-- no\n  no --> b\n  - `<!--c-->`\n\n```sh\n# d\n```";
    expect(blocksOf(text)).toMatchObject([
      { kind: "heading", level: 1, text: "Title", line: 1 },
      { kind: "item", text: "a", checked: true, depth: 0, line: 8 },
      { kind: "text", text: "b", depth: 1, line: 9 },
      { kind: "item", text: "`<!--c-->`", depth: 1, line: 10 },
      { kind: "fence", language: "sh", text: "# d", line: 12 },
    ]);
  });

  test.each(["- ", "> "])("nesting %j is read up to the limit and refused past it", (mark) => {
    expect(blocksOf(`${mark.repeat(32)}a\n\n# End`).at(-1).text).toBe("End");
    expect(() => blocksOf(`${mark.repeat(33)}a`)).toThrow("32 levels");
  });
});

test.each([
  "## Acceptance Criteria",
  "#### ✅ 2.1 **acceptance\u00a0criteria** (must):",
  "## :white_check_mark: Success Criteria *(mandatory)*",
  "＃＃\u3000ＡＣ",
  "Done when\n---",
  "\x1b[1m## AC\x1b[0m",
  "**Definition of Done**:",
  "- earlier\n**Acceptance Scenarios:**",
  "受入基準：",
  "【完了条件】",
  "## 受け入れ条件 / Acceptance criteria",
  "<details>\n<summary>Acceptance criteria</summary>",
  "<img src='a.png'>\n## 完了の定義",
])("a section named %j", (name) => {
  expect(textsOf(`${name}\n- one\n- two\n\n## Notes\n- other`)).toEqual(["one", "two"]);
});

test.each(["-", "*", "1.", "1)", "- [ ]", "[ ]", "・", "１．", "（１）", "①", "-\u3000"])("items marked %j", (mark) => {
  expect(criteriaOf(`## AC\nAll of these hold.\n${mark} one\n${mark} two`)).toEqual([
    { text: "one", line: 3 },
    { text: "two", line: 4 },
  ]);
});

test.each([
  ["nested items", "## AC\n- a `*b*`\n  wraps\n  - [ ] c\n    - d\n- e", ["a `*b*` wraps\n- c\n  - d", "e"]],
  ["wide indents", "## AC\n・合計が\n出る\n\u3000・税込み\n・次", ["合計が出る\n- 税込み", "次"]],
  ["every section, once", "## AC\n- a\n### AC\n- b\n## Other\n- c\n## Done when\n- d", ["a", "b", "d"]],
  ["a label ends at a bold line", "AC:\n- a\n**Notes**\n- b", ["a"]],
  ["a listed label", "- Done when:\n  - a\n  - b\n- Other", ["a", "b"]],
  ["paragraphs", "## AC\nThese hold:\n\nOne\nwraps.\n\nTwo.", ["One wraps.", "Two."]],
  ["a bold paragraph", "## AC\n**One**", ["**One**"]],
  ["a bold subheading", "## AC\n**Group**\n- [ ]", []],
  ["table rows", "## AC\n| in | out |\n|-|-|\n| 1 | 2 |", ["1 | 2"]],
  ["blanks", "## AC\n- [ ]\n-\n\n_No response_", []],
  ["placeholders, for the wording check", "## AC\n- TBD", ["TBD"]],
  ["hidden text", "## AC\n```\n- a\n```\n> - b\n\n    - c\n\n<pre>\n- d\n</pre>\n\n<!--\n- e", []],
  ["steps as items", "## AC\n- Given a\n- When b\n- Then c\n- And d\n- e", ["Given a When b Then c And d", "e"]],
  ["items that only start with When", "## AC\n- When a, b\n- When c, d", ["When a, b", "When c, d"]],
  [
    "a gherkin fence",
    "## AC\n```gherkin\nFeature: f\n@tag\nScenario: s\n When a\n Then b\nScenario: t\n Given c\n Then d\n```",
    ["Scenario: s When a Then b", "Scenario: t Given c Then d"],
  ],
  [
    "scenarios anywhere",
    "# T\n- **WHEN** a\n- **THEN** b\n\nGiven c, when d, then e.",
    ["**WHEN** a **THEN** b", "Given c, when d, then e."],
  ],
  [
    "EARS",
    "Intro. The app SHALL a.\nThe app SHALL b\n\n- Group\n  - When c, the app shall d",
    ["The app SHALL a.", "The app SHALL b", "When c, the app shall d"],
  ],
  [
    "prose that is no scenario",
    "When I save, then it crashes. We shall see. `SHALL`\n```gherkin\nWhen a\nThen b\n```",
    [],
  ],
  ["sections before scenarios", "It SHALL a.\n## AC\n- b", ["b"]],
  ["an Expected line", "**Expected:** five\nActual: four", ["five"]],
  ["an Expected label", "Expected:\nfive\nActual: four", ["five"]],
  ["an Expected section", "## 期待する挙動\n- 五\n## 実際の挙動\n- 四", ["五"]],
])("%s", (_, text, expected) => expect(textsOf(text)).toEqual(expected));

test("Changes count only when they are the job", () => {
  expect([textsOf("## Changes\n- a"), textsOf("## Changes\n- a", true)]).toEqual([[], ["a"]]);
});

test.each([
  ["Looks right (manual: design (lead)).", { text: "Looks right", manual: "design (lead)" }],
  ["見やすい（手動：ＱＡ担当）", { text: "見やすい", manual: "ＱＡ担当" }],
  ["Looks right (Manual: QA)\n  - on phones", { text: "Looks right\n- on phones", manual: "QA" }],
  ["Looks right (manual: )", { text: "Looks right (manual: )" }],
  ["Prints `(manual: x)`", { text: "Prints `(manual: x)`" }],
  ["A (manual: x) and (b)", { text: "A (manual: x) and (b)" }],
])("the manual mark in %j", (item, expected) => {
  expect(criteriaOf(`## AC\n- ${item}`)).toEqual([{ line: 2, ...expected }]);
});

describe("an ordinary issue", () => {
  test.each([
    "### DOD",
    "## Exit criteria",
    "**Conditions of satisfaction**",
    "## How do we know it's done?",
    "This ticket is complete when:",
    "### What did you expect to happen?",
    "Some prose.\nExpected behaviour",
    "! Desired outcome",
    "== Expected ==",
    "## Verification",
    "## どうなったら Done か",
    "## どこまでやったら完了？",
    "■ 終了条件",
    "## ゴール",
    "!期待する動作",
    "## あるべき姿",
    "### 期待する内容(Expect) or 要望(Requirement)",
  ])("says when it is done under %j", (name) => {
    expect(textsOf(`# T\n\n${name}\n- one\n- two\n\n## Version\n- 3`)).toEqual(["one", "two"]);
  });

  test.each([
    [
      "a heading for criteria and steps",
      "### Acceptance Criteria / Reproduction Steps\n**Steps to reproduce:**\n1. a\n\n**Expected:**\n- b\n\n**Actual:**\n- c",
      ["b"],
    ],
    ["that heading with no labels", "### Acceptance Criteria / Reproduction Steps\n1. a\n2. b", []],
    ["a heading for both outcomes", "## Expected / Actual\nIt crashes.", []],
    ["those outcomes labelled", "## Expected / Actual\n- Expected: a\n- Actual: b", ["a"]],
    ["a symptom among criteria", "## AC\n- a\n- Actual: b\n- c\n### 現状\n- d\n### Phones\n- e", ["a", "c", "e"]],
    ["a symptom nested in one", "## AC\n- a\n  - Actual: b\n  - c", ["a\n- c"]],
    ["notes among criteria", "## AC\n- a\n\n**Out of scope**\n- b", ["a"]],
    ["the field after a plain label", "Acceptance criteria:\n- a\n\nTasks:\n- b", ["a"]],
    ["plain labels", "期待する動作\n保存される\n\n実際の動作\n落ちる", ["保存される"]],
    ["labels with a !", "! Steps\na\n! Expected\nb\n! What I get\nc", ["b"]],
    ["several cases", "Expected:\na\n\nActual:\nb\n\nExpected:\nc\n\nActual:\nd", ["a", "c"]],
    ["both outcomes on a line", "Expected: 5, actual: 4", ["5"]],
    ["a turn to the symptom", "## Expected\nIt saves. Currently it crashes.", ["It saves."]],
    ["a subsection of Expected", '## Expected\n1. a\n### Hints\nLook for:\n- "b"\n- "c"', ["a"]],
    ["groups of what is expected", "## Expected\n### Phones\n- a\n### Desktops\n- b", ["a", "b"]],
    ["a short output", "## Expected\nIt prints:\n```\n5\n```", ["It prints: `5`"]],
    ["a scenario of the bug", "## Steps to reproduce\n- Given a\n- When b\n- Then c\n## Expected\nd", ["d"]],
    ["example strings", '## AC\n- a\n\nWords such as:\n- "b"\n- `c`', ["a"]],
    ["strings that a sentence needs", '## AC\nThese are refused:\n- "b"\n- "c"', ['These are refused:\n- "b"\n- "c"']],
    ["commands", "## Verification\n- `make a`\n- `make b`\n\nThat is all.", ["`make a`", "`make b`"]],
    ["Verification after better", "## Verification\n- a\n## Expected\nb", ["b"]],
    ["a form's Verification", "### Verification\n- [x] I ran the doctor\n- [x] The tool is new", []],
    ["a line that says when", "# T\n**Done when:** a", ["a"]],
    ["a sentence that says when", "# T\nThis is done when the file opens.", ["the file opens."]],
    ["a bare checklist", "# T\nWhy.\n\n- [ ] a\n  - b\n- [x] c\n\n## Notes\n- [ ] d", ["a\n- b", "c"]],
    ["a checklist with a scenario", "# T\n- [ ] a\n- [ ] It SHALL b", ["a", "It SHALL b"]],
    ["a list with no boxes", "# T\n- a\n- b", []],
    ["boxes of steps", "# T\nSteps to reproduce:\n- [ ] a", []],
    ["boxes of a choice", "# T\n### Platform\n- [x] Linux", []],
    ["pledges", "# T\n- [x] I have searched the existing issues\n- [ ] I agree to follow the Code of Conduct", []],
    ["pledges in Japanese", "### チェックリスト\n- [x] 既存の Issue を検索しました", []],
    ["a goal in prose", "## Goal\nFaster exports.", []],
    ["the last word of a sentence", "It is not what I\nexpected.\n- a", []],
    ["items with no space", "## AC\n-One\n-Two", ["One", "Two"]],
    [
      "work on a document",
      "## AC\n- Describe the expected behavior in the README",
      ["Describe the expected behavior in the README"],
    ],
  ])("%s", (_, text, expected) => expect(textsOf(text)).toEqual(expected));

  test.each([
    "_No response_",
    "N/A",
    "![shot](a.png)",
    "A clear and concise description of what you expected to happen.",
    "Please tell us what should happen.",
    "[Describe the result]",
    "<what you wanted>",
    "What should the tool do instead?",
    "- [ ] Criterion 1",
    "Given [context], when [action], then [outcome]",
    "（どうなるはずだったかをご記入ください）",
    "本来の動作を簡潔に書いてください。",
    "- 期待する結果を記載",
  ])("has no criterion in the unfilled field %j", (text) => {
    expect(textsOf(`# T\n### Expected behavior\n${text}`)).toEqual([]);
  });

  test("never takes the symptom or the steps, in any order and with any kind of label", () => {
    const label = fc.constantFrom("## _", "**_**", "_:", "! _", "【_】", "_");
    const parts = fc.shuffledSubarray(
      [
        [["Expected result", "期待する動作"], "wanted"],
        [["Actual", "Current behaviour", "現状"], "symptom"],
        [["Steps to reproduce", "再現手順"], "step"],
      ],
      { minLength: 3 },
    );
    const property = fc.property(
      label,
      parts,
      fc.nat(5),
      fc.constantFrom("", "- ", "1. "),
      (shape, all, pick, mark) => {
        const body = all.map(([names, word]) => `${shape.replace("_", names[pick % names.length])}\n${mark}${word}`);
        expect(textsOf(`# T\n\n${body.join("\n\n")}`)).toEqual(["wanted"]);
      },
    );
    fc.assert(property, { seed: 5, numRuns: 200 });
  });
});
