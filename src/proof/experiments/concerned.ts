import { folderOf, foldersUpFrom, nameOf } from "../../core/contract/paths.ts";
import { askGit } from "../../system/git/git.ts";
import { type Evidence, experimentOn, isExcused } from "../evidence.ts";
import { filesOf, type Results } from "../results.ts";
import { ownerOfSnapshot } from "../yardstick/names.ts";
import type { Touched } from "../yardstick/touched.ts";

export async function filesMentioning(evidence: Evidence, commit: string, words: readonly string[]): Promise<string[]> {
  const patterns = words.flatMap((word) => ["-e", word]);
  const found = await askGit(evidence.repository, ["grep", "-lzF", "--no-color", ...patterns, commit]);
  return (found?.split("\0") ?? []).filter(Boolean).map((row) => row.slice(commit.length + 1));
}

/** How a test would refer to a helper or a fixture, the most telling first. */
function namesFor(path: string): string[] {
  const stem = nameOf(path).replace(/\.[^.]*$/, "");
  const folders = foldersUpFrom(folderOf(path)).map(nameOf);
  return [stem, ...folders].filter(
    (name) => name.length > 1 && !/^(?:index|__init__|mod|src|tests?|__tests__)$/.test(name),
  );
}

/**
 * The test files that these changes bear on: those changed, and those that use a changed helper, fixture or snapshot.
 * Undefined where one of them cannot be traced to a test that a runner reported.
 */
export async function concernedFiles(
  evidence: Evidence,
  changes: readonly Touched[],
  commit: string,
): Promise<Set<string> | undefined> {
  const reported = [evidence.before, evidence.after].flatMap((results) => [
    ...filesOf(results.tests),
    ...results.loadErrors.map(({ path }) => path),
  ]);
  const known = new Set(reported);
  const files = new Set<string>();
  for (const { path } of changes) {
    const owner = ownerOfSnapshot(path);
    const programs = [...evidence.before.tests, ...evidence.after.tests].filter((test) => test.files?.includes(path));
    let users = [...(known.has(owner) ? [owner] : []), ...filesOf(programs)];
    // A test in a language or folder that no runner reported is run by some other part of the gate.
    if (users.length === 0 && /\.(?:sh|bash|bats|t)$|\.test-d\./.test(path)) return undefined;
    for (const name of users.length > 0 ? [] : namesFor(path)) {
      users = (await filesMentioning(evidence, commit, [name])).filter((file) => known.has(file));
      if (users.length > 0) break;
    }
    if (users.length === 0) return undefined;
    for (const file of users) files.add(file);
  }
  return files;
}

export function hasFailures(evidence: Evidence, results: Results): boolean {
  return results.loadErrors.length > 0 || results.with("failed").some((test) => !isExcused(evidence, test));
}

/**
 * A runner that is started without its gate may lack something, such as a server that the gate starts.
 * So its failures in an experiment count only if the same files pass that way on the commit itself.
 */
export async function passesAlone(evidence: Evidence, files: Iterable<string>): Promise<boolean> {
  const { gateRunner, after, revision } = evidence;
  const reported = filesOf(after.tests);
  const wanted = new Set(files);
  const present = reported.filter((file) => wanted.has(file));
  const control = present.length > 0 ? present : reported.slice(0, 1);
  if (control.length === 0) return true;
  const run = await gateRunner.runFiles(
    { ...experimentOn(evidence, revision, "repeat"), built: "commit" },
    after.reports,
    control,
  );
  return run !== undefined && !run.timedOut && run.results.tests.length > 0 && !hasFailures(evidence, run.results);
}
