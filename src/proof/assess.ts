import { type Finding, isViolation } from "../core/findings/finding.ts";
import { redactedJson } from "../system/redact.ts";
import type { Assessment, GuardRecord } from "./assessment.ts";
import { changedCodeRecord } from "./changed-code.ts";
import { criterionRecord } from "./criteria/record.ts";
import { weighedCriteria } from "./criteria/weigh.ts";
import type { Evidence } from "./evidence.ts";
import { turnedGreen } from "./experiments/own-tests.ts";
import { gateRecords } from "./gate-records.ts";
import { isGreen } from "./gates/suite.ts";
import { at, type Guard, recordOf, type Verdict } from "./guards/guard.ts";
import { hiddenGates, hiddenRuns } from "./guards/hidden-gates.ts";
import { GUARDS } from "./guards/table.ts";
import { withoutParents } from "./results.ts";

/** A thousand deleted tests are one fault. */
export const MOST_FINDINGS_OF_A_GUARD = 50;

function mostTelling(findings: Finding[]): Finding[] {
  return ["violation", "review", "note"].flatMap((grade) =>
    findings.filter(({ severity }) => severity === grade).slice(0, MOST_FINDINGS_OF_A_GUARD),
  );
}

/** Applies every guard, in order. `verdicts` keeps what they said, for when only the claims change. */
export async function assess(evidence: Evidence, verdicts: Map<Guard, Verdict>, setup: string[]): Promise<Assessment> {
  const { gateRunner, baseline, suite, words, revision, flaky, changes } = evidence;
  const { claims } = evidence.uncommitted;
  const findings: Finding[] = [];
  const guards: GuardRecord[] = [];
  const gates = gateRecords(suite.gates, baseline.suite.gates, gateRunner.root, false);
  const passed = isGreen(suite) && (changes.length > 0 || evidence.contract.mode === "gate-only");
  for (const guard of GUARDS) {
    const isDue = guard.needs === "nothing" || (passed && (guard.needs === "green" || !findings.some(isViolation)));
    const verdict = verdicts.get(guard) ?? (isDue ? await guard.check(evidence) : { notChecked: words.notReached });
    verdicts.set(guard, verdict);
    guards.push(recordOf(guard, verdict));
    if ("findings" in verdict) findings.push(...mostTelling(verdict.findings));
    if (guard === hiddenGates && isDue && baseline.hidden.length > 0) {
      gates.push(...gateRecords(await hiddenRuns(evidence), baseline.hidden, gateRunner.root, true));
    }
  }
  guards.sort((a, b) => (a.condition ?? GUARDS.length) - (b.condition ?? GUARDS.length));
  // Nothing is evidence for a commit that is refused.
  const isClean = passed && !findings.some(isViolation);
  const weighed = isClean ? await weighedCriteria(evidence) : [];
  const criteria = evidence.contract.criteria.map((text, index) => {
    const found = weighed[index];
    return criterionRecord(text, found && "evidence" in found ? found.evidence : undefined);
  });
  const green = isClean ? withoutParents(await turnedGreen(evidence)) : [];
  const changedCode = isClean ? await changedCodeRecord(evidence) : undefined;
  // Findings quote the commit's own lines, which may hold a secret.
  const found: Assessment = {
    ...revision,
    setup,
    gates,
    guards,
    criteria,
    findings,
    flaky,
    ...(claims && { claims }),
    ...(changedCode && { changedCode }),
    ...(green.length > 0 && {
      turnedGreen: green
        .slice(0, MOST_FINDINGS_OF_A_GUARD)
        .map((test) => ({ id: test.id, name: test.name, ...at(test) })),
    }),
  };
  return redactedJson(
    found,
    gateRunner.gateContext.redactor,
    (key) => !/^(?:message|detail|about|original|replacement)$/.test(key),
  );
}
