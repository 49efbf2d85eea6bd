import { describe, expect, test } from "vitest";
import { saysItStays } from "../../../src/core/contract/criterion-kinds.ts";
import { answering, pairsIn } from "../../../src/core/questions/ahead.ts";
import { DOUBTS } from "../../../src/features/issue/doubt.ts";
import { interview } from "../../../src/features/issue/interview.ts";
import { inline } from "../../../src/features/issue/line.ts";
import { issueText } from "../../../src/features/issue/markdown.ts";
import { isLoopSpec } from "../../../src/features/loop/index.ts";
import { isTaskPlan } from "../../../src/features/plans/read/recognise.ts";
import { parseIssue } from "../../../src/features/qualify/index.ts";
import { ANSWERS } from "./support.js";

/** `typed` is what a person enters, question by question. Without it there is nobody to ask. */
async function held(ahead, { typed, proposals = {}, yes = false } = {}) {
  const [asked, warned] = [[], []];
  const person = async (question) => {
    asked.push(question);
    return { value: typed.shift(), by: "prompt" };
  };
  const ask = answering(pairsIn(ahead), typed && person);
  const context = { lang: "en", ask, onProgress: ({ finding }) => warned.push(finding.rule) };
  const outcome = await interview("Empty orders fail", proposals, yes, context).catch((error) => ({ error }));
  return { ...outcome, asked, warned, texts: outcome.wanted?.map(({ text }) => text) };
}

describe("what is asked once more", () => {
  test.each([
    ["wanted", "It should return 400", false],
    ["wanted", "400 を返してほしい", false],
    ["wanted", "The button is disabled while saving", false],
    ["wanted", "保存中はボタンが無効になる", false],
    ["wanted", "Invalid input such as `-1` is rejected", false],
    ["wanted", "It returns `[]`", false],
    ["wanted", "Looks nice (manual: the designer)", false],
    ["wanted", "It should work properly", true],
    ["wanted", "Login works", true],
    ["wanted", "Fix it", true],
    ["wanted", "I don't know", true],
    ["wanted", "Invalid input is rejected", true],
    ["wanted", "不正な入力を拒否する", true],
    ["wanted", "ちゃんと動く", true],
    ["keep", "the output format", false],
    ["keep", "既存の動作", false],
    ["keep", "Everything works properly", true],
    ["keep", "使いやすい", true],
    ["today", "It crashes", false],
    ["today", "Nothing", false],
    ["today", "It doesn't work", true],
    ["today", "動かない", true],
    ["why", "Users are confused", false],
    ["why", "なんとなく", true],
  ])("%s: %s → %s", (id, answer, isAskedAgain) => {
    expect(DOUBTS[id](answer, "en") !== undefined).toBe(isAskedAgain);
  });
});

describe("the questions", () => {
  test("a person gets six, and a vague answer once more with the reason", async () => {
    const typed = ["bug", "It gets 500", "It works properly", "It gets 400", "no", "", "Clients retry"];
    const { asked, texts, keep } = await held({}, { typed });
    expect(asked.map(({ id }) => id)).toEqual(["kind", "today", "wanted", "wanted", "wanted.more", "keep", "why"]);
    expect(asked[3].text).toContain("works properly");
    expect([texts, keep]).toEqual([["It gets 400"], undefined]);
  });

  test("a second vague answer is kept with its doubt", async () => {
    const { wanted, warned } = await held({ ...ANSWERS, wanted: ["It works properly", "It is faster"] });
    expect(wanted).toMatchObject([{ text: "It is faster", doubt: { message: expect.stringContaining("faster") } }]);
    expect(warned).toEqual(["answer-replaced"]);
  });

  test("with nobody to ask, only a vague criterion stops it", async () => {
    expect((await held({ ...ANSWERS, wanted: "It works properly" })).error.question.id).toBe("wanted");
    expect((await held({ ...ANSWERS, today: "It is broken" })).today.doubt).toBeDefined();
  });

  test.each(["none", "None.", "なし", "特になし", "no", ""])("keep=%j is no criterion", async (keep) => {
    expect(await held({ ...ANSWERS, keep })).toMatchObject({ kind: "bug", keep: undefined });
  });

  test.each([
    [{ kind: "chore" }, "usage"],
    [{ "wanted.more": "maybe" }, "usage"],
    [{ wanted: ["", ""] }, "no-criterion"],
  ])("%j is refused", async (given, code) => {
    expect((await held({ ...ANSWERS, ...given })).error.code).toBe(code);
  });

  test("a wanted that is left over is named", async () => {
    expect((await held({ ...ANSWERS, wanted: ["It gets 400", "It logs 1 line"] })).warned).toEqual(["answer-unused"]);
  });

  const proposals = { ...ANSWERS, wanted: ["It gets 400", "It works properly"] };

  test("a person takes a proposal with Enter, or replaces it", async () => {
    const { texts, why, asked } = await held(
      {},
      { proposals, typed: ["bug", "", "", "yes", "It logs 1 line", "no", "", ""] },
    );
    expect([texts, why.text]).toEqual([["It gets 400", "It logs 1 line"], ANSWERS.why]);
    expect(asked.filter(({ id }) => id === "wanted.more").map(({ options }) => options[0])).toEqual(["yes", "no"]);
  });

  test("--yes takes the proposals, which are still checked, and answers given ahead win", async () => {
    const { wanted } = await held({}, { proposals, yes: true });
    expect(wanted.map(({ doubt }) => doubt !== undefined)).toEqual([false, true]);
    expect((await held({ wanted: "It gets 422" }, { proposals, yes: true })).texts).toEqual(["It gets 422"]);
    expect((await held({}, { yes: true })).error.question.id).toBe("kind");
  });
});

