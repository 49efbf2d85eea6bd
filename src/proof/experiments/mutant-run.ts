import type { TestResult } from "../../languages/runners/runner.ts";
import { type Evidence, isExcused } from "../evidence.ts";
import { type Mutant, mutatedTexts } from "../source/mutant.ts";
import type { Coverage } from "./probed-run.ts";
import { chooseTests, trialWith } from "./rewritten-run.ts";

const SHORTEST_LIMIT_MS = 5000;

export interface MutantRun {
  failed: TestResult[];
  /** With those that a hang or a crash kept from passing. */
  unpassed: TestResult[];
}

/** Runs tests with the mutants in. Undefined if those do not compile or load. */
export async function runMutants(
  evidence: Evidence,
  mutants: readonly Mutant[],
  tests: readonly TestResult[],
  { durationMs }: Coverage,
  stopsAtRed = true,
): Promise<MutantRun | undefined> {
  const { files, running, texts } = await chooseTests(evidence, tests);
  const trial = trialWith(evidence, "mutant", new Map([...texts, ...mutatedTexts(mutants)]));
  const timeoutMs = SHORTEST_LIMIT_MS + 3 * durationMs;
  const { gateRunner, after } = evidence;
  const run = await gateRunner.runFiles(
    { ...trial, built: "commit", timeoutMs, stopsAtRed, only: tests },
    after.reports,
    files,
  );
  if (!run) return undefined;
  if (run.timedOut) return { failed: [], unpassed: [...tests] };
  const statusOf = ({ id }: TestResult): string | undefined => run.results.get(id)?.status;
  if (tests.every((test) => !statusOf(test))) return undefined;
  const unpassed = running
    .filter((test) => statusOf(test) ?? tests.includes(test))
    .filter((test) => statusOf(test) !== "passed" && !isExcused(evidence, test));
  return { failed: unpassed.filter((test) => statusOf(test) === "failed"), unpassed };
}
