import { digestOf } from "../core/contract/digest.ts";
import { describeGate } from "../core/contract/metric.ts";
import type { GateRecord, GateRunRecord } from "./assessment.ts";
import { endingOf } from "./failure.ts";
import type { GateRun } from "./gates/suite.ts";
import { Results } from "./results.ts";

const EXCERPT_LINES = 12;

function runRecord(run: GateRun, root: string, hidden: boolean): GateRunRecord {
  const { green, exitCode, timedOut, durationMs, logDigest, measured, reports, status } = run;
  const results = new Results(hidden ? [] : reports);
  const count = (status: "passed" | "failed" | "skipped"): number => results.with(status).length;
  return {
    green,
    exitCode,
    timedOut,
    durationMs,
    logDigest,
    excerpt: hidden ? "" : endingOf(run.output, root, EXCERPT_LINES),
    ...measured,
    ...(status !== undefined && { status }),
    runners: [...new Set(results.reports.map(({ runner }) => runner))].sort(),
    tests: results.known ? { passed: count("passed"), failed: count("failed"), skipped: count("skipped") } : null,
  };
}

export function gateRecords(runs: GateRun[], onBase: GateRun[], root: string, hidden: boolean): GateRecord[] {
  return runs.map((run, index) => {
    const { gate } = run;
    const before = onBase[index];
    const command = hidden ? digestOf(gate.command) : describeGate(gate);
    return {
      command,
      hidden,
      ...runRecord(run, root, hidden),
      onBase: before ? runRecord(before, root, hidden) : null,
    };
  });
}
