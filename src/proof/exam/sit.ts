// Runs an exam on the commit and on the base, and drops each test that shows nothing.
import { posix } from "node:path";
import { commandGates } from "../../core/contract/contract.ts";
import { folderOf, foldersUpFrom, isUnder } from "../../core/contract/paths.ts";
import type { RunnerReport, TestResult } from "../../languages/runners/runner.ts";
import type { Revision } from "../../system/git/repository.ts";
import { type Entry, writeBlob } from "../../system/git/trees.ts";
import { testsNamed } from "../criteria/find-tests.ts";
import { type Evidence, experimentOn } from "../evidence.ts";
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

async function sitOn(evidence: Evidence, { files }: Exam, built: "base" | "commit"): Promise<Sitting> {
  const { gateRunner, after, contract } = evidence;
  const code: Revision = built === "base" ? evidence.base : evidence.revision;
  const withExam = await gateRunner.derive(code, await entriesOf(evidence, files));
  const trial = { ...experimentOn(evidence, withExam, "exam"), code: code.commit };
  const paths = files.map(({ path }) => path);
  const sitting = (results: Results, timedOut: boolean): Sitting => {
    const tests = results.tests.filter(({ id, file }) => (file === undefined ? !after.get(id) : paths.includes(file)));
    return { tests, results, timedOut };
  };
  // Each file has a run of its own, since one that does not load may stop its runner.
  const runs = [];
  for (const path of paths) {
    const runner = runnerFor(path, after);
    runs.push(await gateRunner.runFiles({ ...trial, built }, runner ? [runner] : after.reports, [path]));
  }
  const alone = sitting(
    new Results(runs.flatMap((run) => run?.results.reports ?? [])),
    runs.some((run) => run?.timedOut),
  );
  if (alone.tests.length > 0 || alone.timedOut || paths.some((path) => alone.results.failedToLoad(path))) return alone;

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
  return `${firstLines(failed.message ?? "")}\n\n${firstLines(source)}`.trim();
}

type Mark = Pick<Marked, "status" | "why" | "detail" | "file">;
const dropped = (why: Marked["why"]): Mark => ({ status: "dropped", why });

function markOnCommit({ name, hasFailed }: Exam["tests"][0], now: Sitting, exam: Exam, { words }: Evidence): Mark {
  if (now.gate) {
    const ending = now.gate.output.trimEnd().split("\n").slice(-SHOWN_LINES).join("\n");
    return now.gate.green ? { status: "passed" } : { status: "failed", detail: firstLines(ending) };
  }
  const found = testsNamed(now.tests, name).filter(({ status }) => status !== "skipped");
  const failed = found.findLast(({ status }) => status === "failed");
  const file = found[0]?.file;
  if (failed) return { status: "failed", detail: detailOf(failed, now, exam), ...(file && { file }) };
  if (found.length > 0) return { status: "passed", ...(file && { file }) };
  // Work that hangs on a new input must not be rid of the test by that.
  if (now.timedOut) return { status: "failed", detail: words.exam.timedOut };
  // Nor must work that was shown a failure, by renaming what the test calls.
  if (hasFailed) return { status: "failed", detail: words.exam.noLongerRuns };
  if (exam.files.some(({ path }) => now.results.failedToLoad(path))) return dropped("cannot-load");
  return dropped(exam.refusedFiles.length > 0 ? "file-refused" : "not-run");
}

function passesOnBase(name: string, old: Sitting): boolean {
  const found = testsNamed(old.tests, name);
  return old.gate?.green ?? (found.length > 0 && found.every(({ status }) => status === "passed"));
}

/** `exam` has only files that were admitted. */
export async function sitExam(evidence: Evidence, exam: Exam): Promise<Marked[]> {
  const { contract } = evidence;
  const quoted = exam.tests.filter(({ quote }) => isQuoted(quote, contract));
  const now = quoted.length > 0 && exam.files.length > 0 ? await sitOn(evidence, exam, "commit") : undefined;
  const marks = exam.tests.map((test): Mark => {
    if (!quoted.includes(test)) return dropped("not-quoted");
    if (now) return markOnCommit(test, now, exam, evidence);
    return dropped(exam.refusedFiles.length > 0 ? "file-refused" : "not-run");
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
