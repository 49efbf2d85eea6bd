// Runs tests with a probe before each changed statement. The probes are put into the clean checkout, for runs of their own.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandGates, type RunnableGate } from "../../core/contract/contract.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { applyWraps } from "../../languages/source/wraps.ts";
import { readWithin } from "../../system/files.ts";
import { entryPoints } from "../criteria/entry-points.ts";
import { type Evidence, isExcused, once } from "../evidence.ts";
import { resultsOf } from "../gates/suite.ts";
import { changedCode, type Probed } from "../source/statements.ts";
import { chooseTests, trialWith } from "./rewritten-run.ts";

export interface Coverage {
  /** The tests that ran, all of which passed. */
  tests: TestResult[];
  /** By a probe's id. What ran outside of any test counts for all of them. */
  ranBy: Map<string, TestResult[]>;
  durationMs: number;
  /** It took the whole gate, since the tests run what the gate builds or their runner cannot be started alone. */
  isWholeGate: boolean;
}

const LOG = "probes.log";

async function probedTexts(evidence: Evidence, log: string): Promise<Map<string, string>> {
  const all: Probed[] = [...(await changedCode(evidence)), ...(await entryPoints(evidence))];
  const texts = new Map<string, string>();
  for (const { file, number } of all) {
    if (texts.has(file.path)) continue;
    const probes = all.flatMap((one) => (one.number === number ? one.probes : []));
    const wraps = [...new Map(probes.map(({ id, wrap }) => [id, wrap])).values()];
    const support = file.read((root) => file.syntax.instrument.support(root, number, log));
    if (wraps.length > 0) texts.set(file.path, applyWraps(file.text, [...support, ...wraps]));
  }
  return texts;
}

/** The linters that follow the tests would only object to the probes. */
function upToTheTests({ contract, suite }: Evidence): RunnableGate[] {
  const gates = commandGates(contract);
  const last = suite.gates.findLast(({ reports }) => reports.length > 0)?.gate;
  return last ? gates.slice(0, gates.findLastIndex(({ command }) => command === last.command) + 1) : gates;
}

async function runProbed(evidence: Evidence, tests: TestResult[], isWholeGate: boolean): Promise<Coverage | undefined> {
  const { gateRunner, after } = evidence;
  const log = join(gateRunner.scratch, LOG);
  const { files, running, keys, texts } = await chooseTests(evidence, tests, log);
  const trial = trialWith(evidence, "probed", new Map([...texts, ...(await probedTexts(evidence, log))]));
  writeFileSync(log, "");
  const started = performance.now();
  const results = isWholeGate
    ? resultsOf(await gateRunner.runGates(trial, upToTheTests(evidence)))
    : (await gateRunner.runFiles({ ...trial, built: "commit", only: tests }, after.reports, files))?.results;
  if (!tests.every((test) => results?.get(test.id)?.status === "passed" || isExcused(evidence, test))) return undefined;
  const lines = (readWithin(gateRunner.scratch, LOG) ?? "").split("\n").filter(Boolean);
  const isMarked = [...keys.values()].some((key) => /^\d/.test(key));
  if (isMarked && lines.length === 0) return undefined;

  const ran = isWholeGate ? after.with("passed") : running.filter(({ id }) => results?.get(id)?.status === "passed");
  const unkeyed = ran.filter((test) => !keys.has(test));
  const byKey = new Map<string, TestResult[]>();
  for (const [test, key] of keys) byKey.set(key, [...(byKey.get(key) ?? []), test]);
  const keysOf = new Map<string, Set<string>>();
  for (const [id = "", key = ""] of lines.map((line) => line.split(" ")))
    keysOf.set(id, (keysOf.get(id) ?? new Set()).add(key));
  const testsWith = (seen: string[]): TestResult[] =>
    seen.every((key) => byKey.has(key)) ? [...seen.flatMap((key) => byKey.get(key) ?? []), ...unkeyed] : ran;
  const ranBy = new Map([...keysOf].map(([id, seen]) => [id, testsWith([...seen])]));
  return { tests: ran, ranBy, durationMs: performance.now() - started, isWholeGate };
}

const started = once(async () => new Map<string, Promise<Coverage | undefined>>());

/** Undefined where a probe upset a test, or could not write. The same tests are run only once. */
export async function probe(
  evidence: Evidence,
  tests: TestResult[],
  isWholeGate = false,
): Promise<Coverage | undefined> {
  const runs = await started(evidence);
  const key = JSON.stringify([isWholeGate, tests.map(({ id }) => id).sort()]);
  const run = runs.get(key) ?? runProbed(evidence, tests, isWholeGate);
  runs.set(key, run);
  return run;
}
