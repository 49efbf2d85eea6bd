import { isKnownSource, scanSource } from "../../languages/source/scan.ts";
import { readObjects } from "../../system/git/trees.ts";
import { type Evidence, once } from "../evidence.ts";
import { isLockfile } from "../gates/setup.ts";
import { isFixtureAmongSource, isProse, roleOf } from "../yardstick/names.ts";

/** One line of source, taken apart so that a word in a string is not read as a comment or as code. */
export interface SourceLine {
  file: string;
  line: number;
  /** With comments and string literals blanked. Every character keeps its column. */
  code: string;
  comment: string;
  /** As written. */
  text: string;
  /** The few lines before it. */
  above(): string;
}

/** Every line of the changed files, as the base and as the commit have them. */
export interface Sides {
  before: SourceLine[];
  after: SourceLine[];
}

const LINES_ABOVE = 8;
const DATA = /\.(?:map|json|jsonl|csv|svg|patch|diff|po)$/;
/** A longer file is no source code, and would not fit in a string. */
const LARGEST_SOURCE = 256 * 1024 * 1024;

/** Is the file a program of the project, as opposed to a document, a lockfile or the input of a test? */
export function isProgram(path: string): boolean {
  const isTestInput = roleOf(path) === "fixture" && !isFixtureAmongSource(path);
  return !isProse(path) && !isLockfile(path) && !isTestInput && !DATA.test(path);
}

export async function sourceLines(file: string, text: string): Promise<SourceLine[]> {
  const blank = (piece: string): string => piece.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
  const [code, comments]: [string[], string[]] = [[], []];
  const theEnd = { kind: "string", start: text.length, end: text.length };
  let from = 0;
  for (const { kind, start, end } of [...(await scanSource(file, text)), theEnd]) {
    const [before, span] = [text.slice(from, start), text.slice(start, end)];
    code.push(before, blank(span));
    comments.push(blank(before), kind === "comment" ? span : blank(span));
    from = end;
  }
  const [lines, codeLines, commentLines] = [text.split("\n"), code.join("").split("\n"), comments.join("").split("\n")];
  return lines.map((line, index) => ({
    file,
    line: index + 1,
    text: line,
    code: codeLines[index] ?? "",
    comment: commentLines[index]?.trim() ?? "",
    above: () => lines.slice(Math.max(0, index - LINES_ABOVE), index).join("\n"),
  }));
}

/** Both sides of every changed program. A file is passed over only for what it is, never for what it holds. */
export const changedSource = once(async ({ repository, changes }: Evidence): Promise<Sides> => {
  const programs = changes.filter(({ path }) => isProgram(path));
  const oids = programs.flatMap(({ before, after }) => [before, after].flatMap((entry) => entry?.oid ?? []));
  const blobs = new Map<string, Buffer>();
  for await (const [oid, bytes] of readObjects(repository, oids)) blobs.set(oid, bytes);
  const linesOn = async (side: keyof Sides): Promise<SourceLine[]> => {
    const files = programs.map(({ path, [side]: entry }) => {
      const bytes = entry && blobs.get(entry.oid);
      if (!bytes || bytes.length > LARGEST_SOURCE) return [];
      const isBinary = bytes.includes(0) && !isKnownSource(path, bytes.toString("utf8", 0, 200));
      return isBinary ? [] : sourceLines(path, bytes.toString());
    });
    return (await Promise.all(files)).flat();
  };
  return { before: await linesOn("before"), after: await linesOn("after") };
});

/** It is the same for a line that was only moved or reformatted. */
const keyOf = (text: string): string => text.replace(/[\s"';]/g, "");

function lacking(lines: SourceLine[], others: SourceLine[], partOf: (line: SourceLine) => string): SourceLine[] {
  const counts = new Map<string, number>();
  for (const key of others.map(partOf).map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return lines.filter((line) => {
    const key = keyOf(partOf(line));
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0;
  });
}

/** The lines that the commit adds and `isMarked` picks. A marker in a comment is not new when its code changes. */
export function addedLines({ before, after }: Sides, isMarked: (line: SourceLine) => boolean): SourceLine[] {
  const marker = (line: SourceLine): string => (isMarked({ ...line, comment: "" }) ? line.text : line.comment);
  return lacking(after.filter(isMarked), before.filter(isMarked), marker);
}

/** The lines of the base that `isMarked` picks and that the commit no longer has, there or anywhere else. */
export function removedLines({ before, after }: Sides, isMarked: (line: SourceLine) => boolean): SourceLine[] {
  const withoutComment = ({ text, comment }: SourceLine): string => text.replace(comment, "");
  return lacking(before.filter(isMarked), after.filter(isMarked), withoutComment);
}
