// Runs the gates on the base before a contract is frozen, so that the optional ones that fail there can be left out.
import { type Contract, commandGates } from "../../core/contract/contract.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { codeSpan } from "../../core/findings/text.ts";
import { matches } from "../../languages/table.ts";
import { type Baseline, measureBaseline, storedForm } from "../../proof/baseline.ts";
import type { GateRunner } from "../../proof/gates/gate-runner.ts";
import type { Repository } from "../../system/git/repository.ts";
import type { Denial } from "../../system/sandbox/denial.ts";
import { withDenial } from "../../system/sandbox/words.ts";
import type { Context } from "../context.ts";
import type { Limits } from "../core/events.ts";
import { openGateContext } from "../session.ts";
import { newRunId } from "../store/places.ts";
import { engineMessages } from "../words.ts";
import type { KeptCheckout } from "./kept-checkout.ts";
import { gatesKey } from "./keys.ts";

const CANNOT_START = [126, 127];

interface Measured {
  /** Of the gates that stay. */
  baseline: Baseline;
  leftOut: { command: string; why: "red" | "cannot-run" | "timed-out"; denied?: Denial }[];
}

export interface TriedBase {
  /** The optional commands that have to be left out. Each has a note. */
  failed: string[];
  notes: Finding[];
  baseline: Baseline;
  /** Lets later checks on this base go without running it. */
  remember(): void;
}

export function withoutGates(contract: Contract, commands: readonly string[]): Contract {
  return {
    ...contract,
    gates: contract.gates.filter((gate) => gate.kind !== "command" || !commands.includes(gate.command)),
  };
}

const commandsOf = (leftOut: Measured["leftOut"]): string[] => leftOut.map(({ command }) => command);

async function measure(
  runner: GateRunner,
  optional: readonly string[],
  open: (contract: Contract) => Promise<GateRunner>,
): Promise<Measured> {
  const baseline = await measureBaseline(runner);
  const { suite, troubles = [] } = baseline;
  const isOptional = suite.gates.map(({ gate }) => optional.includes(gate.command));
  const isOut = suite.gates.map(({ green }, at) => !green && isOptional[at]);
  const leftOut = suite.gates.flatMap(({ gate, timedOut, exitCode, output }, at): Measured["leftOut"] => {
    if (!isOut[at]) return [];
    const trouble = troubles[at];
    if (trouble?.kind === "denied") return [{ command: gate.command, why: "cannot-run", denied: trouble }];
    const cannotRun = trouble || CANNOT_START.includes(exitCode ?? 0) || matches("cannotRun", output);
    return [{ command: gate.command, why: timedOut ? "timed-out" : cannotRun ? "cannot-run" : "red" }];
  });
  // The tests ran after a build that failed, and may have used what it left.
  if (leftOut.length > 0 && isOut.indexOf(true) < isOptional.lastIndexOf(false)) {
    const rest = await measure(
      await open(withoutGates(runner.gateContext.contract, commandsOf(leftOut))),
      optional,
      open,
    );
    return { ...rest, leftOut: [...leftOut, ...rest.leftOut] };
  }
  const stays = (_: unknown, at: number): boolean => !isOut[at];
  const gates = suite.gates.filter(stays);
  return { baseline: { ...baseline, suite: { ...suite, gates }, troubles: troubles.filter(stays) }, leftOut };
}

/** What made a step fail may have been mended outside the repository, and leaving it out then would hide a fault. */
async function stillFail({ leftOut }: Measured, runner: GateRunner): Promise<boolean> {
  const { contract } = runner.gateContext;
  const failed = commandsOf(leftOut.filter(({ why }) => why !== "timed-out"));
  if (failed.length === 0) return true;
  const trial = { commit: contract.base, code: contract.base, activity: "gate", built: "base" } as const;
  const again = commandGates(contract).filter(({ command }) => failed.includes(command));
  return (await runner.runGates(trial, again)).gates.every(({ green }) => !green);
}

/** `optional` are the commands of the gates that may be left out. */
export async function tryBase(
  { contract, optional, limits }: { contract: Contract; optional: readonly string[]; limits: Limits },
  kept: KeptCheckout,
  repository: Repository,
  context: Context,
): Promise<TriedBase> {
  const run = { runId: newRunId(), logs: kept.logs, limits };
  const open = async (one: Contract): Promise<GateRunner> =>
    kept.open(await openGateContext(repository, one, run, context));
  const runner = await open(contract);
  const key = gatesKey(runner.gateContext, optional);
  let text = kept.resultFor(key);
  if (text === undefined || !(await stillFail(JSON.parse(text), runner))) {
    kept.forgetResult();
    text = storedForm(await measure(runner, optional, open));
  }
  const measured: Measured = JSON.parse(text);
  const words = engineMessages[repository.lang];
  return {
    failed: commandsOf(measured.leftOut),
    notes: measured.leftOut.map(({ command, why, denied }) => {
      const said = withDenial({ message: words.leftOut[why](codeSpan(command)) }, denied, repository.lang);
      return { rule: "gate-left-out", severity: "note", ...said };
    }),
    baseline: measured.baseline,
    remember: () => kept.keepResult(key, text),
  };
}
