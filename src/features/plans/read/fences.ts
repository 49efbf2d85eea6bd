// Plans often put a fenced block inside another of the same length, or leave one open. CommonMark would then take
// whole tasks for code, so fences are paired here, and only the prose between them goes to the outline.
import type { Line } from "../write/text-edit.ts";

export interface Fence {
  /** Indexes of its first and last line. */
  first: number;
  last: number;
  /** For a `json:metadata` fence: the offsets of its opening mark and of its content. */
  metadata?: { mark: number; start: number; end: number };
}

const MARK = /^[ \t]*(?:(?:[-*+]|\d{1,3}[.)]) +)?(`{3,}(?!`)|~{3,}(?!~))(.*)$/;
const METADATA = /(?<![`~])(?:`{3,}|~{3,})[ \t]*json ?[:：] ?metadata[ \t]*(?=\{|$)/i;

export function isFenceMark(line: string): boolean {
  return MARK.exec(line)?.[2]?.includes("`") === false;
}

/** The offset of the mark that ends a line, if one does. */
function closingMarkIn(text: string): number | undefined {
  const line = text.trimEnd();
  let at = line.length;
  while (line[at - 1] === "`" || line[at - 1] === "~") at -= 1;
  return line.length - at >= 3 ? at : undefined;
}

/** No line of JSON starts with a heading's or a fence's mark, so one that was left open ends there. */
function metadataFenceAt(lines: readonly Line[], first: number): Fence | undefined {
  const line = lines[first];
  const opening = line && !/^\s*>/.test(line.text) ? METADATA.exec(line.text) : null;
  if (!line || !opening) return undefined;
  const [mark, start] = [line.start + opening.index, line.start + opening.index + opening[0].length];
  let [last, end] = [first, start];
  for (let at = first, next = lines[at]; next; at += 1, next = lines[at]) {
    const from = Math.max(start, next.start);
    const text = next.text.slice(from - next.start);
    const closing = closingMarkIn(text);
    if (closing !== undefined) return { first, last: at, metadata: { mark, start, end: from + closing } };
    if (at > first && /^\s*(?:#|```|~~~|---)/.test(text)) break;
    if (text.trim() !== "") [last, end] = [at, from + text.length];
  }
  return { first, last, metadata: { mark, start, end } };
}

function scan(lines: readonly Line[], nests: boolean): { fences: Fence[]; isBalanced: boolean } {
  const fences: Fence[] = [];
  let open: { mark: string; first: number }[] = [];
  let isInComment = false;
  for (let at = 0; at < lines.length; at += 1) {
    const text = lines[at]?.text ?? "";
    isInComment ||= open.length === 0 && /^ {0,3}<!--/.test(text);
    if (isInComment) {
      isInComment = !text.includes("-->");
      continue;
    }
    const [, mark = "", info = ""] = MARK.exec(text) ?? [];
    const inner = open.at(-1);
    if (inner && !mark.startsWith(inner.mark)) continue;
    const metadata = inner && nests ? undefined : metadataFenceAt(lines, at);
    if (metadata) {
      fences.push(metadata);
      [open, at] = [[], metadata.last];
    } else if (inner && info.trim() === "") {
      open.pop();
      if (open.length === 0) fences.push({ first: inner.first, last: at });
    } else if (mark !== "" && !info.includes("`") && (nests || !inner)) open.push({ mark, first: at });
  }
  return { fences, isBalanced: open.length === 0 };
}

/** The outermost fences. A code fence that is never closed is none. */
export function fencesOf(lines: readonly Line[]): Fence[] {
  const nested = scan(lines, true);
  return (nested.isBalanced ? nested : scan(lines, false)).fences;
}
