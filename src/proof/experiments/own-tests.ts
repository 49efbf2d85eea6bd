import type { TestResult } from "../../languages/runners/runner.ts";
import { mended, once } from "../evidence.ts";
import { testsOfChange } from "../source/test-files.ts";
import { oldCode } from "./old-code.ts";

/** The tests that are red on the old code and pass now. */
export const turnedGreen = once(async (evidence): Promise<TestResult[]> => {
  const { newTests, lintIsRed, contract } = evidence;
  const given = mended(evidence);
  // Where only a hidden gate is red on the base, the agent's own tests are still all that can be probed.
  const isMeasured = given.length > 0 || lintIsRed || contract.mode === "refactor";
  const biting = newTests === "no" && isMeasured ? [] : ((await oldCode(evidence))?.tests ?? []);
  return [...new Set([...given, ...biting])];
});

/** The tests that stand for the change: those that it wrote, and those that it turned green. */
export const ownTests = once(async (evidence) => testsOfChange(evidence, await turnedGreen(evidence)));
