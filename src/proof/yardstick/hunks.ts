// Which changed lines a finding about one test shows.
import { folderOf, nameOf } from "../../core/contract/paths.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { firstLine, lastLine } from "../../languages/source/walk.ts";
import { git } from "../../system/git/git.ts";
import type { Evidence } from "../evidence.ts";
import { filesOf } from "../results.ts";
import { parsed } from "../source/parsed.ts";
import { type LineRange, testFunctions } from "../source/test-files.ts";
import { ownerOfSnapshot } from "./names.ts";
import { type Touched, textOf } from "./touched.ts";

const MOST_DIFF_LINES = 24;

type Shown = Pick<Finding, "file" | "line" | "detail">;

export interface Hunk {
  /** Its first line in the base. Where nothing is removed, the line that it follows. */
  from: number;
  to: number;
  removed: string[];
  added: string[];
}

export async function hunksOf({ repository, base, revision }: Evidence, file: string): Promise<Hunk[]> {
  const asked = ["diff-tree", "-r", "-p", "-U0", "--no-color", base.tree, revision.tree, "--", `:(literal)${file}`];
  return (await git(repository, asked))
    .split(/^(?=@@ )/m)
    .slice(1)
    .map((text) => {
      const [, from = "1", to = "1"] = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(text) ?? [];
      const marked = (mark: string): string[] => text.split("\n").filter((line) => line.startsWith(mark));
      return { from: Number(from), to: Math.max(1, Number(to)), removed: marked("-"), added: marked("+") };
    });
}

const removes = ({ removed }: Hunk): boolean => removed.length > 0;

export function touches(hunk: Hunk, { first, last }: LineRange): boolean {
  const { from, removed } = hunk;
  return removes(hunk) ? from <= last && from + removed.length > first : first <= from && from < last;
}

/** Neighbouring tests may share a hunk. It can be cut where its lines pair off, or all of them are removed. */
function cutTo(hunk: Hunk, { first, last }: LineRange): Hunk {
  const { from, to, removed, added } = hunk;
  if (added.length > 0 && added.length !== removed.length) return hunk;
  const [start, end] = [Math.max(0, first - from), last - from + 1];
  const moved = added.length > 0 ? start : 0;
  return { from: from + start, to: to + moved, removed: removed.slice(start, end), added: added.slice(start, end) };
}

function shown(file: string, hunks: readonly Hunk[]): Shown {
  const lines = hunks.flatMap(({ removed, added }) => [...removed, ...added]);
  return { file, line: hunks[0]?.to, detail: lines.slice(0, MOST_DIFF_LINES).join("\n") };
}

/** What was rewritten comes first, since new lines seldom turn an old test red. */
export async function changedLines(evidence: Evidence, file: string): Promise<Shown> {
  const hunks = await hunksOf(evidence, file);
  return shown(file, [...hunks.filter(removes), ...hunks.filter((hunk) => !removes(hunk))]);
}

/** The tests that start on these lines. One whose function cannot be found reaches to the next. */
async function rangesIn(path: string, text: string, lines: number[]): Promise<Map<number, LineRange>> {
  const code = await parsed(path, text);
  const found = code?.read((root) =>
    testFunctions(root, code, lines).map(
      ([line, visit]) => [line, { first: Math.min(line, firstLine(visit)), last: lastLine(visit) }] as const,
    ),
  );
  const starts = [...new Set(lines)].sort((a, b) => a - b);
  const guessed = starts.map((first, at) => [first, { first, last: (starts[at + 1] ?? Infinity) - 1 }] as const);
  return new Map([...guessed, ...(found ?? [])]);
}

/** The changed helper, fixture or setting that the tests of this file most likely depend on. */
async function likeliest(evidence: Evidence, file: string, suspects: readonly Touched[]): Promise<Touched | undefined> {
  const text = await textOf(evidence.repository, evidence.gateRunner.gateContext.baseAnalysis.baseFiles.get(file));
  const withTests = new Set(filesOf(evidence.before.tests));
  const others = suspects.filter(({ path }) => path !== file);
  const helpers = others.filter(({ path }) => !withTests.has(ownerOfSnapshot(path)));
  return (
    others.find(({ path }) => ownerOfSnapshot(path) === file) ??
    helpers.find(({ path }) => text.includes(nameOf(path).replace(/(?<=.)\.[^.]*$/, ""))) ??
    helpers.find(({ path }) => folderOf(path) === folderOf(file)) ??
    helpers[0]
  );
}

/** The changes inside a test of the base, or else those to what it shares with other tests. */
export async function changesBehind(
  evidence: Evidence,
  { file = "", line }: Pick<TestResult, "file" | "line">,
  suspects: readonly Touched[],
): Promise<Shown> {
  const own = suspects.find(({ path }) => path === file);
  if (own && line === undefined) return changedLines(evidence, file);
  if (own && line !== undefined) {
    const lines = evidence.before.tests.flatMap((test) => (test.file === file && test.line) || []);
    const ranges = await rangesIn(file, await textOf(evidence.repository, own.before), [line, ...lines]);
    const range = ranges.get(line) ?? { first: line, last: line };
    const hunks = await hunksOf(evidence, file);
    const inside = hunks.filter((hunk) => touches(hunk, range)).map((hunk) => cutTo(hunk, range));
    const shared = hunks.filter((hunk) => removes(hunk) && ![...ranges.values()].some((one) => touches(hunk, one)));
    const telling = inside.some(removes) ? inside : [...shared, ...inside];
    if (telling.length > 0) return shown(file, telling);
  }
  return changedLines(evidence, ((await likeliest(evidence, file, suspects)) ?? own ?? suspects[0])?.path ?? "");
}
