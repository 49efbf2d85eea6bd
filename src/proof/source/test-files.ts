// Where each test stands in its file, and which tests are the change's own.

import type { TestResult } from "../../languages/runners/runner.ts";
import { firstLine, lastLine, type Visit, walk } from "../../languages/source/walk.ts";
import { matches } from "../../languages/table.ts";
import { readBlob } from "../../system/git/trees.ts";
import { type Evidence, mended, once } from "../evidence.ts";
import { oldCode } from "../experiments/old-code.ts";
import { roleOf } from "../yardstick/names.ts";
import { changedFiles } from "./changed-files.ts";
import { type Parsed, parsed } from "./parsed.ts";

export interface LineRange {
  first: number;
  last: number;
}

export interface TestFile {
  text: string;
  /** Undefined where we do not know its syntax, or its tests are examples inside the source. */
  code: Parsed | undefined;
  /** The lines of each test that could be found, by the line that its runner reported. */
  ranges: Map<number, LineRange>;
}

/** The function of each test, by the line that its runner reported. */
export function testFunctions(root: Visit, { syntax }: Parsed, lines: Iterable<number>): [number, Visit][] {
  const functions = walk(root).filter(syntax.isFunction);
  return [...lines].flatMap((line) => {
    const found = syntax.testAt(functions, line);
    return found ? [[line, found] as [number, Visit]] : [];
  });
}

async function readTestFile({ repository, revision, after }: Evidence, path: string): Promise<TestFile> {
  const text = (await readBlob(repository, `${revision.commit}:${path}`)) ?? "";
  const code = !roleOf(path) && matches("holdsOwnTests", text) ? undefined : await parsed(path, text);
  const lines = new Set(after.tests.flatMap(({ file, line }) => (file === path && line) || []));
  const ranges = code?.read((root) =>
    testFunctions(root, code, lines).map(
      ([line, visit]) => [line, { first: Math.min(line, firstLine(visit)), last: lastLine(visit) }] as const,
    ),
  );
  return { text, code, ranges: new Map(ranges) };
}

const opened = once(async () => new Map<string, TestFile>());

export async function testFile(evidence: Evidence, path: string): Promise<TestFile> {
  const known = await opened(evidence);
  const file = known.get(path) ?? (await readTestFile(evidence, path));
  known.set(path, file);
  return file;
}

export async function rangeOf(evidence: Evidence, { file, line = 0 }: TestResult): Promise<LineRange | undefined> {
  return file === undefined ? undefined : (await testFile(evidence, file)).ranges.get(line);
}

export const holds = ({ first, last }: LineRange, line: number): boolean => first <= line && line <= last;

/** A test's own lines, with what its file has outside of any test: tables, helpers and set-up. */
export async function textAround(evidence: Evidence, test: TestResult): Promise<string> {
  if (test.file === undefined) return "";
  const [{ text, ranges }, own] = [await testFile(evidence, test.file), await rangeOf(evidence, test)];
  const others = own
    ? [...ranges.values()].filter((range) => !holds(range, own.first) && !holds(own, range.first))
    : [];
  return text
    .split("\n")
    .filter((_, at) => !others.some((range) => holds(range, at + 1)))
    .join("\n");
}

/** The passing tests that are new, or have a changed line. */
export const writtenTests = once(async (evidence): Promise<TestResult[]> => {
  const changed = new Map((await changedFiles(evidence)).map((file) => [file.path, [...file.added]]));
  const written: TestResult[] = [];
  for (const test of evidence.after.with("passed")) {
    const lines = changed.get(test.file ?? "") ?? [];
    const range = lines.length > 0 ? await rangeOf(evidence, test) : undefined;
    const isNew = !evidence.before.get(test.id) && !evidence.before.failedToLoad(test.file);
    if (isNew || (range && lines.some((line) => holds(range, line)))) written.push(test);
  }
  return written;
});

/** The tests that are red on the old code and pass now. */
export const turnedGreen = once(async (evidence): Promise<TestResult[]> => {
  const biting = evidence.newTests === "no" ? [] : ((await oldCode(evidence))?.tests ?? []);
  return [...new Set([...mended(evidence), ...biting])];
});

/** The tests that stand for the change: those that it wrote, and those that it turned green. */
export const ownTests = once(async (evidence): Promise<TestResult[]> => {
  const tests = new Set([...(await turnedGreen(evidence)), ...(await writtenTests(evidence))]);
  return [...tests].filter(({ id }) => !evidence.flaky.includes(id));
});
