// Where each test stands in its file, and which tests are the change's own.

import type { TestResult } from "../../languages/runners/runner.ts";
import { scanSource } from "../../languages/source/scan.ts";
import { blanked } from "../../languages/source/tokens.ts";
import { firstLine, lastLine, type Visit, walk } from "../../languages/source/walk.ts";
import { languageOf, matches } from "../../languages/table.ts";
import { readBlob } from "../../system/git/trees.ts";
import { type Evidence, mended, once } from "../evidence.ts";
import { filesOf } from "../results.ts";
import { roleOf } from "../yardstick/names.ts";
import { changedFiles } from "./changed-files.ts";
import { hasLineOf, type Parsed, parsed } from "./parsed.ts";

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
  const reported = new Set(lines);
  const functions = walk(root, (visit) => syntax.isFunction(visit) || hasLineOf(visit, reported)).filter(
    syntax.isFunction,
  );
  return [...reported].flatMap((line) => {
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
  const plain = (languageOf(path)?.testRanges?.(text) ?? []).filter(({ first }) => lines.has(first));
  return { text, code, ranges: new Map(ranges ?? plain.map((range) => [range.first, range])) };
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

/** What a test does, with its comments and strings blanked. Undefined where the test cannot be found. */
export async function codeOf(evidence: Evidence, test: TestResult): Promise<string | undefined> {
  const range = await rangeOf(evidence, test);
  if (!range || !test.file) return undefined;
  const lines = (await testFile(evidence, test.file)).text
    .split("\n")
    .slice(range.first - 1, range.last)
    .join("\n");
  // The first line calls the runner, or declares the test.
  return blanked(lines, await scanSource(test.file, lines)).replace(/^[^\n]*?(?:=>|\)[^\n]*?[:{])/, "");
}

/** For each of their files: the lines of these tests, with what stands outside of any test, such as tables and set-up. */
export async function textsAround(evidence: Evidence, tests: readonly TestResult[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const path of new Set([...filesOf(tests), ...tests.flatMap(({ files = [] }) => files)])) {
    const { text, ranges } = await testFile(evidence, path);
    const own = tests.filter(({ file }) => file === path).map(({ line = 0 }) => ranges.get(line));
    const lines = text.split("\n");
    for (const range of ranges.values()) {
      // A test that could not be found may be any of them.
      const isOwn = own.some((one) => !one || holds(range, one.first) || holds(one, range.first));
      if (!isOwn) lines.fill("", range.first - 1, range.last);
    }
    texts.set(path, lines.join("\n"));
  }
  return texts;
}

/** The passing tests that are new, or have a changed line. */
export const writtenTests = once(async (evidence): Promise<TestResult[]> => {
  const changed = new Map((await changedFiles(evidence)).map((file) => [file.path, [...file.added]]));
  const written: TestResult[] = [];
  for (const test of evidence.after.with("passed")) {
    const lines = changed.get(test.file ?? "") ?? [];
    const range = lines.length > 0 ? await rangeOf(evidence, test) : undefined;
    const isNew = !evidence.before.get(test.id) && !evidence.before.failedToLoad(test.file);
    const isExtended = test.files?.some((path) => changed.get(path)?.length);
    if (isNew || isExtended || (range && lines.some((line) => holds(range, line)))) written.push(test);
  }
  return written;
});

/** These, with the tests that the change wrote and those that it mended. A flaky one stands for nothing. */
export async function testsOfChange(evidence: Evidence, biting: readonly TestResult[]): Promise<TestResult[]> {
  const tests = new Set([...mended(evidence), ...biting, ...(await writtenTests(evidence))]);
  return [...tests].filter(({ id }) => !evidence.flaky.includes(id));
}
