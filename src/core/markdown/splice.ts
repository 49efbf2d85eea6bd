/** Replaces `count` lines from `line`, which counts from 1. A line past the last one appends. */
export interface Splice {
  line: number;
  count: number;
  lines: string[];
}

/** Lines are counted as `wholeBody` counts them. */
const LINE_END = /(\r\r\n|\r\n|\r|\n)/;

/** Everything outside the splices stays as it is. New lines end as the text's first line does. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const parts = text.split(LINE_END);
  const lineEnd = parts[1] ?? "\n";
  const lines = parts.flatMap((part, at) => (at % 2 === 0 ? part + (parts[at + 1] ?? "") : [])).filter(Boolean);
  const pieces: string[] = [];
  let next = 0;
  for (const splice of [...splices].sort((a, b) => a.line - b.line)) {
    const kept = lines.slice(next, Math.max(next, splice.line - 1)).join("");
    const isOpen = kept !== "" && !/[\r\n]/.test(kept.slice(-1));
    pieces.push(kept, isOpen ? lineEnd : "", splice.lines.map((line) => line + lineEnd).join(""));
    next = Math.max(next, splice.line - 1 + splice.count);
  }
  return pieces.join("") + lines.slice(next).join("");
}
