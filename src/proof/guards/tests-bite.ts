import { isTestFile, joinPath } from "../../core/contract/paths.ts";
import { firstOf } from "../../core/findings/text.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { mended } from "../evidence.ts";
import { oldCode } from "../experiments/old-code.ts";
import { kindOfChange } from "../kind-of-change.ts";
import { isTestMaterial } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

export const testsBite: Guard = {
  id: "tests-bite",
  condition: 6,
  needs: "clean",
  async check(evidence) {
    const { newTests, contract, words, after, baseIsRed, touched, gateRunner } = evidence;
    if (newTests === "no") return { notChecked: words.noNewTestsAsked };
    const names = (tests: { name: string }[]): string => firstOf(tests.map(({ name }) => name));
    const bite = await oldCode(evidence);
    if (bite) return { findings: [], saw: words.bites[bite.how](names(bite.tests)) };

    // A Plan's tests may be there already, and red. So may a task's, which an earlier task wrote.
    const { newTestFiles, reach, baseFiles } = gateRunner.gateContext.baseAnalysis;
    const listed = contract.task ? contract.scope.filter(isTestFile) : [];
    const areWritten = listed.length > 0 && listed.every((path) => baseFiles.has(joinPath(path)));
    const mayExist =
      (contract.mode !== "new-tests" || areWritten) && newTestFiles.length === 0 && !reach.awaitsTests && baseIsRed;
    if (mayExist && mended(evidence).length > 0)
      return { findings: [], saw: words.bites.fail(names(mended(evidence))) };
    if (mayExist && (!after.known || !evidence.before.known)) return { findings: [], saw: words.bites.gate("") };

    const file = touched.find((change) => isTestMaterial(change) && change.after)?.path;
    const severity = newTests === "demands" ? "violation" : "review";
    const found = { rule: "no-biting-test", severity } as const;
    const kind = evidence.isOfCheck && severity === "review" ? await kindOfChange(evidence) : undefined;
    if (kind && (kind !== "code" || !file)) return { findings: [{ ...found, ...words.untested(kind) }] };
    const mayBeChanged = ({ id, file }: TestResult): boolean =>
      file === undefined || !evidence.before.get(id) || touched.some(({ path }) => path === file);
    const isUnrun = file !== undefined && isTestFile(file) && after.known && !after.ran().some(mayBeChanged);
    const advice = isUnrun ? words.testsNotRun : words.noBite(file !== undefined);
    return { findings: [{ ...found, ...(file ? { file } : {}), ...advice }] };
  },
};
