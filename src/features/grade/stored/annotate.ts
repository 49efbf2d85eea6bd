import type { Locale } from "../../../core/locale.ts";
import { wholeBody } from "../../../core/markdown/front-matter.ts";
import { applySplices, type Splice } from "../../../core/markdown/splice.ts";
import type { GradedDocument } from "../document.ts";
import { readFrontMatter } from "../front-matter.ts";
import { readGrade, type StoredGrade } from "../grade.ts";
import { parseBlocks } from "../parser.ts";
import type { GradeFinding } from "../rubric.ts";
import { type BareBody, bareBody, commentFor } from "./comments.ts";
import { contentHash } from "./content-hash.ts";
import { gradeSplice } from "./grade-lines.ts";

export interface Annotation {
  splices: Splice[];
  /** With the hash of the document as it will be. */
  grade: StoredGrade;
  /** With their lines in the document as it will be. */
  findings: GradeFinding[];
}

/** The first lines of the top-level blocks. A comment such as `prettier-ignore` stays next to the block under it. */
function blockStarts({ text }: BareBody): number[] {
  const starts: number[] = [];
  let joinedTo = -1;
  for (const { level, map, type, content } of parseBlocks(text).tokens) {
    if (level > 0 || !map) continue;
    if (map[0] !== joinedTo) starts.push(map[0]);
    joinedTo = type === "html_block" && content.trimStart().startsWith("<!--") ? map[1] : -1;
  }
  return starts;
}

function commentSplices(bare: BareBody, findings: readonly GradeFinding[], lastLine: number): Splice[] {
  const starts = blockStarts(bare);
  const added = new Map<number, string[]>();
  for (const [number, finding] of findings.entries()) {
    const line = finding.line ?? 0;
    const above = bare.commentLines.filter((at) => at > bare.lineOf(0) && at < line).length;
    const index = Math.max(0, line - bare.lineOf(0) - above);
    const place = Math.min(bare.lineOf(starts.findLast((start) => start <= index) ?? 0), lastLine);
    added.set(place, [...(added.get(place) ?? []), commentFor(finding, number + 1, index + 1)]);
  }
  return [
    ...[...added].map(([line, lines]) => ({ line, count: 0, lines })),
    ...bare.commentLines.map((line) => ({ line, count: 1, lines: [] })),
  ];
}

/** A line that is itself replaced stays where its replacement starts. */
function moved(line: number, splices: readonly Splice[]): number {
  let result = line;
  for (const splice of splices) {
    if (splice.line + splice.count <= line) result += splice.lines.length - splice.count;
    else if (splice.line <= line) result -= line - splice.line;
  }
  return result;
}

/**
 * The edits that put a grade in the document itself. Undefined where they would change what it says, as in front
 * matter that is broken or all on one line.
 */
export function annotate(
  { text, front }: GradedDocument,
  grade: StoredGrade,
  findings: readonly GradeFinding[],
  lang: Locale,
): Annotation | undefined {
  if (front.broken) return undefined;
  const afterEnd = front.body.line + front.body.text.split("\n").length - 1;
  const comments = commentSplices(bareBody(front.body), findings, afterEnd);
  const draft = applySplices(text, [gradeSplice(front.yaml, grade), ...comments]);
  const after = readFrontMatter(wholeBody(draft), lang);
  const written = readGrade(after.grade);
  // A document's first grade brings the key `specdojo` with it, which is hashed.
  const withoutNewKey = (canonical: string): string => canonical.replace(/^specdojo: (?:\{\}|null)\n|^\{\}\n/m, "");
  const hashOf = ({ canonical, body }: typeof front): string =>
    contentHash({ canonical: withoutNewKey(canonical), body });
  if (typeof written === "string" || written.at !== grade.graded_at || hashOf(after) !== hashOf(front))
    return undefined;
  const hashed = { ...grade, content_hash: contentHash(after) };
  const splices = [gradeSplice(front.yaml, hashed), ...comments];
  return {
    splices,
    grade: hashed,
    findings: findings.map((finding) => (finding.line ? { ...finding, line: moved(finding.line, splices) } : finding)),
  };
}
