import { digestOf } from "../../core/contract/digest.ts";
import { byCodeUnit } from "../../languages/runners/ids.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { type Evidence, once } from "../evidence.ts";
import { type Mutant, mutantsOf } from "../source/mutant.ts";
import { changedCode } from "../source/statements.ts";
import { ownCoverage, wholeCoverage } from "./coverage.ts";
import { runMutants } from "./mutant-run.ts";
import { ownTests } from "./own-tests.ts";
import type { Coverage } from "./probed-run.ts";

/** However large the change. */
const MOST_MUTANTS = 10;
/** Where this many die and none survives, the tests hold the code. */
const FIRST_SAMPLE = 4;
const LEAST_SURVIVORS = 2;
const SURVIVING_SHARE = 0.4;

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
  for (const { code, id } of executed.sort((a, b) => byCodeUnit(a.rank, b.rank)).slice(0, 5 * MOST_MUTANTS)) {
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
    const others = testsAt(whole, mutant).filter((test) => !own.tests.includes(test));
    if (others.length === 0 || !(await runMutants(evidence, [mutant], others, whole))?.unpassed.length)
      left.push(mutant);
  }
  return { tried, survivors: left };
}

const testsAt = ({ ranBy }: Coverage, { probe = "" }: Mutant): TestResult[] => ranBy.get(probe) ?? [];

/** The tests that reach this mutant and no other of the group. If one of them fails, this mutant is why. */
function witnessesOf(mutant: Mutant, group: readonly Mutant[], coverage: Coverage): TestResult[] {
  const others = new Set(group.flatMap((other) => (other === mutant ? [] : testsAt(coverage, other))));
  return testsAt(coverage, mutant).filter((test) => !others.has(test));
}

/** Starting a runner is most of what a mutant costs, so those on different branches share a start. */
function nextGroup(waiting: readonly Mutant[], coverage: Coverage): Mutant[] {
  const group: Mutant[] = [];
  for (const mutant of waiting) {
    const overlaps = group.some(
      ({ file, start, end }) => file === mutant.file && start < mutant.end && mutant.start < end,
    );
    const larger = [...group, mutant];
    if (!overlaps && larger.every((one) => witnessesOf(one, larger, coverage).length > 0)) group.push(mutant);
  }
  return group;
}

/** Undefined where each mutant would cost a run of the whole gate. */
export const mutated = once(async (evidence): Promise<Mutated | undefined> => {
  const coverage = await ownCoverage(evidence);
  if (!coverage || coverage.isWholeGate) return undefined;
  const sample = await sampleFor(evidence, await ownTests(evidence), coverage);
  let waiting = sample.toSorted((a, b) => testsAt(coverage, a).length - testsAt(coverage, b).length);
  /** No test that reaches only them failed, so each has yet to meet all the tests alone. */
  const doubted: Mutant[] = [];
  const found: Mutated = { tried: 0, survivors: [] };
  const isSettled = ({ tried, survivors: { length } }: Mutated, left: number): boolean =>
    left === 0 ||
    (length + doubted.length === 0 && tried >= FIRST_SAMPLE) ||
    (tried > 0 && !isLoose(length + left, tried + left));
  while (!isSettled(found, waiting.length + doubted.length)) {
    const group = doubted.length > 0 ? doubted.splice(0, 1) : nextGroup(waiting, coverage);
    waiting = waiting.filter((mutant) => !group.includes(mutant));
    // These are the tests that passed with the probes in, so a failure is a mutant's.
    const files = new Set(group.flatMap((mutant) => testsAt(coverage, mutant)).map(({ file }) => file));
    const run = await runMutants(
      evidence,
      group,
      coverage.tests.filter(({ file }) => files.has(file)),
      coverage,
    );
    for (const mutant of group) {
      const isKilled = witnessesOf(mutant, group, coverage).some((test) => run?.failed.includes(test));
      if (!isKilled && group.length > 1) doubted.push(mutant);
      else if (run) found.tried += 1;
      if (run?.unpassed.length === 0 && group.length === 1) found.survivors.push(mutant);
    }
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
    const killers = (await runMutants(evidence, [mutant], tests, coverage, false))?.unpassed;
    if (killers?.includes(test) && !killers.some((one) => rivals.includes(one))) return true;
  }
  return false;
}
