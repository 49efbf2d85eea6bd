// The agent claims, and this checks.
import { type Claim, criterionId } from "../../core/contract/claims.ts";
import { isLeftToPerson } from "../../core/contract/contract.ts";
import { isAboutDocuments, saysItStays } from "../../core/contract/criterion-kinds.ts";
import { joinPath } from "../../core/contract/paths.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { scanSource } from "../../languages/source/scan.ts";
import { type Evidence, once } from "../evidence.ts";
import { ownCoverage } from "../experiments/coverage.ts";
import { killsAlone } from "../experiments/mutants.ts";
import { addedText, changedFiles } from "../source/changed-files.ts";
import { changedCode } from "../source/statements.ts";
import { withoutComments } from "../source/test-body.ts";
import { ownTests, textAround, writtenTests } from "../source/test-files.ts";
import { isProse, roleOf } from "../yardstick/names.ts";
import { byGate, byOnlyGate, claimedTestFile } from "./by-gate.ts";
import { entryPoints } from "./entry-points.ts";
import { testsNamed, unclaimedTests } from "./find-tests.ts";
import { type Standing, standingOf } from "./qualify-test.ts";
import { leftOutTerm, missingResult } from "./quoted-terms.ts";
import { describeTest } from "./record.ts";

type Gap =
  | Exclude<Standing, "fails-on-old-code">
  | "unclaimed"
  | "person"
  | "no-such-test"
  | "did-not-pass"
  | "no-such-document"
  | "not-about-documents"
  | "result-missing"
  | "left-out"
  | "never-run";

/** `subject` is the test, the word or the command that the gap is about. */
export type Weighed = { evidence: string } | { gap: Gap; subject: string; test?: TestResult };

/** A new test that passes on the old code costs mutants, so few are tried for a criterion. */
const MOST_TRIED_WITH_MUTANTS = 2;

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
  for (const test of new Map(tests.map((one) => [`${one.file}:${one.line}`, one])).values()) {
    const text = await withoutCommentsIn(test.file ?? "", await textAround(evidence, test));
    // A name promises, and checks nothing.
    pieces.push(text.replace(test.name.split(" > ").at(-1) ?? "", ""));
  }
  return pieces.join("\n");
}

