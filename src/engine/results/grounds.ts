import { isForReview, isViolation } from "../../core/findings/finding.ts";
import type { Assessment } from "../../proof/assessment.ts";
import type { ExamTest } from "../../proof/exam/exam.ts";
import type { Assessed, GreenTest } from "./criteria.ts";

/** What was asked for or is always tried, and could not be done for this work. */
type Caveat =
  | "no-test-names"
  | "language-not-mutated"
  | "no-mutants"
  | "not-examined"
  | "exam-void"
  | "hidden-gates-not-run"
  | "earlier-tasks-not-run";

/** What a verdict rests on, and what limits it. */
export interface Grounds {
  /** The visible gates. `tests` is how many passed, or null where no runner told. */
  gates: { command: string; green: boolean; tests: number | null }[];
  /** The first of the tests that fail on the old code and pass now. */
  shownBy: GreenTest[];
  caveats: Caveat[];
  /** Absent where no exam was sat. */
  exam?: ExamTest[];
}

const MOST_TESTS = 5;

function caveatsOf({ contract, assessment }: Assessed): Caveat[] {
  if (!assessment || assessment.findings.some(isViolation)) return [];
  const { gates, guards, turnedGreen, changedCode } = assessment;
  const wasLeft = (id: string): boolean => guards.some((guard) => guard.id === id && guard.status === "not-checked");
  // Where the tests run none of the changed code, that is a finding.
  const isUnmutated =
    turnedGreen && !changedCode?.mutants && !assessment.findings.some(({ rule }) => rule === "not-tested");
  const applies: [Caveat, unknown][] = [
    ["no-test-names", gates.length > 0 && gates.every(({ tests }) => tests === null)],
    // The guard on dropped errors looks wherever we know the language.
    [wasLeft("swallowed") ? "language-not-mutated" : "no-mutants", isUnmutated],
    ["not-examined", contract.examiner && !assessment.exam && assessment.findings.some(isForReview)],
    ["exam-void", assessment.exam && wasLeft("exam")],
    ["hidden-gates-not-run", contract.hiddenGates?.length && wasLeft("hidden-gates")],
    ["earlier-tasks-not-run", contract.task && wasLeft("earlier-gates")],
  ];
  return applies.flatMap(([caveat, holds]) => (holds ? caveat : []));
}

export function groundsOf(parts: readonly Assessed[]): Grounds {
  const assessments = parts.flatMap(({ assessment }): Assessment[] => (assessment ? [assessment] : []));
  const gates = assessments.flatMap((one) => one.gates).filter(({ hidden }) => !hidden);
  // Of a command that several tasks ran, the last run counts.
  const latest = new Map(
    gates.map(({ command, green, tests }) => [command, { command, green, tests: tests?.passed ?? null }]),
  );
  const green = assessments.filter(({ findings }) => !findings.some(isViolation));
  const exams = green.flatMap(({ exam }) => (exam && exam.unread === undefined ? exam : []));
  return {
    ...(exams.length > 0 && { exam: exams.flatMap(({ tests }) => tests) }),
    gates: [...latest.values()],
    shownBy: green.flatMap(({ turnedGreen = [] }) => turnedGreen).slice(0, MOST_TESTS),
    caveats: [...new Set(parts.flatMap(caveatsOf))],
  };
}
