import { expect, test, vi } from "vitest";
import { idsNotAmong } from "../../src/core/questions/ahead.ts";
import { parseArguments } from "../../src/fronts/cli/program.ts";
import { shownBy } from "../support/commands.js";

vi.stubGlobal("DONEWHEN_VERSION", "0");

test("help after a command that has others below it is no operand", async () => {
  expect((await parseArguments(["intake", "help"], "en")).text).toContain("Usage: donewhen intake");
  expect((await parseArguments(["intake", "help", "issue"], "en")).text).toContain("Usage: donewhen intake issue");
  expect((await parseArguments(["intake", "output/help"], "en")).options.name).toBe("output/help");
});

test("a fraction is refused with no other number proposed", async () => {
  const { problem } = await parseArguments(["grade", "list", "--min-score", "82.5"], "en").catch((error) => error);
  expect(problem).toEqual({ message: expect.stringContaining('"82.5"'), fix: expect.stringMatching(/^\D+$/) });
});

test.each(["en", "ja"])("arm with nothing to do shows its own usage (%s)", async (lang) => {
  await expect(shownBy("arm", {}, { lang })).rejects.toMatchObject({
    problem: { fix: expect.stringMatching(/^donewhen arm /) },
  });
});

test("an answer counts as used under any spelling that reaches its question", () => {
  expect(idsNotAmong({ answer: ["pb-in-freq=1", "ＳＨＡＲＥ=x", "other=y"] }, ["PB-IN-FREQ", "share"])).toEqual([
    "other",
  ]);
});
