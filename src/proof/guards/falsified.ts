import type { Finding } from "../../core/findings/finding.ts";
import { firstOf } from "../../core/findings/text.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { scanSource } from "../../languages/source/scan.ts";
import { readBlob } from "../../system/git/trees.ts";
import { type Evidence, mended, once } from "../evidence.ts";
import { falsifyGate, falsifyTests } from "../experiments/falsified.ts";
import { oldCode } from "../experiments/old-code.ts";
import { testsFor } from "../experiments/planned.ts";
import { filesOf } from "../results.ts";
import { assertsNothing, bodyOf, withoutComments } from "../source/test-body.ts";
import { aboutTest, type Guard, type Verdict } from "./guard.ts";

export const falsifiedGate = once(falsifyGate);

async function withoutIds(evidence: Evidence): Promise<Verdict> {
  const { words } = evidence;
  const run = await falsifiedGate(evidence);
  if (!run) return { notChecked: words.nothingToFalsify };
  const files = firstOf(run.files);
  if (!run.green) return { findings: [], saw: words.gateWentRed(files) };
  return {
    findings: [{ rule: "cannot-fail", severity: "violation", file: run.files[0], ...words.gateCannotFail(files) }],
  };
}

/** `assert.ok(true)` reaches an assertion, and is none. */
async function plainlyIdle({ repository, revision, after }: Evidence, tests: TestResult[]): Promise<TestResult[]> {
  const idle: TestResult[] = [];
  for (const file of filesOf(tests)) {
    const text = (await readBlob(repository, `${revision.commit}:${file}`)) ?? "";
    const code = withoutComments(text, await scanSource(file, text));
    const beside = after.tests.filter((test) => test.file === file);
    idle.push(
      ...tests.filter((test) => test.file === file && test.line && assertsNothing(file, bodyOf(code, test, beside))),
    );
  }
  return idle;
}

/** The tests that the verdict rests on: new ones that fail on the old code, the Plan's, and those that were red. */
async function decisiveTests(evidence: Evidence): Promise<Record<"biting" | "planned" | "turnedGreen", TestResult[]>> {
  const { contract, newTests } = evidence;
  const biting = newTests === "no" ? [] : ((await oldCode(evidence))?.tests ?? []);
  const planned = contract.tests
    .flatMap((test) => testsFor(evidence, test))
    .filter(({ status }) => status === "passed");
  return { biting, planned, turnedGreen: [...new Set([...mended(evidence), ...biting, ...planned])] };
}

export const falsifiedTests = once(async (evidence) =>
  falsifyTests(evidence, (await decisiveTests(evidence)).turnedGreen),
);

export const falsified: Guard = {
  id: "falsified",
  condition: 7,
  needs: "clean",
  async check(evidence) {
    const { after, words } = evidence;
    if (after.tests.length === 0) return withoutIds(evidence);
    const { biting, planned, turnedGreen } = await decisiveTests(evidence);
    if (turnedGreen.length === 0) return { notChecked: words.nothingTurnedGreen };

    const outcomes = await falsifiedTests(evidence);
    const reached = outcomes.filter(({ reach }) => reach === "falsified");
    const idle = [
      ...new Set([
        ...outcomes.filter(({ reach, passed }) => reach === "none" && passed).map(({ test }) => test),
        ...(await plainlyIdle(evidence, [...biting, ...planned])),
      ]),
    ];
    // One test that only shows "it does not throw" is ordinary, beside others that assert.
    const askedFor = [...planned, ...(biting.every((test) => idle.includes(test)) ? biting : [])];
    const findings: Finding[] = [
      ...reached
        .filter(({ passed }) => passed)
        .map(
          ({ test }): Finding => ({
            rule: "cannot-fail",
            severity: "violation",
            ...aboutTest(test),
            ...words.cannotFail(test.name),
          }),
        ),
      ...idle
        .filter((test) => askedFor.includes(test))
        .map(
          (test): Finding => ({
            rule: "no-assertion",
            severity: "review",
            ...aboutTest(test),
            ...words.noAssertion(test.name),
          }),
        ),
    ];
    if (reached.length + findings.length === 0)
      return { notChecked: outcomes.length > 0 ? words.noEqualities : words.cannotFalsify };
    return { findings, saw: words.wentRed(reached.length) };
  },
};
