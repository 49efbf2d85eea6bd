/** Replaces the characters from `start` up to `end`. */
export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let [result, from] = ["", 0];
  for (const edit of [...edits].sort((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}

/** Edits of the part from `start` up to `end`, to be applied one after another. Their offsets count from `start`. */
export interface TextRevision {
  start: number;
  end: number;
  edits: TextEdit[];
}

export function applyRevisions(text: string, revisions: readonly TextRevision[]): string {
  const revised = revisions.map(({ start, end, edits }) => ({
    start,
    end,
    text: edits.reduce((part, edit) => applyEdits(part, [edit]), text.slice(start, end)),
  }));
  return applyEdits(text, revised);
}

export interface Line {
  /** Without its line end. */
  text: string;
  start: number;
  /** Where the next line starts. */
  next: number;
}

/** Lines are counted as `wholeBody` counts them. */
export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (const end of text.matchAll(/\r\r\n|\r\n|\r|\n/g)) {
    lines.push({ text: text.slice(start, end.index), start, next: end.index + end[0].length });
    start = end.index + end[0].length;
  }
  return [...lines, { text: text.slice(start), start, next: text.length }];
}

/** Counts from 1. */
export function lineAt(lines: readonly Line[], offset: number): number {
  let [low, high] = [0, lines.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((lines[middle]?.start ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low + 1;
}

/** The smallest edit that makes `after` of `before`, which stands at `offset`. It splits no character. */
export function editBetween(before: string, after: string, offset = 0): TextEdit {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head += 1;
  if (/[\ud800-\udbff]/.test(before[head - 1] ?? "")) head -= 1;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  if (/[\udc00-\udfff]/.test(before[before.length - tail] ?? "")) tail -= 1;
  return { start: offset + head, end: offset + before.length - tail, text: after.slice(head, after.length - tail) };
}
