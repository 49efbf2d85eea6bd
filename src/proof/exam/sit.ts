// Runs an exam on the commit and on the base, and drops each test that shows nothing.
import { posix } from "node:path";
import { commandGates } from "../../core/contract/contract.ts";
import { folderOf, foldersUpFrom, isUnder } from "../../core/contract/paths.ts";
import { shorten } from "../../core/findings/text.ts";
import type { RunnerReport, TestResult } from "../../languages/runners/runner.ts";
import type { Revision } from "../../system/git/repository.ts";
import { type Entry, writeBlob } from "../../system/git/trees.ts";
import { testsNamed } from "../criteria/find-tests.ts";
import { type Evidence, experimentOn } from "../evidence.ts";
import type { FilesRun, Trial } from "../gates/gate-runner.ts";
import { isGreen, resultsOf } from "../gates/suite.ts";
import { Results } from "../results.ts";
import { bodyOf } from "../source/test-body.ts";
import type { Exam, ExamTest } from "./exam.ts";
import { criteriaQuoted, isQuoted } from "./quotes.ts";

/** `detail` has what a failed test expected and got, and the test itself, which holds the input. */
export type Marked = ExamTest & { detail?: string };

interface Sitting {
  /** The tests of the exam's files. */
  tests: TestResult[];
  results: Results;
  timedOut: boolean;
  /** Of a gate that names no tests. */
  gate?: { green: boolean; output: string };
}

const SHOWN_LINES = 19;
const firstLines = (text: string): string => text.trimEnd().split("\n", SHOWN_LINES).join("\n").slice(0, 4000);

/** Some runners give the cause first, and some after the stack. */
function bothEnds(message: string): string {
  const lines = message.trimEnd().split("\n");
  const half = Math.floor(SHOWN_LINES / 2);
  const kept = lines.length > SHOWN_LINES ? [...lines.slice(0, half), "…", ...lines.slice(-half)] : lines;
  return kept.map((line) => shorten(line, 200)).join("\n");
}

export async function entriesOf(
  { repository }: Pick<Evidence, "repository">,
  files: Exam["files"],
): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  for (const { path, text } of files) entries.set(path, { mode: "100644", oid: await writeBlob(repository, text) });
  return entries;
}

/** The runner of the nearest tests in the same language. */
function runnerFor(path: string, { reports }: Results): RunnerReport | undefined {
  const isAlike = (file: string | undefined, folder: string): boolean =>
    file !== undefined && posix.extname(file) === posix.extname(path) && isUnder(file, folder);
  return foldersUpFrom(folderOf(path))
    .map((folder) => reports.find(({ tests }) => tests.some(({ file }) => isAlike(file, folder))))
    .find(Boolean);
}

/** The file, and those of the others that it names. */
export function withHelpers(file: Exam["files"][0], files: Exam["files"]): Exam["files"] {
  return files.filter((other) => other === file || file.text.includes(posix.parse(other.path).name));
}

async function sitOn(evidence: Evidence, { files }: Exam, built: "base" | "commit"): Promise<Sitting> {
  const { gateRunner, after, contract } = evidence;
  const code: Revision = built === "base" ? evidence.base : evidence.revision;
  const trialWith = async (some: Exam["files"]): Promise<Trial> => {
    const withExam = await gateRunner.derive(code, await entriesOf(evidence, some));
    return { ...experimentOn(evidence, withExam, "exam"), code: code.commit };
  };
  const trial = await trialWith(files);
  const paths = files.map(({ path }) => path);
  const sitting = (results: Results, timedOut: boolean): Sitting => {
    const tests = results.tests.filter(({ id, file }) => (file === undefined ? !after.get(id) : paths.includes(file)));
    return { tests, results, timedOut };
  };
  const runs: (FilesRun | undefined)[] = [];
  for (const file of files) {
    const runner = runnerFor(file.path, after);
    const runIn = async (one: Trial): Promise<FilesRun | undefined> => {
      // A runner is started only on files that are there.
      await gateRunner.prepare(one);
      return gateRunner.runFiles({ ...one, built }, runner ? [runner] : after.reports, [file.path]);
    };
    const run = await runIn(trial);
    // One file that does not load or compile may stop the runner for all.
    const fewer = withHelpers(file, files);
    const isStopped = run?.results.loadErrors.length && !run.results.ran().some((test) => test.file === file.path);
    runs.push(isStopped && fewer.length < files.length ? await runIn(await trialWith(fewer)) : run);
  }
  const results = new Results(runs.flatMap((run) => run?.results.reports ?? []));
  const alone = sitting(
    results,
    runs.some((run) => run?.timedOut),
  );
  if (alone.tests.length > 0 || alone.timedOut || paths.some((path) => results.failedToLoad(path))) return alone;

  const suite = await gateRunner.runGates(trial, commandGates(contract));
  const whole = sitting(
    resultsOf(suite),
    suite.gates.some(({ timedOut }) => timedOut),
  );
  const output = suite.gates.find(({ green }) => !green)?.output ?? "";
  return after.tests.length > 0 ? whole : { ...whole, gate: { green: isGreen(suite), output } };
}

