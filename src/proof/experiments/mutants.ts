import { digestOf } from "../../core/contract/digest.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { type Evidence, isExcused, once } from "../evidence.ts";
import { type Mutant, mutantsOf, mutatedText } from "../source/mutations.ts";
import { changedCode } from "../source/statements.ts";
import { ownTests } from "../source/test-files.ts";
import { type Coverage, ownCoverage, runs, wholeCoverage } from "./coverage.ts";
import { chooseTests, trialWith } from "./rewritten-run.ts";

/** However large the change. */
const MOST_MUTANTS = 10;
/** Where this many die and none survives, the tests hold the code. */
const FIRST_SAMPLE = 4;
const LEAST_SURVIVORS = 2;
const SURVIVING_SHARE = 0.4;
const SHORTEST_LIMIT_MS = 5000;

/** The tests that do not pass with the mutant; all of them if it hangs. Undefined if it does not compile or load. */
export async function killersOf(
  evidence: Evidence,
  mutant: Mutant,
  tests: readonly TestResult[],
  { durationMs }: Coverage,
  wanted: "any" | "all" = "any",
): Promise<TestResult[] | undefined> {
  const { files, running, texts } = await chooseTests(evidence, tests);
  const trial = trialWith(evidence, "mutant", texts.set(mutant.file.path, mutatedText(mutant)));
  const timeoutMs = SHORTEST_LIMIT_MS + 3 * durationMs;
  const run = await evidence.gateRunner.runFiles(
    { ...trial, built: "commit", timeoutMs, stopsAtRed: wanted === "any" },
    evidence.after.reports,
    files,
  );
  if (!run) return undefined;
  if (run.timedOut) return [...tests];
  const statusOf = ({ id }: TestResult): string | undefined => run.results.get(id)?.status;
  if (tests.every((test) => !statusOf(test))) return undefined;
  return running.filter((test) => statusOf(test) !== "passed" && !isExcused(evidence, test));
}

/** Mutants of the changed statements that these tests run, spread over the statements. */
async function sampleFor(evidence: Evidence, tests: readonly TestResult[], coverage: Coverage): Promise<Mutant[]> {
  const wanted = new Set(tests);
  const executed = (await changedCode(evidence)).flatMap((code) =>
    code.statements
      .filter(({ id, isApart }) => !isApart && coverage.ranBy.get(id)?.some((test) => wanted.has(test)))
      .map(({ id, wrap }) => ({
        code,
        id,
        rank: digestOf([code.file.path, code.file.text.slice(wrap.start, wrap.end)]),
      })),
  );
  const lists: Mutant[][] = [];
  for (const { code, id } of executed
    .sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank))
    .slice(0, 5 * MOST_MUTANTS)) {
    const mutants = lists.length < MOST_MUTANTS ? mutantsOf(code, id, lists.length % 2 === 0) : [];
    if (mutants.length > 0) lists.push(mutants);
  }
  const rounds = Array.from({ length: MOST_MUTANTS }, (_, round) => lists.flatMap((list) => list[round] ?? []));
  return rounds.flat().slice(0, MOST_MUTANTS);
}

export interface Mutated {
  /** How many compiled and were run. */
  tried: number;
  survivors: Mutant[];
}

export const isLoose = (survivors: number, tried: number): boolean =>
  survivors >= LEAST_SURVIVORS && survivors >= SURVIVING_SHARE * tried;

/** An older test may hold a line that the change's own tests only pass through. */
async function confirmed(
  evidence: Evidence,
  { tried, survivors }: Mutated,
  own: Coverage,
): Promise<Mutated | undefined> {
  const whole = await wholeCoverage(evidence);
  if (!whole) return undefined;
  const left: Mutant[] = [];
  for (const mutant of survivors) {
    const others = whole.ranBy.get(mutant.probe ?? "")?.filter((test) => !own.tests.includes(test)) ?? [];
    if (others.length === 0 || !(await killersOf(evidence, mutant, others, whole))?.length) left.push(mutant);
  }
  return { tried, survivors: left };
}

/** Undefined where each mutant would cost a run of the whole gate. */
export const mutated = once(async (evidence): Promise<Mutated | undefined> => {
  const coverage = await ownCoverage(evidence);
  if (!coverage || coverage.isWholeGate) return undefined;
  const sample = await sampleFor(evidence, await ownTests(evidence), coverage);
  const found: Mutated = { tried: 0, survivors: [] };
  for (const [index, mutant] of sample.entries()) {
    const [{ tried, survivors }, left] = [found, sample.length - index];
    if (survivors.length === 0 && tried >= FIRST_SAMPLE) break;
    if (tried > 0 && !isLoose(survivors.length + left, tried + left)) break;
    // These are the tests that passed with the probes in, so a failure is the mutant's.
    const files = new Set(
      coverage.tests.filter((test) => runs(coverage, test, { id: mutant.probe ?? "" })).map(({ file }) => file),
    );
    const killers = await killersOf(
      evidence,
      mutant,
      coverage.tests.filter(({ file }) => files.has(file)),
      coverage,
    );
    if (killers) found.tried += 1;
    if (killers?.length === 0) survivors.push(mutant);
  }
  return isLoose(found.survivors.length, found.tried) ? confirmed(evidence, found, coverage) : found;
});

/** Does this test fail with some mutant of the changed lines that its `rivals` let pass? */
export async function killsAlone(
  evidence: Evidence,
  test: TestResult,
  rivals: readonly TestResult[] = [],
): Promise<boolean | undefined> {
  const coverage = await ownCoverage(evidence);
  if (!coverage || coverage.isWholeGate) return undefined;
  const ofData = (await changedCode(evidence))
    .filter(({ data }) => data.length > 0)
    .slice(0, 2)
    .flatMap((code) => mutantsOf(code, undefined).slice(0, 2));
  const tests = coverage.tests.filter(({ file }) => [test, ...rivals].some((one) => one.file === file));
  for (const mutant of [...(await sampleFor(evidence, [test], coverage)), ...ofData]) {
    const killers = await killersOf(evidence, mutant, tests, coverage, "all");
    if (killers?.includes(test) && !killers.some((one) => rivals.includes(one))) return true;
  }
  return false;
}
