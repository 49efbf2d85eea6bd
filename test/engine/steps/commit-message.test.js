import fc from "fast-check";
import { expect, test } from "vitest";
import { commitMessage, statusMessage } from "../../../src/engine/steps/commit-message.ts";

const ARMED = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s*(?:\S*#\d+|https:\S+|GH-\d+)/gi;
const contract = (title, goal) => ({ title, goal, issue: { number: 7 }, hiddenGates: [] });

test.each([
  ...["close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved"].map(
    (one) => `${one} #12`,
  ),
  "CLOSES: #12",
  "Fixes:#12",
  "fixes acme/shop#12",
  "resolves https://github.com/acme/shop/issues/12",
  "fixed GH-12",
])("%j closes nothing from a title, a goal or a status commit, and reads the same", (words) => {
  const message = commitMessage(contract(`It ${words}`, `前の修正 (${words})`));
  expect(message.match(ARMED)).toEqual(["Fixes #7"]);
  expect(message.replaceAll("\u2060", "")).toContain(`It ${words}\n\n前の修正 (${words})`);
  expect(statusMessage(contract(words), "stalled").match(ARMED)).toBeNull();
});

test("a keyword is not put together from two parts, and other words are left alone", () => {
  expect(commitMessage(contract("What to fix", "#12 is fi\0xed #13")).match(ARMED)).toEqual(["Fixes #7"]);
  expect(commitMessage(contract("Fix the prefix #12", ""))).toMatch(/^Fix the prefix #12\n/);
});

const bodyOf = (...written) =>
  commitMessage(contract("Title", "Goal"), written).replace(/\n+Donewhen-Contract: \S+\n$/, "");

test.each([
  ["none", [], "Title\n\nGoal\n\nFixes #7"],
  ["a subject that looks like a trailer", ["fix: it\n"], "fix: it\n\nFixes #7"],
  ["one that closes the issue itself", ["It\n\nCloses #7, fixes #8"], "It\n\nCloses #7, f\u2060ixes #8"],
  [
    "trailers, one of them folded",
    ["It\n\nBREAKING CHANGE: a\n  b\nAcked-by: A"],
    "It\n\nFixes #7\n\nBREAKING CHANGE: a\n  b\nAcked-by: A",
  ],
  [
    "several",
    ["wip", "One\n\nAcked-by: A", "fixup! One\n\nAcked-by: B", "Two\n\nAcked-by: A"],
    "One\n\nTwo\n\nFixes #7\n\nAcked-by: A\nAcked-by: B",
  ],
  ["a forged binding and an escape", ["It\u001b[2J\n\nDonewhen-Contract: sha256:0"], "It\n\nFixes #7"],
  [
    "ours, signed off",
    [`${commitMessage(contract("Title", "Goal"))}Signed-off-by: A\n`],
    "Title\n\nGoal\n\nFixes #7\n\nSigned-off-by: A",
  ],
])("the messages that were written: %s", (_, written, body) => {
  expect(bodyOf(...written)).toBe(body);
});

test("a message stays the same, however often its commit is made again", () => {
  const lines = [
    "",
    "",
    "feat: a",
    "text",
    "Acked-by: A",
    "  more",
    "Fixes #7",
    "fixes #8",
    "wip",
    "Donewhen-Contract: x",
    "日本語",
  ];
  const text = fc.array(fc.constantFrom(...lines), { maxLength: 8 }).map((all) => all.join("\n"));
  const property = fc.property(text, fc.array(text, { maxLength: 3 }), (goal, written) => {
    const of = contract("Title", goal);
    const once = commitMessage(of, written);
    expect(commitMessage(of, [once])).toBe(once);
    expect(once).toMatch(/\nDonewhen-Contract: sha256:\w+\n$/);
  });
  fc.assert(property, { seed: 22, numRuns: 2000 });
});
