import type { Finding } from "../../core/findings/finding.ts";
import { oldCode } from "../experiments/old-code.ts";
import { testsFor } from "../experiments/planned.ts";
import { at, type Guard } from "./guard.ts";

export const plannedTests: Guard = {
  id: "planned-tests",
  condition: 5,
  needs: "clean",
  async check(evidence) {
    const { contract, after, words } = evidence;
    if (contract.tests.length === 0) return { notChecked: words.noPlannedTests };
    if (!after.known) return { notChecked: words.noIds };
    const findings: Finding[] = [];
    for (const planned of contract.tests) {
      const tests = testsFor(evidence, planned);
      const label = `${planned.id} ${planned.statement}`;
      const unpassed =
        tests.find(({ status }) => status === "failed") ??
        (tests.some(({ status }) => status === "passed") ? undefined : tests[0]);
      if (unpassed)
        findings.push({
          rule: "planned-test",
          severity: "violation",
          ...at(unpassed),
          ...words.plannedNotPassed(label),
        });
      if (tests.length > 0) continue;
      // Other new tests that bite may be this one under another name.
      const severity = (await oldCode(evidence)) ? "review" : "violation";
      findings.push({ rule: "planned-test", severity, ...words.plannedMissing(label) });
    }
    return { findings, saw: words.plannedPassed(contract.tests.map(({ id }) => id).join(", ")) };
  },
};
