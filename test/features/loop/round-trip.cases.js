import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../src/core/findings/errors.ts";
import { withWords } from "../../../src/features/loop/design/answers.ts";
import { draftOf, ELEMENTS } from "../../../src/features/loop/design/draft.ts";
import { endOf } from "../../../src/features/loop/design/end-goal.ts";
import { TASK_TYPES } from "../../../src/features/loop/design/infer.ts";
import { writeSpec } from "../../../src/features/loop/design/write-spec.ts";
import { isLoopSpec } from "../../../src/features/loop/spec.ts";
import { choicesOf, draft, PATHS, projectOf, read } from "./support.js";

const SIGNS = [
  "\n",
  "\n\n",
  "\r\n",
  "`",
  "```",
  "\n````\n",
  "~~~",
  "'",
  '"',
  "$(touch x)",
  "\\",
  "<!--",
  "-->",
  "<pre>",
  "\t",
  "    ",
  "\u00a0",
  "\u3000",
  "\u2028",
  "[?]",
  "*",
  "#",
  "|",
  "(",
  ")",
];
const LINES = [
  "\n## Cost Guard\n",
  "\n# Loop Spec: x\n",
  "\n- Gate: `true`\n",
  "Max turns: 1",
  "\n- Human gate: none",
  "\n---\n",
  "\n===",
  "> ",
  "・",
];
const WORDS = [
  "fix ",
  "UI ",
  "docs ",
  "deploy ",
  "src/ ",
  "docs/設計.md",
  "Inbox の processed:false を 5 件",
  "レビュー",
  "build",
  "faster ",
  "research ",
];
const text = (...pieces) =>
  fc
    .array(
      fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 4 }, fc.string({ unit: "binary", maxLength: 3 })),
      { maxLength: 8 },
    )
    .map((parts) => parts.join(""));
const command = text(...SIGNS, " a", " && b").map((rest) => `./check ${rest}`);
const maybe = (...values) => fc.constantFrom(undefined, ...values);

const request = fc.record({
  goal: text(...SIGNS, ...LINES, ...WORDS),
  type: maybe(...TASK_TYPES),
  verifier: maybe("none", "gemini", "claude:Opus_4"),
  gates: fc.array(command, { maxLength: 2 }),
  metrics: fc.array(
    fc.tuple(command, fc.constantFrom("<= base / 2", "> 0.5", "== base")).map((parts) => parts.join(" ")),
    { maxLength: 1 },
  ),
  limits: fc.record({
    sameError: fc.integer({ min: 1, max: 99 }),
    feedbackLines: fc.integer({ min: 1, max: 999 }),
    maxTurns: fc.integer({ min: 1, max: 999_999_999 }),
    maxBudgetUsd: fc.oneof(
      fc.integer({ min: 1, max: 1e6 }).map((cents) => cents / 100),
      fc.constantFrom(1e-7, 100, 123_456_789.1),
    ),
  }),
  failHooks: fc.boolean(),
  isLeftToPerson: fc.boolean(),
  isFound: fc.boolean(),
  answers: fc.array(fc.tuple(fc.constantFrom(...ELEMENTS), text(...SIGNS.filter((sign) => sign !== "[?]"), ...LINES)), {
    maxLength: 2,
  }),
  lang: fc.constantFrom("en", "ja"),
});

function choicesOrRefusal({ goal, answers, isFound, ...flags }) {
  try {
    const given = choicesOf(goal, isFound ? { ...flags, gates: [], metrics: [] } : flags);
    return answers.reduce((choices, [about, answer]) => withWords(choices, about, answer, "en"), given);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

test("a designed spec with no open gate is valid, and reads back to the same terms", ({ task }) => {
  const readsBack = fc.property(request, fc.boolean(), (asked, hasGate) => {
    const choices = choicesOrRefusal(asked);
    fc.pre(choices !== undefined);
    const designed = draftOf(choices, projectOf(PATHS, { test: hasGate && "npm test" }), asked.lang);
    const markdown = writeSpec(designed, "spec.md", asked.lang);
    const { spec, findings } = read(markdown);
    const { prose, ...terms } = spec;
    const goal = [designed.terms.goal, ...endOf(designed, asked.lang)].join("\n");
    expect(terms).toEqual({ ...designed.terms, goal });
    expect(findings.filter(({ severity }) => severity === "blocker").map(({ rule }) => rule)).toEqual(
      designed.isGateOpen ? ["gate-open"] : [],
    );
    expect(prose).not.toContain("donewhen run");
    expect(prose).toContain("## Cost Guard");
    expect(isLoopSpec(markdown)).toBe(true);
  });
  fc.assert(readsBack, { seed: 4, numRuns: task.file.projectName === "long" ? 300 : 25 });
});

test.each(["en", "ja"])("F1 to F10 are there once each, unless they are turned off (%s)", (lang) => {
  const [full, plain] = [true, false].map((failHooks) => writeSpec(draft("Fix it", { failHooks }), "spec.md", lang));
  expect(
    full
      .match(/(?<=^- F)\d+(?=: )/gm)
      .map(Number)
      .sort((a, b) => a - b),
  ).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  expect(plain).toBe(full.replace(/^- F\d+: .*\n/gm, ""));
});
