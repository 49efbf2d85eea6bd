import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, NOTHING_SPENT } from "../../../src/engine/core/budget.ts";
import { claimsOf, overlap } from "../../../src/features/backlog/overlap.ts";
import { workThrough } from "../../../src/features/backlog/schedule.ts";
import { pullText } from "../../../src/features/run/pull-request/text.ts";

test.each([
  ["src/a.js", "./src/a.js", true],
  ["src\\A.js", "src/a.js", true],
  ["src/", "src/deep/a.js", true],
  ["src/*.js", "src/a.js", true],
  ["src/**/*.js", "src/deep/*.ts", true],
  ["app/src/a.js", "src/a.js", true],
  ["src/*.js", "src/a.css", false],
  ["src/a.js", "src/a.json", false],
  ["pages/[id].js", "pages/i.js", false],
])("%s and %s share a file: %s", (one, other, expected) => {
  expect(overlap(claimsOf([one], "app"), claimsOf([other], "app"))).toBe(expected);
});

const jobArbitrary = fc.record({
  files: fc.subarray(["a", "b", "c", "d"], { maxLength: 2 }),
  calls: fc.integer({ min: 1, max: 5 }),
});

test("a queue keeps to its jobs, its files, its order and its total, and leaves no money idle", async () => {
  const given = [
    fc.array(jobArbitrary, { maxLength: 8 }),
    fc.integer({ min: 1, max: 5 }),
    fc.integer({ min: 1, max: 30 }),
    fc.boolean(),
  ];
  const property = fc.asyncProperty(...given, async (wanted, jobs, total, isCostKnown) => {
    const slots = wanted.map((job) => ({
      ...job,
      claims: claimsOf(job.files, ""),
      state: "waiting",
      spent: 0,
      cap: 4,
      granted: 0,
    }));
    const budget = new Budget({ maxBudgetUsd: total }, { ...NOTHING_SPENT, dearestUsd: isCostKnown ? 1 : undefined });
    await workThrough(slots, { jobs, budget }, undefined, async (slot) => {
      expect(slots.filter(({ state }) => state === "running").length).toBeLessThanOrEqual(jobs);
      for (const other of slots.filter((one) => one !== slot && one.files.some((file) => slot.files.includes(file))))
        expect(other.state).toBe(slots.indexOf(other) < slots.indexOf(slot) ? "ended" : "waiting");
      while (slot.spent < Math.min(slot.granted, slot.calls)) {
        await Promise.resolve();
        slot.spent += 1;
        budget.charge({ costUsd: 1 });
      }
      return slot.spent < Math.min(slot.calls, slot.cap) ? "waiting" : "ended";
    });
    const spent = slots.reduce((sum, slot) => sum + slot.spent, 0);
    expect(spent).toBeLessThan(total + (isCostKnown ? 1 : jobs));
    if (spent < total) expect(slots.filter(({ state }) => state !== "ended")).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test.each(["Fixes #7", "closed: #7", "RESOLVES acme/shop#7", "**fix** GH-7", "close\nhttps://github.com/a/b/issues/7"])(
  "%j in a user's text closes nothing, and reads the same",
  (words) => {
    const { title, body } = pullText({ title: words, report: words, closes: "#3" }, "");
    expect(`${title}\n${body}`.match(/\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)\b.*/gi)).toEqual(["Fixes #3"]);
    expect(body.replace("\u2060", "")).toBe(`${words}\n\nFixes #3\n`);
  },
);

test("a long report is cut so that what follows it is not in a code block", () => {
  const report = `## T\n\n<details><summary>Output</summary>\n\n\`\`\`\`text\n\`\`\`\n${"a line\n".repeat(20_000)}\`\`\`\`\n</details>`;
  const { title, body } = pullText({ title: "t".repeat(400), report, closes: "#3" }, "Cut.");
  expect([title.length <= 256, body.length <= 65_536]).toEqual([true, true]);
  expect(body.slice(-60)).toContain("a line\n````\n\n</details>\n\nCut.\n\nFixes #3\n");
});
