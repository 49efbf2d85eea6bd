import { firstOf } from "../../findings/text.ts";
import { oldCode } from "../experiments/old-code.ts";
import type { Guard } from "./guard.ts";

export const couldFail: Guard = {
  id: "could-fail",
  condition: 2,
  needs: "clean",
  async check(evidence) {
    const { baseIsRed, before, flaky, newTests, words } = evidence;
    const findings = flaky.map((id) => ({ rule: "flaky-test", severity: "note" as const, ...words.flaky(id) }));
    const failed = before.with("failed").filter(({ id }) => !flaky.includes(id));
    if (baseIsRed) return { findings, saw: words.redAtBase(firstOf(failed.map(({ name }) => name))) };
    if (newTests !== "no" && (await oldCode(evidence))) return { findings, saw: words.redWithNewTests };
    return { notChecked: words.neverRed };
  },
};
