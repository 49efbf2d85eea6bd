import { expect, test } from "vitest";
import { endOfMessage, withAgentReasons } from "../../../src/engine/results/agent-reasons.ts";

const open = (id) => ({ rule: "criterion-open", severity: "review", message: `${id} has no evidence.` });
const inFile = (rule, file, line) => ({ rule, severity: "review", message: "Look.", file, line });
const unexecuted = inFile("not-executed", "src/a.js", 3);

test.each([
  [
    "a list item for each criterion",
    "Done.\n\n- AC-1: needs a browser.\n  None is here.\n- AC-2: needs a printer.\n\nBye.",
    [open("AC-1"), open("AC-2")],
    ["AC-1: needs a browser. None is here.", "AC-2: needs a printer."],
  ],
  [
    "one paragraph that moves on",
    "All is well. AC-2 is manual. I tried twice. AC-3 works. In src/a.js the branch is for Windows.",
    [open("AC-2"), unexecuted],
    ["AC-2 is manual. I tried twice.", "In src/a.js the branch is for Windows."],
  ],
  ["a heading", "## AC-2\n\nIt needs a printer.\n\n## Tests\nGreen.", [open("AC-2")], ["AC-2 It needs a printer."]],
  ["bold type", "- **AC-1**: `a ** b ** c` is manual.", [open("AC-1")], ["AC-1: `a ** b ** c` is manual."]],
  ["the last word on it", "I began AC-1.\n\nAC-1 is manual.", [open("AC-1")], ["AC-1 is manual."]],
  [
    "Japanese",
    "完了しました。AC-2は実機が必要です。a.jsの分岐はWindows用です。",
    [open("AC-2"), unexecuted],
    ["AC-2は実機が必要です。", "a.jsの分岐はWindows用です。"],
  ],
  [
    "the rule before the file",
    "On not-executed: it is dead.\n\nI edited a.js.",
    [unexecuted],
    ["On not-executed: it is dead."],
  ],
  [
    "a line of a file",
    "src/a.js:3 is for Windows.\n\nsrc/a.js:30 is old.",
    [unexecuted],
    ["src/a.js:3 is for Windows."],
  ],
  ["a name with signs in it", "[id] (1).js is new.", [inFile("stub", "app/[id] (1).js")], ["[id] (1).js is new."]],
  [
    "longer names",
    "AC-12 is done, in data.js, lib/a.js and a.json.",
    [open("AC-1"), unexecuted],
    [undefined, undefined],
  ],
  ["an absolute path", "/w/src/a.js is for Windows.", [unexecuted], ["/w/src/a.js is for Windows."]],
  ["a rule that is a plain word", "You be the judge.", [inFile("judge")], [undefined]],
  ["a violation", "src/a.js is fine.", [{ ...unexecuted, severity: "violation" }], [undefined]],
])("the agent's reason: %s", (_, message, findings, expected) => {
  expect(withAgentReasons(findings, message).map(({ agentSaid }) => agentSaid)).toEqual(expected);
});

test("the end of a long message is cut between characters", () => {
  expect(endOfMessage(`${"😀".repeat(400)}.`)).toBe(`…${"😀".repeat(299)}.`);
});
