export interface CodeSpan {
  start: number;
  end: number;
  content: string;
}

/** Pairs runs of backticks as CommonMark does, in one pass. */
export function codeSpans(text: string): CodeSpan[] {
  if (!text.includes("`")) return [];
  const runs = Array.from(text.matchAll(/`+/g), (run) => ({ start: run.index, size: run[0].length, next: -1 }));
  const latest = new Map<number, { next: number }>();
  for (const run of runs) {
    const previous = latest.get(run.size);
    if (previous) previous.next = run.start;
    latest.set(run.size, run);
  }
  const spans: CodeSpan[] = [];
  let end = 0;
  for (const { start, size, next } of runs) {
    if (start < end || next < 0 || text[start - 1] === "\\") continue;
    end = next + size;
    spans.push({ start, end, content: text.slice(start + size, next).trim() });
  }
  return spans;
}

export const MASK = "\ufffc";

/** The text with each code span covered by `MASK`. Offsets stay, so a match in one can be cut from the other. */
export function maskCode(text: string): string {
  let masked = "";
  for (const { start, end } of codeSpans(text)) masked += text.slice(masked.length, start) + MASK.repeat(end - start);
  return masked + text.slice(masked.length);
}

/** Removes HTML comments outside code spans. Their line ends stay, so that lines keep their numbers. */
export function withoutComments(text: string): string {
  if (!text.includes("<!--")) return text;
  const masked = maskCode(text);
  let kept = "";
  let from = 0;
  for (let open = masked.indexOf("<!--"); open >= 0; open = masked.indexOf("<!--", from)) {
    const close = text.indexOf("-->", open + 2);
    if (close < 0) break;
    kept += text.slice(from, open) + text.slice(open, close).replace(/[^\n]+/g, "");
    from = close + 3;
  }
  return kept + text.slice(from);
}

/** Full-width ASCII as ASCII. Unlike NFKC, it keeps offsets. */
export function narrow(text: string): string {
  return text.replace(/[！-～\u3000]/g, (wide) =>
    wide === "\u3000" ? " " : String.fromCharCode(wide.charCodeAt(0) - 0xfee0),
  );
}

/** For comparing only: case, width, emphasis, backticks, escapes and spacing are set aside. */
export function fold(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[*`\\\p{Cf}]|<\/?(?:b|strong)>/gu, "")
    .replace(/[\s_]+/g, " ")
    .trim();
}

const UNSPACED = /[、-ヿ一-鿿！-～]/;

/** Joins wrapped lines. Japanese has no space at a wrap. */
export function unwrapLines(lines: readonly string[]): string {
  const isTight = (line: string, before: string): boolean =>
    UNSPACED.test(before.slice(-1)) && UNSPACED.test(line.slice(0, 1));
  return lines
    .map((line, index) => (isTight(line, lines[index - 1] ?? "") ? line : ` ${line}`))
    .join("")
    .trim();
}

export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let from = 0;
  for (const stop of maskCode(text).matchAll(/[.!?] +(?=[A-Z*\ufffc])|[。！？](?! ?[(（)）」])/g)) {
    sentences.push(text.slice(from, stop.index + 1).trim());
    from = stop.index + 1;
  }
  return [...sentences, text.slice(from).trim()].filter(Boolean);
}
