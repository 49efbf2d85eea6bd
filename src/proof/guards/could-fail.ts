import { firstOf } from "../../core/findings/text.ts";
import { oldCode } from "../experiments/old-code.ts";
import type { Guard } from "./guard.ts";

export const couldFail: Guard = {
  id: "could-fail",
  condition: 2,
  needs: "clean",
  async check(evidence) {
    const { baseIsRed, baseline, suite, before, flaky, newTests, words } = evidence;
    const findings = flaky.map((id) => ({
      rule: "flaky-test",
      severity: "note" as const,
      about: id,
      ...words.flaky(id),
    }));
    const failed = before.with("failed").filter(({ id }) => !flaky.includes(id));
    // Running out of time shows a fault only if the commit is done in much less.
    const red = baseline.suite.gates.flatMap((run, index) => (run.green ? [] : [{ run, now: suite.gates[index] }]));
    const isOnlySlow =
      red.length > 0 && red.every(({ run, now }) => run.timedOut && (now?.durationMs ?? 0) > run.durationMs / 2);
    if (isOnlySlow)
      return { findings: [...findings, { rule: "base-timed-out", severity: "review", ...words.onlyTimedOut }] };
    if (baseIsRed) return { findings, saw: words.redAtBase(firstOf(failed.map(({ name }) => name))) };
    if (newTests !== "no" && (await oldCode(evidence))) return { findings, saw: words.redWithNewTests };
    return { notChecked: words.neverRed };
  },
};
