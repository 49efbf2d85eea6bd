// The examples inside a source file that a runner checks, such as doctests.
import type { TestResult } from "../../languages/runners/runner.ts";
import { lineFinder } from "../../languages/source/line-finder.ts";
import { fromEach } from "../../languages/table.ts";

export interface ExampleLine {
  text: string;
  line: number;
}

function examplesIn(written: string): ExampleLine[][] {
  const text = written.replaceAll("\r\n", "\n");
  const lineAt = lineFinder(text);
  return fromEach("inlineExamples")
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map(({ 0: block, index }) =>
      block
        .split("\n")
        .map((row, at) => ({ text: row.trim(), line: lineAt(index) + at }))
        .filter((row) => row.text),
    );
}

/** Gives out each of these texts once. */
function stockOf(texts: readonly string[]): (text: string) => boolean {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return (text) => {
    const count = counts.get(text) ?? 0;
    counts.set(text, count - 1);
    return count > 0;
  };
}

/** For each example of the old text that was changed or removed, the lines that it lost. */
export function lostExamples(old: string, now: string): ExampleLine[][] {
  const textsOf = (example: ExampleLine[]): string[] => example.map(({ text }) => text);
  const wholeOf = (example: ExampleLine[]): string => textsOf(example).join("\n");
  const [before, after] = [examplesIn(old), examplesIn(now)];
  const [isKept, isOld] = [stockOf(after.map(wholeOf)), stockOf(before.map(wholeOf))];
  const fresh = after.filter((example) => !isOld(wholeOf(example))).flatMap(textsOf);
  const [take, present] = [stockOf(fresh), new Set(fresh)];
  const absent = (example: ExampleLine[]): number => example.filter(({ text }) => !present.has(text)).length;
  // Examples have fences and imports in common, which go first to those that were only extended.
  return before
    .filter((example) => !isKept(wholeOf(example)))
    .sort((a, b) => absent(a) - absent(b))
    .map((example) => example.filter(({ text }) => !take(text)))
    .filter((lost) => lost.length > 0)
    .sort((a, b) => (a[0]?.line ?? 0) - (b[0]?.line ?? 0));
}

/** Of one file's tests, the nearest that starts at or above a line. */
export function testAbove(tests: readonly TestResult[], line: number): TestResult | undefined {
  return tests.reduce<TestResult | undefined>(
    (best, test) => (test.line && test.line <= line && test.line > (best?.line ?? 0) ? test : best),
    undefined,
  );
}
