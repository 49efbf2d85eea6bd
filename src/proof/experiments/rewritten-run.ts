// Runs chosen tests in a checkout in which some source files are rewritten, with probes or with a mutant.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestResult } from "../../languages/runners/runner.ts";
import { applyWraps } from "../../languages/source/wraps.ts";
import { type Evidence, experimentOn } from "../evidence.ts";
import type { Trial } from "../gates/gate-runner.ts";
import { filesOf } from "../results.ts";
import { holds, testFile, testFunctions } from "../source/test-files.ts";

export interface ChosenTests {
  /** The files to start the runners on. */
  files: string[];
  /** The tests that may run: the chosen ones, and those beside them that could not be emptied. */
  running: TestResult[];
  /** The key that a test gives to the probes which it runs. A test without one cannot be told from the others. */
  keys: Map<TestResult, string>;
  texts: Map<string, string>;
}

/** Test files are numbered after any source file. */
const FIRST_NUMBER = 1_000_000;

/**
 * Most runners cannot pick tests exactly by name, so the others in their files are emptied instead.
 * With a `log`, each test that runs is marked for the probes.
 */
export async function chooseTests(
  evidence: Evidence,
  chosen: readonly TestResult[],
  log?: string,
): Promise<ChosenTests> {
  const files = filesOf(chosen);
  const found: ChosenTests = { files, running: [], keys: new Map(), texts: new Map() };
  for (const [index, path] of files.entries()) {
    const { code, ranges } = await testFile(evidence, path);
    const tests = evidence.after.with("passed").filter(({ file }) => file === path);
    const wanted = new Set(chosen.flatMap(({ file, line }) => (file === path && line) || []));
    const { mark, keyOf, empty, support } = code?.syntax.instrument ?? {};
    const [emptied, marked, number] = [new Set<number>(), new Set<number>(), FIRST_NUMBER + index];
    const wraps = code?.read((root) => {
      const own = testFunctions(root, code, ranges.keys()).flatMap(([line, visit]) => {
        const range = ranges.get(line) ?? { first: line, last: line };
        // A parent runs with its children, and the probes that it runs are not told from theirs.
        if ([...ranges.keys()].some((other) => other !== line && holds(range, other))) return [];
        const isWanted = [...wanted].some((one) => holds(ranges.get(one) ?? { first: one, last: one }, line));
        const wrap = isWanted ? undefined : empty?.(visit);
        if (wrap) emptied.add(line);
        const marking = wrap || !log ? undefined : mark?.(visit, number, `${number}:${line}`);
        if (marking) marked.add(line);
        return wrap ?? marking ?? [];
      });
      return log && marked.size > 0 ? [...(support?.(root, number, log) ?? []), ...own] : own;
    });
    if (code && wraps?.length) found.texts.set(path, applyWraps(code.text, wraps));
    for (const test of tests.filter(({ line = 0 }) => !emptied.has(line))) {
      found.running.push(test);
      if (marked.has(test.line ?? 0)) found.keys.set(test, `${number}:${test.line}`);
      const key = keyOf?.(test.name);
      if (key !== undefined) found.keys.set(test, key);
    }
  }
  return found;
}

export function editWith(texts: ReadonlyMap<string, string>): NonNullable<Trial["edit"]> {
  return async (root) => {
    for (const [path, text] of texts) writeFileSync(join(root, path), text);
  };
}

export function trialWith(evidence: Evidence, activity: Trial["activity"], texts: ReadonlyMap<string, string>): Trial {
  return { ...experimentOn(evidence, evidence.revision, activity), edit: editWith(texts) };
}