function detailOf(failed: TestResult, { tests }: Sitting, { files }: Exam): string {
  const text = files.find(({ path }) => path === failed.file)?.text;
  const beside = tests.filter(({ file }) => file === failed.file);
  const source = text === undefined ? files.map((file) => file.text).join("\n") : bodyOf(text, failed, beside);
  return `${bothEnds(failed.message ?? "")}\n\n${firstLines(source)}`.trim();
}

/** Where a table's row goes in the name of its test: `%i`, `$name`, `${name}`, `#{name}` or `{0}`. */
const ROW = /%[a-z#$]|[$#]?\{[^{}]*\}|\$[\w.]+/;

function testsCalled(name: string, { tests }: Sitting): TestResult[] {
  const named = testsNamed(tests, name);
  const pieces = name.split(ROW).filter(Boolean);
  if (named.length > 0 || !ROW.test(name)) return named;
  return tests.filter((test) => pieces.every((piece) => test.name.includes(piece)));
}

type Mark = Pick<Marked, "status" | "why" | "detail" | "error" | "file">;
const dropped = (why: Marked["why"]): Mark => ({ status: "dropped", why });
const neverRun = ({ refusedFiles }: Exam): Mark => dropped(refusedFiles.length > 0 ? "file-refused" : "not-run");

function markOnCommit({ name, hasFailed }: Exam["tests"][0], now: Sitting, exam: Exam, { words }: Evidence): Mark {
  if (now.gate) return now.gate.green ? { status: "passed" } : { status: "failed", detail: bothEnds(now.gate.output) };
  const found = testsCalled(name, now).filter(({ status }) => status !== "skipped");
  const failed = found.findLast(({ status }) => status === "failed");
  const file = found[0]?.file;
  const ending = now.timedOut ? `${words.exam.timedOut}\n` : "";
  if (failed) return { status: "failed", detail: ending + detailOf(failed, now, exam), ...(file && { file }) };
  if (found.length > 0) return { status: "passed", ...(file && { file }) };
  // Work that hangs on a new input must not be rid of the test by that.
  if (now.timedOut) return { status: "failed", detail: words.exam.timedOut };
  // Nor must work that was shown a failure, by renaming what the test calls.
  if (hasFailed) return { status: "failed", detail: words.exam.noLongerRuns };
  const unloaded = now.results.loadErrors.find((error) => exam.files.some(({ path }) => isUnder(path, error.path)));
  if (unloaded) return { ...dropped("cannot-load"), error: bothEnds(`${unloaded.path}\n${unloaded.message}`).trim() };
  return neverRun(exam);
}

function passesOnBase(name: string, old: Sitting): boolean {
  const found = testsCalled(name, old);
  return old.gate?.green ?? (found.length > 0 && found.every(({ status }) => status === "passed"));
}

/** `exam` has only files that were admitted. */
export async function sitExam(evidence: Evidence, exam: Exam): Promise<Marked[]> {
  const { contract } = evidence;
  const quoted = exam.tests.filter(({ quote }) => isQuoted(quote, contract));
  const now = quoted.length > 0 && exam.files.length > 0 ? await sitOn(evidence, exam, "commit") : undefined;
  const marks = exam.tests.map((test): Mark => {
    if (!quoted.includes(test)) return dropped("not-quoted");
    return now ? markOnCommit(test, now, exam, evidence) : neverRun(exam);
  });
  const old = marks.some(({ status }) => status !== "dropped") ? await sitOn(evidence, exam, "base") : undefined;
  return exam.tests.map((test, at) => {
    const { name, quote } = test;
    const mark = marks[at] ?? dropped("not-run");
    const showsNothing = old && mark.status !== "dropped" && passesOnBase(name, old);
    const criteria = quoted.includes(test) ? criteriaQuoted(quote, contract) : [];
    const marked = { ...test, criteria, ...mark, ...(showsNothing && dropped("passes-on-base")) };
    return marked.status === "failed" ? { ...marked, hasFailed: true } : marked;
  });
}
