// The JUnit XML and TAP of runners that we do not know. A known runner often writes those formats too, and each
// test must count once.
import { withIds } from "../../languages/runners/ids.ts";
import type { RunnerReport, Traces } from "../../languages/runners/runner.ts";
import { fromEach } from "../../languages/table.ts";
import { withoutParents } from "../results.ts";
import { readJUnit } from "./junit.ts";
import { readTap } from "./tap.ts";
import type { Told } from "./written-reports.ts";

/** Enough of a document's tests to tell whose they are. */
const SAMPLE = 50;
const LONGEST_NAME = 40;
/** What tests write there is their own data, as in a project that makes or reads reports. */
const SCRATCH = /(?:^|\/)(?:\.?te?mp|fixtures?|__fixtures__|testdata|__snapshots__)\//;

/** Each reporter joins and escapes a name in its own way, and they agree only on its words. */
const wordsOf = (name: string): string[] => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).slice(-LONGEST_NAME);

/** Gives a test of whether a document is about these tests. Each of them can account for one test of a document. */
function retelling(known: readonly RunnerReport[]): (told: Told) => boolean {
  const counts = new Map<string, number>();
  for (const name of known.flatMap(({ tests }) => tests).flatMap((test) => [test.name, ...(test.aliases ?? [])])) {
    const own = wordsOf(name.split(/ > |::/).findLast((part) => /\p{L}/u.test(part)) ?? name).join(" ");
    counts.set(own, (counts.get(own) ?? 0) + 1);
  }
  const didNotLoad = known.some(({ tests, loadErrors }) => loadErrors.length > 0 || tests.length === 0);
  return ({ tests }) => {
    const left = new Map(counts);
    // Reporters tell of a file that did not load as of a test that failed.
    const sample = withoutParents(withIds(tests))
      .filter(({ status }) => !didNotLoad || status !== "failed")
      .slice(0, SAMPLE);
    const retold = sample.filter(({ name }) => {
      const words = wordsOf(name);
      const phrases = words.flatMap((_, from) => words.map((_, to) => words.slice(from, words.length - to).join(" ")));
      const own = phrases.filter((phrase) => phrase && left.get(phrase)).sort((a, b) => b.length - a.length)[0];
      return own !== undefined && left.set(own, (left.get(own) ?? 0) - 1);
    });
    return retold.length * 2 >= sample.length;
  };
}

function reportOf(runner: string, documents: Told[]): RunnerReport[] {
  const tests = withIds(documents.flatMap((told) => told.tests));
  return documents.length > 0 ? [{ runner, tests, loadErrors: documents.flatMap((told) => told.loadErrors) }] : [];
}

/** `isGreen` says that the command exited with 0. */
export async function otherReports(
  known: readonly RunnerReport[],
  all: Traces,
  isGreen: boolean,
): Promise<RunnerReport[]> {
  const ran = fromEach("runners")
    .flat()
    .filter(({ name }) => known.some(({ runner }) => runner === name));
  const isOther = (path: string): boolean => !SCRATCH.test(path) && !ran.some(({ ownFiles }) => ownFiles?.test(path));
  const written = async (): Promise<string[]> => (await all.written()).filter(isOther);
  const traces = known.length > 0 ? { ...all, written } : all;
  const isKnown = (stream: string): boolean => ran.some(({ ownTap }) => ownTap?.test(stream));
  const found = { junit: await readJUnit(traces), tap: await readTap(traces, isKnown) };
  if (found.junit.length + found.tap.length === 0) return [];
  const isRetold = retelling(known);
  // One that is broken, or that the exit code belies, is likelier to be something that a test printed.
  const isSecondRunner = (told: Told): boolean =>
    told.loadErrors.length === 0 &&
    !(isGreen && told.tests.some(({ status }) => status === "failed")) &&
    !isRetold(told);
  return Object.entries(found).flatMap(([runner, documents]) =>
    reportOf(runner, known.length > 0 ? documents.filter(isSecondRunner) : documents),
  );
}
