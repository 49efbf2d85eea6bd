import { oneLine } from "../../../core/findings/text.ts";
import type { Body } from "../../../core/markdown/outline.ts";
import type { GradedDocument } from "../document.ts";
import { parseBlocks } from "../parser.ts";
import { categoryOf, type GradeFinding, type RubricSeverity } from "../rubric.ts";
import { COMMENT, COMMENT_MARK } from "./content-hash.ts";

/** A body as its writer left it: no finding comments, and no blank lines at the top. */
export interface BareBody {
  text: string;
  /** The line in the file of a line of `text`, which counts from 0. */
  lineOf(index: number): number;
  /** The lines in the file that hold comments. */
  commentLines: number[];
  findings: GradeFinding[];
}

/** A comment in a code block is an example, and the writer's own. */
function linesOfCode(text: string, tooDeep?: (index: number) => Error): Set<number> {
  const lines = new Set<number>();
  for (const { type, map } of parseBlocks(text, tooDeep).tokens)
    if (map && (type === "fence" || type === "code_block")) for (let at = map[0]; at < map[1]; at += 1) lines.add(at);
  return lines;
}

export function bareBody(body: Body, tooDeep?: (line: number) => Error): BareBody {
  if (!body.text.includes(COMMENT_MARK)) {
    const text = body.text.replace(/^\n+/, "");
    const first = body.line + body.text.length - text.length;
    return { text, lineOf: (index) => first + index, commentLines: [], findings: [] };
  }
  const code = linesOfCode(body.text, tooDeep && ((index) => tooDeep(body.line + index)));
  const kept: { text: string; line: number }[] = [];
  const comments: { match: RegExpExecArray; line: number; above: number }[] = [];
  for (const [index, text] of body.text.split("\n").entries()) {
    const match = code.has(index) ? null : COMMENT.exec(text);
    if (match?.[0] === text) comments.push({ match, line: body.line + index, above: kept.length });
    else if (text !== "" || kept.length > 0) kept.push({ text, line: body.line + index });
  }
  const last = kept.at(-1)?.line ?? body.line;
  const lineOf = (index: number): number => kept[index]?.line ?? last + index - Math.max(kept.length - 1, 0);
  const findings = comments.map(({ match: [, severity, rule = "", line, message = ""], above }) => ({
    severity: severity as RubricSeverity,
    category: categoryOf(rule) ?? "quality",
    rule,
    line: Math.min(lineOf(line ? Number(line) - 1 : above), last),
    message: message.trim(),
  }));
  return {
    text: kept.map(({ text }) => text).join("\n"),
    lineOf,
    commentLines: comments.map(({ line }) => line),
    findings,
  };
}

/** `line` counts from 1 in the bare body. */
export function commentFor({ severity, rule, message }: GradeFinding, number: number, line: number): string {
  const id = `F${String(number).padStart(3, "0")}`;
  // Nothing in the text may end the comment. These are the stand-ins that specdojo writes.
  const safe = (text: string): string =>
    oneLine(text, 2000).replace(/--+/g, "—").replaceAll("<", "＜").replaceAll(">", "＞");
  const name = safe(rule).replaceAll(" ", "-");
  return `<!-- ${COMMENT_MARK} id=${id} severity=${severity} rule=${name} line=${line} ${safe(message)} -->`;
}

/** The findings of the grade that stands. */
export function findingsOf({ grade, record, front }: GradedDocument): GradeFinding[] {
  if (!grade) return [];
  return grade === record?.grade ? record.findings : bareBody(front.body).findings;
}

export function placedFindingsOf(document: GradedDocument): (GradeFinding & { file: string })[] {
  return findingsOf(document).map((finding) => ({ file: document.path, ...finding }));
}
