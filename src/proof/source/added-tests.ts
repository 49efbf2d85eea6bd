// A change that only adds tests to a file leaves its other tests as they were, so no experiment has to run those.
import type { Evidence } from "../evidence.ts";
import type { Touched } from "../yardstick/touched.ts";
import { changedFiles } from "./changed-files.ts";
import { rangeOf } from "./test-files.ts";

const IMPORT = /^(?:import|from|use) |^(?:const|let|var) [^=]+= require\([^()]*\);?$/;
/** One line of an import that takes several: a name, or a package of Go's. */
const IMPORTED_NAME = /^(?:(?:type )?[\w$]+,?|"[\w./-]+")$/;
/** A comment that instructs no tool, the start of a group of tests, or the end of one. */
const INERT =
  /^(?:\/\/|#) [^@]*$|^#\[test\]$|^(?:describe|suite|context)\((["'`]).*\1, (?:\(\) =>|function ?\(\)) ?\{$|^class \w+(?:\((?:unittest\.)?TestCase\))?:$|^[)};]+$/;

const wordsOf = (text: string): string[] => text.match(/[\w$]+/g) ?? [];
const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

/** The names that an import brings in, without the module that they come from. */
function importedBy(line: string): string[] {
  const names = line.startsWith('"')
    ? (line.split("/").at(-1) ?? "")
    : line.replace(/(["']).*?\1|^from \S+|\w+::/g, "");
  return wordsOf(names).filter((word) => !/^(?:import|from|use|const|let|var|require|type|as)$/.test(word));
}

/** The import without the members of its list that are new. */
function withoutNewNames(line: string, known: ReadonlySet<string>): string {
  const without = (member: string, name: string): string => (known.has(name) ? member : "");
  return line.replace(/(?<=[{ ])([\w$]+), /g, without).replace(/, ([\w$]+)(?= ?\}|$)/g, without);
}

/**
 * Is `rest`, which is the file without its new tests, the old file but for groups, comments and imports of new names?
 * A name that the old file has would put something else in the place of what its tests call.
 */
export function isSameBesideTests(old: string, rest: string): boolean {
  const [before, known] = [linesOf(old), new Set(wordsOf(old))];
  const areNew = (names: string[]): boolean => names.length > 0 && names.every((name) => !known.has(name));
  let at = 0;
  for (const line of linesOf(rest)) {
    const was = before[at] ?? "";
    if (line === was || (IMPORT.test(line) && withoutNewNames(line, known) === was)) at += 1;
    else if (!INERT.test(line) && !((IMPORT.test(line) || IMPORTED_NAME.test(line)) && areNew(importedBy(line))))
      return false;
  }
  return at === before.length;
}

/** False too where that cannot be told. */
export async function onlyAddsTests(evidence: Evidence, { path, role, overlay, before }: Touched): Promise<boolean> {
  const tests = evidence.after.tests.filter(({ file }) => file === path);
  const file = (await changedFiles(evidence)).find((one) => one.path === path);
  if (role !== "test" || !file || tests.length === 0) return false;
  if (!before) return true;
  const old = evidence.before.tests.filter((test) => test.file === path);
  if (old.length === 0 || old.some(({ id, status }) => evidence.after.get(id)?.status !== status)) return false;
  const lines = file.text.split("\n");
  for (const test of tests.filter(({ id }) => !evidence.before.get(id))) {
    const range = await rangeOf(evidence, test);
    if (range) lines.fill("", range.first - 1, range.last);
  }
  const measuring = overlay?.part ?? ((text: string): string => text);
  return isSameBesideTests(measuring(file.old), measuring(lines.join("\n")));
}
