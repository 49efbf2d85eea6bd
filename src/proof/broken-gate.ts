import { commandsOf, isCommand } from "../core/contract/command.ts";
import { type Contract, runnableGates } from "../core/contract/contract.ts";
import { describeMetric } from "../core/contract/metric.ts";
import { isUnder } from "../core/contract/paths.ts";
import type { Finding } from "../core/findings/finding.ts";
import { firstOf } from "../core/findings/text.ts";
import type { Advice, Locale } from "../core/locale.ts";
import { matches } from "../languages/table.ts";
import { leadsInto, realPath } from "../system/checkout-paths.ts";
import { pathFrom } from "../system/files.ts";
import { withDenial } from "../system/sandbox/words.ts";
import type { Baseline } from "./baseline.ts";
import { excerptOf } from "./failure.ts";
import type { GateRunner } from "./gates/gate-runner.ts";
import type { GateRun } from "./gates/suite.ts";
import { baselineMessages } from "./words/baseline.ts";

const NO_SUCH_TESTS = /^ERROR: file or directory not found|^Could not find '|Start directory is not importable/m;
const NO_SUCH_SCRIPT = /Cannot find module|can't open file|No such file/;

const broken = (advice: Advice, detail?: string): Finding => ({
  rule: "broken-gate",
  severity: "blocker",
  ...advice,
  ...(detail ? { detail } : {}),
});

/** Found without running anything. */
export function proseGates(contract: Contract, lang: Locale): Finding[] {
  const words = baselineMessages[lang];
  return [
    ...runnableGates(contract).flatMap(({ command }) => (isCommand(command) ? [] : [broken(words.prose(command))])),
    ...contract.hiddenGates.flatMap((command, at) => (isCommand(command) ? [] : [broken(words.hiddenBroken(at + 1))])),
  ];
}

function cannotRun({ gateContext }: GateRunner, run: GateRun, isHidden: boolean): boolean {
  const { reach, hiddenReach, baseFiles, newTestFiles } = gateContext.baseAnalysis;
  if (run.green || run.timedOut || run.reports.some(({ tests }) => tests.length > 0)) return false;
  const isMentioned = (path: string): boolean => run.output.includes(path.slice(path.lastIndexOf("/") + 1));
  const scripts = [...(isHidden ? hiddenReach : reach).scripts].filter(
    ([path]) => !baseFiles.has(path) && isMentioned(path),
  );
  // A test or a program that the work is to create is missing for a good reason.
  if (newTestFiles.some(isMentioned) || scripts.some(([, trust]) => trust === "doubtful")) return false;
  if (scripts.length > 0 && NO_SUCH_SCRIPT.test(run.output) && run.reports.length === 0) return true;
  const { mode, tests } = gateContext.contract;
  if (NO_SUCH_TESTS.test(run.output) && mode === "fix" && tests.length === 0) return true;
  const absent = /(?:Cannot find module|can't open file) '(\/[^']+)'/.exec(run.output)?.[1];
  if (absent && run.gate.command.includes(absent)) return true;
  const missing = /: ([\w.-]*\/[^\s:]+): (?:not found|No such file)|cannot open (\S+): /.exec(run.output);
  const lacksOnlyTheWork =
    missing && scripts.length === 0 && /^(?!\/|.*node_modules|.*venv)/.test(missing[1] ?? missing[2] ?? "");
  if (lacksOnlyTheWork) return false;
  return run.exitCode === 126 || run.exitCode === 127 || matches("cannotRun", run.output);
}

function entersUserCheckout(
  { gateContext: { repository, contract, baseAnalysis } }: GateRunner,
  command: string,
): boolean {
  // A gate that stands alone judges no commit.
  if (contract.mode === "gate-only") return false;
  return commandsOf(command).some(({ words: [program, folder = ""] }) => {
    if (program !== "cd" || !leadsInto(folder, repository.root)) return false;
    const inside = pathFrom(repository.root, realPath(folder));
    return baseAnalysis.files.paths.some((path) => isUnder(path, inside));
  });
}

/** Why the gates cannot measure anything, if they cannot. */
export function brokenGates(gateRunner: GateRunner, { suite, hidden, troubles = [] }: Baseline): Finding[] {
  const { lang } = gateRunner.gateContext.repository;
  const words = baselineMessages[lang];
  const excerpt = (run: { output: string }): string => excerptOf(run, gateRunner.root, 15);
  if (suite.setupFailure) {
    const { step, result } = suite.setupFailure;
    return [broken(withDenial(words.setupFailed(step.command), result.denied, lang), excerpt(result))];
  }
  const visible = suite.gates.flatMap((run, at): Finding[] => {
    const { gate, measured } = run;
    if (gate.kind === "http") return [];
    const trouble = troubles[at];
    const because = (advice: Advice): Finding[] => [broken(advice, excerpt(run))];
    if (entersUserCheckout(gateRunner, gate.command)) return [broken(words.entersUserCheckout(gate.command))];
    if (run.strayImports) return [broken(words.strayImports(gate.command, firstOf(run.strayImports)))];
    if (trouble?.kind === "denied") return because(withDenial(words.cannotRun(gate.command), trouble, lang));
    if (trouble?.kind === "dependency")
      return because(words.dependencyMissing(trouble.name, trouble.manifest, trouble.install));
    if (cannotRun(gateRunner, run, false)) return because(words.cannotRun(gate.command));
    if (trouble?.kind === "program") return because(words.programMissing(gate.command, trouble.name));
    if (trouble) return because(words.noTestRan(gate.command));
    if (run.crashed) return because(words.metricCrashed(gate.command, run.crashed));
    if (gate.kind === "command") return [];
    if (!measured) return [broken(words.noNumber(gate.command), excerpt(run))];
    return measured.target < 0 ? [broken(words.targetBelowZero(describeMetric(gate), measured.value))] : [];
  });
  return [
    ...suite.unfilled.map((path) => broken(words.submoduleMissing(path))),
    ...visible,
    ...hidden.flatMap((run, at) => {
      // A hidden gate tests the work, so it is red on the base even where the others ought to be green.
      const trouble = troubles[suite.gates.length + at];
      if (trouble?.kind === "denied") return [broken(withDenial(words.hiddenBroken(at + 1), trouble, lang))];
      const lacksSomething = /^(?:dependency|program)$/.test(trouble?.kind ?? "");
      return lacksSomething || run.strayImports || cannotRun(gateRunner, run, true)
        ? [broken(words.hiddenBroken(at + 1))]
        : [];
    }),
  ];
}
