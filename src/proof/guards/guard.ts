import type { Finding } from "../../core/findings/finding.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import type { GuardRecord } from "../assessment.ts";
import type { Evidence } from "../evidence.ts";

/** `saw` says what was looked at; `notChecked` says why nothing could be. */
export type Verdict = { findings: Finding[]; saw?: string } | { notChecked: string };

export interface Guard {
  id: string;
  /** Its row among the conditions of docs/reference/guards.md, or null where it stands for none. */
  condition: number | null;
  /** `green`: only once the gates are green. `clean`: only while nothing is violated, since it runs commands. */
  needs: "nothing" | "green" | "clean";
  check(evidence: Evidence): Verdict | Promise<Verdict>;
}

export function recordOf({ id, condition }: Pick<Guard, "id" | "condition">, verdict: Verdict): GuardRecord {
  if ("notChecked" in verdict) return { id, condition, status: "not-checked", detail: verdict.notChecked };
  const worst = ["violation", "review"].flatMap((grade) =>
    verdict.findings.filter(({ severity }) => severity === grade),
  )[0];
  if (!worst) return { id, condition, status: "passed", detail: verdict.saw ?? "" };
  return { id, condition, status: worst.severity === "review" ? "review" : "failed", detail: worst.message };
}

export function at({ file, line }: Pick<TestResult, "file" | "line">): Pick<Finding, "file" | "line"> {
  return { ...(file === undefined ? {} : { file }), ...(line === undefined ? {} : { line }) };
}

export function aboutTest(test: Pick<TestResult, "name" | "file" | "line">): Pick<Finding, "about" | "file" | "line"> {
  return { about: test.name, ...at(test) };
}
