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
