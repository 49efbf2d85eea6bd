export interface SourceSpan {
  kind: "comment" | "string";
  start: number;
  end: number;
}

/** Finds the comments and string literals of a text, with their delimiters, in order. */
export type Scanner = (text: string) => SourceSpan[] | Promise<SourceSpan[]>;

/** One way to write a comment or a literal. */
export interface Token {
  /** Absent for text that is only stepped over, such as an escaped quote. */
  kind?: SourceSpan["kind"];
  /** Has no capturing group. */
  open: RegExp;
  /** Where it ends, given where its opener ends. Undefined if its line does not close it, so that it was none. */
  close(text: string, from: number, opener: string): number | undefined;
}

interface Quoting {
  /** It may span lines. */
  lines?: boolean;
  /** A backslash escapes nothing. */
  raw?: boolean;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  if (end < 0) return text.length;
  return end > from && text[end - 1] === "\r" ? end - 1 : end;
}

/** Just past the next `closer`, or the end of the text. */
export function past(text: string, from: number, closer: string): number {
  const at = text.indexOf(closer, from);
  return at < 0 ? text.length : at + closer.length;
}

function pastQuote(text: string, from: number, quote: string, { lines, raw }: Quoting): number | undefined {
  for (let at = from; at < text.length; at++) {
    if (text[at] === "\\" && !raw) at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    else if (text.startsWith(quote, at)) return at + quote.length;
    else if (text[at] === "\n" && !lines) return undefined;
  }
  return lines ? text.length : undefined;
}

/** A literal that ends with what it starts with. */
export function quoted(open: RegExp, options: Quoting = {}): Token {
  return { kind: "string", open, close: (text, from, quote) => pastQuote(text, from, quote, options) };
}

export function lineComment(open: RegExp): Token {
  return { kind: "comment", open, close: lineEnd };
}

export function block(kind: SourceSpan["kind"], open: RegExp, closer: (opener: string) => string): Token {
  return { kind, open, close: (text, from, opener) => past(text, from, closer(opener)) };
}

/** A token that its opener matches to the end. */
export function whole(open: RegExp, kind?: SourceSpan["kind"]): Token {
  return { kind, open, close: (_text, from) => from };
}

/** Finds these tokens from left to right. Where two start at one place, the earlier in the list wins. */
export function scanTokens(tokens: readonly Token[], text: string): SourceSpan[] {
  const openers = new RegExp(tokens.map(({ open }) => `(${open.source})`).join("|"), "gmu");
  // An opener that failed is not tried again on its line, which keeps a long line linear.
  const failedUntil = new Map<string, number>();
  const spans: SourceSpan[] = [];
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const { 0: opener, index: start } = match;
    const token = tokens[match.indexOf(opener, 1) - 1];
    if (!token || start < (failedUntil.get(opener) ?? 0)) continue;
    const end = token.close(text, openers.lastIndex, opener);
    if (end === undefined) {
      failedUntil.set(opener, unescapedLineEnd(text, start));
      continue;
    }
    if (token.kind) spans.push({ kind: token.kind, start, end });
    openers.lastIndex = end;
  }
  return spans;
}

function unescapedLineEnd(text: string, from: number): number {
  return pastQuote(text, from, "\n", {}) ?? text.length;
}

export function byTokens(tokens: readonly Token[]): Scanner {
  return (text) => scanTokens(tokens, text);
}

export const slashes = lineComment(/\/\//);
export const hash = lineComment(/#/);
export const stars = block("comment", /\/\*/, () => "*/");
export const quotes = quoted(/["']/);
/** Where text may be prose, an apostrophe inside a word opens nothing. */
export const quotesBesideProse = quoted(/"|(?<!\w)'/);
/** No string spans lines, so a quote that is misread hides no more than the rest of its line. */
export const LIKE_C = [slashes, stars, quotes];

/** The text with these comments turned into spaces and these literals into quotes. Every offset and line stays. */
export function blanked(text: string, spans: readonly SourceSpan[]): string {
  let code = "";
  for (const { kind, start, end } of spans) {
    code += text.slice(code.length, start) + text.slice(start, end).replace(/[^\n]/g, kind === "string" ? '"' : " ");
  }
  return code + text.slice(code.length);
}
