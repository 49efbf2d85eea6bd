// A plan of several tasks needs no Plan of ours, so it is judged by its criteria and by what would stop its run.
import { isInside } from "../../core/contract/paths.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import { hasOwnGate, type Plan, runBlockers, type Unit } from "../plans/index.ts";
import { readCriterion } from "./issue/criterion.ts";
import { openUnitsOf, type Planned } from "./source/planned.ts";
import { type IssueReport, isAboutCriteria } from "./verdict.ts";
import { qualifyMessages } from "./words/verdict.ts";

function vagueIn({ criteria, task }: Unit, lang: Locale): Finding[] {
  return criteria.flatMap(({ text, file, line }): Finding[] => {
    const { fault } = task.userGate ? { fault: undefined } : readCriterion({ text }, lang);
    return fault
      ? [{ rule: "ac-unverifiable", severity: "blocker", file, line, message: fault.message, fix: fault.fix }]
      : [];
  });
}

export function qualifyPlan(plan: Plan, hasGate: boolean, lang: Locale): IssueReport & { runnable: boolean } {
  const units = openUnitsOf(plan);
  const stoppers = [...(plan.faults ?? []), ...units.flatMap(({ task }) => runBlockers(task, true, lang))];
  if (units.length + stoppers.length === 0) stoppers.push(doneFinding(plan.main.name, lang));
  const blockers = [...stoppers, ...units.flatMap((unit) => vagueIn(unit, lang))];
  const lacksGate = !hasGate && units.some(({ task }) => !hasOwnGate(task));
  const isOutside = units.some(({ task }) => !task.files.every(isInside));
  const build = plan.kind === "queue" ? "build-queue" : "build";
  return {
    verdict: blockers.length > 0 ? "needs-fix" : "build-ready",
    nextSteps: blockers.length > 0 ? ["fix-blockers"] : lacksGate ? ["name-gate", build] : [build],
    ...{ blockers, advice: [], questions: [], size: null },
    runnable: stoppers.length === 0 && !lacksGate && !isOutside,
  };
}

export function doneFinding(file: string, lang: Locale): Finding {
  return { rule: "issue-closed", severity: "blocker", file, ...qualifyMessages[lang].allDone };
}

/** One task of a plan has no text of its own to hold a Plan, or for a line to point into. */
export function asTask<Judged extends Pick<IssueReport, "verdict" | "blockers">>(
  judged: Judged,
  planned: Planned | undefined,
): Judged {
  if (planned?.unit?.request === undefined) return judged;
  const { place } = planned.unit.task;
  const blockers = judged.blockers
    .filter(isAboutCriteria)
    .map((one) => (one.rule === "ac-missing" ? { ...one, ...place } : one));
  const steps = "nextSteps" in judged && {
    nextSteps: [blockers.length > 0 ? "fix-blockers" : "build"],
    advice: [],
    questions: [],
  };
  return { ...judged, ...steps, verdict: blockers.length > 0 ? "needs-fix" : "build-ready", blockers };
}
