// What the probes and the mutants showed of the changed lines, for the guards and for the reviewer.

import { oneLine } from "../core/findings/text.ts";
import type { TestResult } from "../languages/runners/runner.ts";
import type { ChangedCode } from "./assessment.ts";
import { type Evidence, once } from "./evidence.ts";
import { nearCoverage, ownCoverage, wholeCoverage } from "./experiments/coverage.ts";
import { mutated } from "./experiments/mutants.ts";
import { turnedGreen } from "./experiments/own-tests.ts";
import type { Coverage } from "./experiments/probed-run.ts";
import { isManifest } from "./gates/setup.ts";
import type { Mutant } from "./source/mutant.ts";
import type { SourceFile } from "./source/parsed.ts";
import { changedCode } from "./source/statements.ts";
import { textsAround } from "./source/test-files.ts";
import { isProse, roleOf } from "./yardstick/names.ts";

const MOST_MARKS = 200;
const LEAST_STATEMENTS = 3;
const LEAST_SHARE = 1 / 5;

/** Programs beside the product, which no suite is expected to run. */
const ASIDE =
  /^(?:(?:packages|crates)\/[^/]+\/)?(?:examples?|bench\w*|docs?|scripts|tools|fuzz|xtask|\.[^/]+)\/|(?:^|\/)(?:migrations\/|build\.rs$|setup\.py$)|\.(?:stories|bench|config)\.\w+$/;

export interface ChangedStatement {
  file: SourceFile;
  id: string;
  line: number;
  isApart: boolean;
}

/** Work that turns no test green is held for that, or is of a kind that no test measures. */
export async function probedWork(evidence: Evidence): Promise<Coverage | undefined> {
  const hasFunctions = (await changedCode(evidence)).some(({ functions }) => functions.length > 0);
  return hasFunctions && (await turnedGreen(evidence)).length > 0 ? ownCoverage(evidence) : undefined;
}

export async function changedStatements(evidence: Evidence): Promise<ChangedStatement[]> {
  const files = (await changedCode(evidence)).filter(({ file }) => !ASIDE.test(file.path));
  return files.flatMap(({ file, statements }) => statements.map((statement) => ({ ...statement, file })));
}

/**
 * These tests may have turned green by a table, a type, an import or a template, and so have no changed function to run.
 * A new constant that only the changed functions use is no such thing.
 */
export async function changedOtherwise(evidence: Evidence, tests: readonly TestResult[]): Promise<boolean> {
  const files = await changedCode(evidence);
  const probed = new Set(files.map(({ file }) => file.path));
  const isInert = (path: string): boolean =>
    isProse(path) ||
    /\.d\.[cm]?ts$|\.pyi$|(?:^|\/)(?:\.[^/]+|__init__\.py)$/.test(path) ||
    (!!roleOf(path) && !isManifest(path));
  if (evidence.changes.some(({ path }) => !probed.has(path) && !isInert(path))) return true;
  const texts = [...(await textsAround(evidence, tests)).values()];
  return files.some(
    ({ file, data }) =>
      file.removed.some((line) => /^(?:import|from|use) |require\(/.test(line)) ||
      data.some((name) => [file.old, ...texts].some((text) => text.includes(name))),
  );
}

/** A large change nearly always has a few branches that no test takes. */
export async function areTooMany(evidence: Evidence, missed: readonly ChangedStatement[]): Promise<boolean> {
  const count = (statements: readonly ChangedStatement[]): number =>
    statements.filter(({ isApart }) => !isApart).length;
  return count(missed) >= Math.max(LEAST_STATEMENTS, LEAST_SHARE * count(await changedStatements(evidence)));
}

/** The changed statements that the change's tests do not run. Further tests are tried only while that would hold the work. */
export const unexecuted = once(async (evidence): Promise<ChangedStatement[] | undefined> => {
  if (!(await probedWork(evidence))) return undefined;
  let missed = await changedStatements(evidence);
  for (const wider of [ownCoverage, nearCoverage, wholeCoverage]) {
    const coverage = await wider(evidence);
    if (!coverage) return undefined;
    missed = missed.filter(({ id }) => !coverage.ranBy.has(id));
    if (coverage.tests.length === evidence.after.with("passed").length) return missed;
    if (!(await areTooMany(evidence, missed))) return missed.filter(({ isApart }) => !isApart);
  }
  return missed;
});

export function survivorOf({ file, line, start, end, shown }: Mutant): ChangedCode["survivors"][number] {
  return {
    file: file.path,
    line,
    original: oneLine(file.text.slice(start, end), 100),
    replacement: oneLine(shown, 100),
  };
}

export async function changedCodeRecord(evidence: Evidence): Promise<ChangedCode | undefined> {
  if (!(await probedWork(evidence))) return undefined;
  const [missed = [], { tried = 0, survivors = [] } = {}] = [await unexecuted(evidence), await mutated(evidence)];
  const lines = new Map(missed.map(({ file, line }) => [`${file.path}:${line}`, { file: file.path, line }]));
  return {
    statements: (await changedStatements(evidence)).length,
    unexecuted: [...lines.values()].slice(0, MOST_MARKS),
    mutants: tried,
    survivors: survivors.map(survivorOf),
  };
}