describe("the issue", () => {
  test.each([
    ['`f("a  b")` returns 1', '`f("a  b")` returns 1'],
    ["It prints:\r\n```sh\na: 1\n  b\n```", "It prints: `a: 1` ⏎ `  b`"],
    ["## Cases\n- [ ] 0 gets 400\n- 1 gets 201", "Cases; 0 gets 400; 1 gets 201"],
    ["drops <!-- x --> and `<!--`", "drops <\\!-- x --> and `<!--`"],
    ["```json", "```json"],
    ["空の注文は\n拒否される", "空の注文は拒否される"],
  ])("%j is the line %j", (answer, line) => {
    expect(inline(answer)).toBe(line);
  });

  test("a reason that starts like a fence hides no criterion", () => {
    const answers = { kind: "bug", today: { text: "500" }, wanted: [{ text: "400" }], why: { text: "````a b" } };
    const text = issueText("Orders", answers, undefined, "en");
    expect(parseIssue({ text, name: "issue.md" }, "en").criteria).toMatchObject([{ text: "400" }]);
  });

  test("a title that names the criteria makes none of the background", () => {
    const answers = { kind: "bug", today: { text: "500" }, wanted: [{ text: "400" }], why: { text: "Retries" } };
    const text = issueText("Show DoD / done when", answers, { facts: ["For: us"], steps: [] }, "en");
    expect(parseIssue({ text, name: "issue.md" }, "en").criteria).toHaveLength(1);
    expect(text).toContain("> Show DoD / done when");
  });

  const PIECES = [
    ...["Actual: 500", "Steps to reproduce", " / ", "Notes:", "I have read it", "(x)", '"a"', "【現象】", "例: "],
    ...[
      "\n",
      "\n\n",
      "\n",
      " ",
      "`",
      "```",
      "~~~",
      "<!--",
      "-->",
      "<pre>",
      "\\",
      "**",
      "#",
      "＃ ",
      "> ",
      "---",
      "===",
      "|",
    ],
    ...[
      "- [ ] ",
      "1. ",
      "・",
      "## Acceptance Criteria",
      "## Plan",
      "### Task 1: a",
      "Done when:",
      "Expected: 1",
      "\u001b[31m",
    ],
    ...[
      "Given a",
      "When b",
      "Then c",
      "And d",
      "ならば",
      "No response",
      "it SHALL stop",
      "returns 400",
      "<h2>Plan</h2>",
    ],
  ];

  test("each wanted and keep is one criterion, whatever any answer holds", () => {
    let seed = 7;
    const below = (most) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % most;
    };
    const said = (mark = "") => {
      const text = `${Array.from({ length: 1 + below(5) }, () => PIECES[below(PIECES.length)]).join("")}${mark}`.trim();
      return inline(text) ? { text } : said(mark);
    };
    for (let round = 0; round < 200; round += 1) {
      const lang = below(2) ? "en" : "ja";
      const wanted = Array.from({ length: 1 + below(3) }, () => said());
      const answers = { kind: "bug", today: said("\nSYMPTOM"), wanted, keep: said(), why: said() };
      if (below(2)) answers.today = said(" SYMPTOM");
      const text = issueText(said().text, answers, { facts: [`For: ${said().text}`], steps: [] }, lang);
      const { criteria, plan, type } = parseIssue({ text, name: "issue.md" }, lang);
      expect([criteria.length, plan, type, isTaskPlan(text), isLoopSpec(text)], text).toEqual([
        ...[wanted.length + 1, undefined, "bug", false, false],
      ]);
      for (const [at, one] of wanted.entries()) expect(criteria[at].text, text).toContain(inline(one.text));
      expect(saysItStays(criteria.at(-1).text), text).toBe(true);
      expect(criteria.map((one) => one.text).join(), text).not.toContain("SYMPTOM");
    }
  });
});