/** The quoted command, if no test of the change starts it. */
async function commandNeverRun(evidence: Evidence, criterion: string): Promise<string | undefined> {
  const points = (await entryPoints(evidence)).filter((point) => point.criterion === criterion);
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

/** The tests that count, or else why the first of them does not. */
async function thoseThatCount(
  evidence: Evidence,
  criterion: string,
  tests: TestResult[],
): Promise<{ tests: TestResult[]; isKept: boolean } | Weighed> {
  const passed = tests.filter(({ id, status }) => status === "passed" && !evidence.flaky.includes(id));
  const standings = new Map<TestResult, Standing>();
  for (const test of passed) standings.set(test, await standingOf(evidence, test, criterion));
  const having = (standing: Standing): TestResult[] => passed.filter((test) => standings.get(test) === standing);
  const [failing, passing] = [having("fails-on-old-code"), having("passes-on-old-code")];
  if (failing.length > 0) return { tests: [...failing, ...(saysItStays(criterion) ? passing : [])], isKept: false };
  if (passing.length > 0 && saysItStays(criterion)) return { tests: passing, isKept: true };
  const written = await writtenTests(evidence);
  for (const test of passing.filter((one) => written.includes(one)).slice(0, MOST_TRIED_WITH_MUTANTS))
    if (await killsAlone(evidence, test)) return { tests: [test], isKept: true };
  const [test = tests[0]] = passed;
  const gap =
    passed.length === 0
      ? "did-not-pass"
      : test && passing.includes(test)
        ? "passes-on-old-code"
        : "runs-no-changed-code";
  return { gap, subject: test?.name ?? "", test };
}

async function byTests(evidence: Evidence, criterion: string, candidates: TestResult[]): Promise<Weighed> {
  const found = await thoseThatCount(evidence, criterion, [...new Set(candidates)]);
  if (!("tests" in found)) return found;
  const { tests, isKept } = found;
  const said = await wordsOfTests(evidence, tests);
  const result = missingResult(criterion, said);
  if (result !== undefined) return { gap: "result-missing", subject: result, test: tests[0] };
  const term = saysItStays(criterion) ? undefined : leftOutTerm(criterion, `${await wordsOfWork(evidence)}\n${said}`);
  if (term !== undefined) return { gap: "left-out", subject: term };
  const command = await commandNeverRun(evidence, criterion);
  if (command !== undefined) return { gap: "never-run", subject: command };
  // The reviewer is shown the test that has the most of what the criterion quotes.
  for (const test of tests.slice(0, 20)) {
    const own = await wordsOfTests(evidence, [test]);
    if (!missingResult(criterion, own) && !leftOutTerm(criterion, own))
      return { evidence: describeTest(test) + (isKept ? ", kept" : "") };
  }
  return { evidence: tests.slice(0, 1).map(describeTest).join() + (isKept ? ", kept" : "") };
}

async function byDocuments(evidence: Evidence, criterion: string, names: string[]): Promise<Weighed> {
  if (!isAboutDocuments(criterion)) return { gap: "not-about-documents", subject: names.join(", ") };
  const changed = (await changedFiles(evidence)).filter(({ path, touched }) => isProse(path) && touched.size > 0);
  const fileOf = (name: string): (typeof changed)[number] | undefined =>
    changed.find(({ path }) => [joinPath(name), joinPath(evidence.contract.folder, name)].includes(path));
  const files = names.flatMap((name) => fileOf(name) ?? []);
  const absent = names.find((name) => !fileOf(name) && isProse(name)) ?? (files.length === 0 ? names[0] : undefined);
  if (absent !== undefined) return { gap: "no-such-document", subject: absent };
  const term = leftOutTerm(criterion, files.flatMap(({ path, text, removed }) => [path, text, ...removed]).join("\n"));
  if (term !== undefined) return { gap: "left-out", subject: term };
  return { evidence: `the change to ${files.map(({ path }) => path).join(", ")}` };
}

async function weigh(evidence: Evidence, criterion: string, index: number, claim: Claim): Promise<Weighed> {
  const { tests: names = [], files = [], person } = claim;
  const gate = byGate(evidence, criterion);
  if (gate) return { evidence: gate };
  const claimed = names.flatMap((name) => testsNamed(evidence.after.tests, name));
  // An agent that says no test can show it is believed, whatever test seems to.
  const found = person !== undefined && names.length === 0 ? [] : await unclaimedTests(evidence, criterion, index);
  const attempts = [
    ...(claimed.length + found.length > 0 ? [await byTests(evidence, criterion, [...claimed, ...found])] : []),
    ...(files.length > 0 ? [await byDocuments(evidence, criterion, files)] : []),
  ];
  const held = attempts.findLast((attempt) => "evidence" in attempt);
  if (held) return held;
  const file = await claimedTestFile(evidence, criterion, [...names, ...files]);
  const other = file
    ? `the tests of ${file}`
    : person === undefined && attempts.length === 0 && (await byOnlyGate(evidence));
  if (other) return { evidence: other };
  if (names.length > 0 && claimed.length === 0 && !attempts.some((one) => "gap" in one && one.gap === "left-out"))
    return { gap: "no-such-test", subject: names[0] ?? "" };
  return attempts[0] ?? { gap: person === undefined ? "unclaimed" : "person", subject: person ?? "" };
}

/** For each criterion. Undefined for one that the contract leaves to a person. */
export const weighedCriteria = once(async (evidence): Promise<(Weighed | undefined)[]> => {
  const { contract, uncommitted } = evidence;
  const weighed: (Weighed | undefined)[] = [];
  for (const [index, criterion] of contract.criteria.entries()) {
    const claim = uncommitted.claims?.[criterionId(index)] ?? {};
    weighed.push(isLeftToPerson(contract, criterion) ? undefined : await weigh(evidence, criterion, index, claim));
  }
  return weighed;
});
