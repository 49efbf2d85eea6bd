import { runnableGates } from "../../core/contract/contract.ts";
import { describeGate, describeMetric } from "../../core/contract/metric.ts";
import { type Finding, SANDBOX_DENIED } from "../../core/findings/finding.ts";
import { firstOf, oneLine, shellWord } from "../../core/findings/text.ts";
import { explainDenial } from "../../system/sandbox/words.ts";
import type { Evidence } from "../evidence.ts";
import { excerptOf, whyRed } from "../failure.ts";
import { type GateRun, isGreen } from "../gates/suite.ts";
import { isKnownFailure, ownFailures, Results } from "../results.ts";
import { baselineMessages } from "../words/baseline.ts";
import { aboutTest, at, type Guard } from "./guard.ts";

export function redGateFinding(
  { words, contract, gateRunner }: Pick<Evidence, "words" | "contract" | "gateRunner">,
  run: GateRun,
): Finding {
  const { gate, measured, timedOut, exitCode } = run;
  const red = { rule: "gate-red", severity: "violation" } as const;
  const causes = baselineMessages[gateRunner.gateContext.repository.lang];
  if (run.strayImports) return { ...red, ...causes.strayImports(describeGate(gate), firstOf(run.strayImports)) };
  if (gate.kind === "metric" && measured) {
    return {
      ...red,
      rule: "metric-unmet",
      ...words.metricUnmet(describeMetric(gate), measured.value, measured.target),
    };
  }
  const detail = whyRed(run, contract.knownFailures, gateRunner.root, gateRunner.gateContext.feedbackLines);
  if (timedOut)
    return {
      ...red,
      rule: "gate-timeout",
      ...words.gateTimedOut(describeGate(gate), gateRunner.gateContext.timeoutMs / 1000),
      detail,
    };
  if (run.crashed) return { ...red, rule: "metric-unmet", ...causes.metricCrashed(gate.command, run.crashed), detail };
  if (gate.kind === "metric") return { ...red, rule: "metric-unmet", ...words.metricSilent(gate.command), detail };
  if (run.lacking) return { ...red, ...words.evidenceLacking(describeGate(gate), run.lacking), detail };
  if (gate.kind === "http") return { ...red, ...words.requestRed(describeGate(gate), run.status), detail };
  const failed = ownFailures(new Results(run.reports), contract.knownFailures);
  return { ...red, ...at(failed[0] ?? {}), ...words.gateRed(describeGate(gate), exitCode, failed.length), detail };
}

const MOST_FLAGS = 3;

/** Whoever asks for a check may not know that the work is not what broke the gate. */
function asOnBase(
  { isOfCheck, baseline, suite, before, contract, words }: Evidence,
  run: GateRun,
): Pick<Finding, "fix"> {
  const onBase = baseline.suite.gates[suite.gates.indexOf(run)];
  if (!isOfCheck || run.gate.kind !== "command" || run.timedOut || !onBase || onBase.green) return {};
  const results = new Results(run.reports);
  const failed = results.with("failed").filter((test) => !isKnownFailure(test, contract.knownFailures));
  const unloaded = results.loadErrors.map(({ path }) => path);
  if (!failed.every((test) => before.wasRed(test)) || !unloaded.every((path) => before.failedToLoad(path))) return {};
  const names = [...unloaded, ...failed.map(({ name }) => name)];
  // An error that belongs to no file has no name to be excused by.
  if (names.includes("")) return { fix: words.redOnBaseToo("") };
  const flags = names.slice(0, MOST_FLAGS).map((name) => `--known-failure ${shellWord(oneLine(name))}`);
  return { fix: words.redOnBaseToo([...flags, ...(names.length > MOST_FLAGS ? ["…"] : [])].join(" ")) };
}

export const green: Guard = {
  id: "green",
  condition: 3,
  needs: "nothing",
  check(evidence) {
    const { suite, words, gateRunner, contract, after } = evidence;
    if (runnableGates(contract).length === 0 && isGreen(suite)) return { notChecked: words.noGateToRun };
    const { lang } = gateRunner.gateContext.repository;
    const findings = suite.gates
      .filter((run) => !run.green)
      .map((run) => ({ ...redGateFinding(evidence, run), ...asOnBase(evidence, run) }));
    if (suite.setupFailure) {
      const { step, result } = suite.setupFailure;
      findings.push({
        rule: "setup-failed",
        severity: "violation",
        ...words.setupFailed(step.command),
        detail: excerptOf(result, gateRunner.root),
      });
    }
    // As a note it reaches the person, who can open the path, and not the agent, who cannot.
    const denied = [suite.setupFailure?.result, ...suite.gates.filter((run) => !run.green)].find(
      (run) => run?.denied,
    )?.denied;
    if (denied) findings.push({ rule: SANDBOX_DENIED, severity: "note", ...explainDenial(denied, lang) });
    for (const file of suite.unfilled)
      findings.push({ rule: "submodule", severity: "violation", file, ...words.submoduleCommitMissing });
    for (const test of after.with("failed").filter((failed) => isKnownFailure(failed, contract.knownFailures))) {
      findings.push({ rule: "known-failure", severity: "note", ...aboutTest(test), ...words.knownFailure(test.name) });
    }
    return { findings, saw: words.green(firstOf(contract.carry)) };
  },
};
