// Whether named tests show a criterion.
import { saysItStays } from "../../core/contract/criterion-kinds.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { scanSource } from "../../languages/source/scan.ts";
import { type Evidence, once } from "../evidence.ts";
import { ownCoverage } from "../experiments/coverage.ts";
import { killsAlone } from "../experiments/mutants.ts";
import { ownTests } from "../experiments/own-tests.ts";
import { addedText, changedFiles } from "../source/changed-files.ts";
import { assertsOnlyPresence } from "../source/comparisons.ts";
import { changedCode } from "../source/statements.ts";
import { withoutComments } from "../source/test-body.ts";
import { codeOf, textsAround, writtenTests } from "../source/test-files.ts";
import { isProse, roleOf } from "../yardstick/names.ts";
import { type EntryPoint, entryPoints } from "./entry-points.ts";
import { type Standing, standingOf } from "./qualify-test.ts";
import { leftOutTerm, missingResult, quotedResults } from "./quoted-terms.ts";
import { describeTest } from "./record.ts";
import type { Weighed } from "./weighed.ts";

/** A new test that passes on the old code costs mutants, so few are tried for a criterion. */
const MOST_TRIED_WITH_MUTANTS = 2;
const MOST_TESTS_READ = 20;

const withoutCommentsIn = async (path: string, text: string): Promise<string> =>
  withoutComments(text, await scanSource(path, text));

/** What the change says in its source: its new and deleted lines, and the names of its files and changed functions. */
const wordsOfWork = once(async (evidence): Promise<string> => {
  const files = (await changedFiles(evidence)).filter(
    ({ path }) => !isProse(path) && !/^(?:test|fixture)$/.test(roleOf(path) ?? ""),
  );
  const pieces = (await changedCode(evidence)).flatMap(({ functions, data }) => [
    ...functions.map(({ name }) => name),
    ...data,
  ]);
  for (const file of files)
    pieces.push(
      file.path,
      addedText({ ...file, text: await withoutCommentsIn(file.path, file.text) }),
      file.removed.join("\n"),
    );
  return pieces.join("\n");
});

async function wordsOfTests(evidence: Evidence, tests: readonly TestResult[]): Promise<string> {
  const fixtures = (await changedFiles(evidence)).filter(({ path }) => roleOf(path) === "fixture");
  const pieces = fixtures.map(addedText);
  for (const [path, text] of await textsAround(evidence, tests)) {
    const lines = (await withoutCommentsIn(path, text)).split("\n");
    // A name promises, and checks nothing.
    for (const { name, line = 0 } of tests.filter(({ file }) => file === path))
      lines[line - 1] &&= lines[line - 1]?.replace(name.split(" > ").at(-1) ?? "", "") ?? "";
    pieces.push(lines.join("\n"));
  }
  return pieces.join("\n");
}

/** The quoted command, if no test of the change starts it with its flags. */
async function commandNeverRun(evidence: Evidence, criterion: string, said: string): Promise<string | undefined> {
  const points = (await entryPoints(evidence)).filter((point) => point.criterion === criterion);
  const lacksAFlag = ({ command }: EntryPoint): boolean =>
    command.match(/(?<= )--[a-z][\w-]+/g)?.some((flag) => !said.includes(flag)) === true;
  const untried = points.find(lacksAFlag);
  if (untried) return untried.command;
  const coverage = points.length > 0 ? await ownCoverage(evidence) : undefined;
  if (!coverage) return undefined;
  const [own, changed] = [await ownTests(evidence), await changedCode(evidence)];
  const hasRun = ({ id }: { id: string }): boolean =>
    coverage.ranBy.get(id)?.some((test) => own.includes(test)) === true;
  const called = changed.flatMap(({ functions }) => functions.filter(hasRun).map(({ name }) => name)).filter(Boolean);
  // An entry file that is as it was, and calls the changed code by name, was wired to it before.
  const wasWired = (path: string, text: string): boolean =>
    !changed.some(({ file }) => file.path === path) && called.some((name) => text.includes(`${name}(`));
  return points.find(({ probes, file }) => !probes.some(hasRun) && !wasWired(file.path, file.text))?.command;
}

async function thoseThatCount(
  evidence: Evidence,
  criterion: string,
  standings: Map<TestResult, Standing>,
): Promise<TestResult[]> {
  const having = (...wanted: Standing[]): TestResult[] =>
    [...standings].flatMap(([test, standing]) => (wanted.includes(standing) ? test : []));
  const plain = saysItStays(criterion)
    ? having("fails-on-old-code", "passes-on-old-code")
    : having("fails-on-old-code");
  if (plain.length > 0) return plain;
  const written = await writtenTests(evidence);
  for (const test of having("passes-on-old-code")
    .filter((one) => written.includes(one))
    .slice(0, MOST_TRIED_WITH_MUTANTS))
    if (await killsAlone(evidence, test)) return [test];
  return [];
}

/** A test that is content with any result holds no quoted one, even where its input reads the same. */
async function thoseThatCompare(evidence: Evidence, tests: TestResult[]): Promise<TestResult[]> {
  const bodies = await Promise.all(tests.slice(0, MOST_TESTS_READ).map((test) => codeOf(evidence, test)));
  return tests.filter((_, at) => !assertsOnlyPresence(bodies[at] ?? ""));
}

/** The reviewer is shown a test that has all that the criterion quotes, where there is one. */
async function mostTelling(
  evidence: Evidence,
  criterion: string,
  tests: TestResult[],
): Promise<TestResult | undefined> {
  for (const test of tests.slice(0, MOST_TESTS_READ)) {
    const said = await wordsOfTests(evidence, [test]);
    if (!missingResult(criterion, said) && !leftOutTerm(criterion, said)) return test;
  }
  return tests[0];
}

export async function byTests(evidence: Evidence, criterion: string, candidates: TestResult[]): Promise<Weighed> {
  const standings = new Map<TestResult, Standing>();
  for (const test of new Set(candidates))
    if (test.status === "passed" && !evidence.flaky.includes(test.id))
      standings.set(test, await standingOf(evidence, test, criterion));
  const counting = await thoseThatCount(evidence, criterion, standings);
  const tests = quotedResults(criterion).length > 0 ? await thoseThatCompare(evidence, counting) : counting;
  const shown = (await mostTelling(evidence, criterion, tests)) ?? counting[0];
  if (!shown) {
    const [test = candidates[0], standing] = [...standings][0] ?? [];
    return {
      gap: standing === undefined || standing === "fails-on-old-code" ? "did-not-pass" : standing,
      subject: test?.name ?? "",
      test,
    };
  }
  const said = await wordsOfTests(evidence, tests);
  const result = tests.length > 0 ? missingResult(criterion, said) : quotedResults(criterion)[0];
  if (result !== undefined) return { gap: "result-missing", subject: result, test: shown };
  const term = saysItStays(criterion) ? undefined : leftOutTerm(criterion, `${await wordsOfWork(evidence)}\n${said}`);
  if (term !== undefined) return { gap: "left-out", subject: term };
  const command = await commandNeverRun(evidence, criterion, said);
  if (command !== undefined) return { gap: "never-run", subject: command };
  return { evidence: describeTest(shown) + (standings.get(shown) === "passes-on-old-code" ? ", kept" : "") };
}
