import { type SecretSpan, spansOf } from "./spans.ts";

const BEGIN = /-----BEGIN[A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
/** A key's line ends at a line end, at one written as JSON, or at a marker. */
const LINE_END = /\n|\\n|-----END|(?=-----BEGIN)/g;
/** With the backslash, for JSON that escapes `/` or `+`. An unbounded run of megabytes can overflow the matcher's stack. */
const BASE64 = /[A-Za-z0-9+/=\\]{1,65536}/g;
const SHORTEST_FULL_LINE = 40;
/** This leaves room for a key's own headers. After more such lines, a program has only mentioned the marker. */
const OTHER_LINES_ALLOWED = 6;

/** The backslashes at the end belong to an escaped line end or quote. */
function withoutEscapes(run: string): string {
  let end = run.length;
  while (run[end - 1] === "\\" || (run[end - 1] === "r" && run[end - 2] === "\\")) end -= 1;
  return run.slice(0, end);
}

/**
 * Finds the body of a PEM private key, whose lines may come in several texts.
 * They may also have something around them: a diff's sign, a line number, quotes.
 */
export class KeyFinder {
  /** How many more lines that are not base64 may come. It is zero outside a key. */
  private linesAllowed = 0;
  private afterFullLine = false;

  find(text: string): SecretSpan[] {
    const spans: SecretSpan[] = [];
    let at = 0;
    while (at < text.length) {
      if (this.linesAllowed === 0) {
        BEGIN.lastIndex = at;
        if (!BEGIN.test(text)) break;
        at = BEGIN.lastIndex;
        this.linesAllowed = OTHER_LINES_ALLOWED;
        this.afterFullLine = false;
      }
      LINE_END.lastIndex = at;
      const { index: end, 0: mark } = LINE_END.exec(text) ?? { index: text.length, 0: "\n" };
      for (const [start, stop] of this.findInLine(text.slice(at, end))) spans.push([at + start, at + stop]);
      if (!mark.endsWith("\n") && mark !== "\\n") this.linesAllowed = 0;
      at = end + mark.length;
    }
    return spans;
  }

  private findInLine(line: string): SecretSpan[] {
    let shortLast: SecretSpan | undefined;
    let isFull = false;
    const spans = spansOf(line, BASE64, ({ 0: found, index }) => {
      const run = withoutEscapes(found);
      const span: SecretSpan = [index, index + run.length];
      if (run.length >= SHORTEST_FULL_LINE && /[A-Z]/.test(run)) {
        isFull = true;
        shortLast = undefined;
        return span;
      }
      if ((isFull || this.afterFullLine) && run.length >= 4 && run !== "redacted") shortLast = span;
      return undefined;
    });
    this.linesAllowed = isFull ? OTHER_LINES_ALLOWED : this.linesAllowed - 1;
    // Code that builds a key has an escaped line end and then a real one.
    if (isFull || /\w/.test(line)) this.afterFullLine = isFull;
    return shortLast ? [...spans, shortLast] : spans;
  }
}
