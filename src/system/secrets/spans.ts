/** From the first character of a secret to the one after its last. */
export type SecretSpan = readonly [start: number, end: number];

type Picker = (match: RegExpExecArray) => SecretSpan | undefined;

export const MASK = "[redacted]";

/** Spans may overlap, and come in any order. */
export function masked(text: string, spans: readonly SecretSpan[], mask = MASK): string {
  let result = "";
  let done = 0;
  for (const [start, end] of spans.toSorted((one, other) => one[0] - other[0])) {
    if (start >= done) result += text.slice(done, start) + mask;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Visits the matches of a global pattern. Where `pick` gives a span that ends later, the search goes on from there. */
export function spansOf(text: string, pattern: RegExp, pick: Picker): SecretSpan[] {
  const spans: SecretSpan[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const span = pick(match);
    if (!span) continue;
    spans.push(span);
    pattern.lastIndex = Math.max(pattern.lastIndex, span[1]);
  }
  return spans;
}

const TRIPLES = 1 << 18;
/** Six bits of each of the last three characters, without their case. Other triples may share the number. */
const roll = (triple: number, code: number): number =>
  ((triple << 6) | (code & 31) | ((code >> 1) & 32)) & (TRIPLES - 1);

/**
 * Visits each place where one of these texts, of three characters or more, may begin. To try many texts everywhere is
 * slow, and one table look-up rules out most places.
 */
export function startFinder(starts: readonly string[]): (text: string, visit: (at: number) => void) => void {
  const mayStart = new Uint8Array(TRIPLES);
  for (const start of starts) mayStart[[0, 1, 2].map((at) => start.charCodeAt(at)).reduce(roll, 0)] = 1;
  return (text, visit) => {
    let triple = 0;
    for (let at = 0, length = text.length; at < length; at += 1) {
      triple = roll(triple, text.charCodeAt(at));
      if (mayStart[triple] === 1 && at >= 2) visit(at - 2);
    }
  };
}

/** As `spansOf`, for a sticky pattern whose matches begin with one of these texts. */
export function searcher(starts: readonly string[], pattern: RegExp): (text: string, pick: Picker) => SecretSpan[] {
  const startsIn = startFinder(starts);
  return (text, pick) => {
    const spans: SecretSpan[] = [];
    let done = 0;
    startsIn(text, (at) => {
      if (at < done) return;
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) return;
      const span = pick(match);
      done = span?.[1] ?? match.index + match[0].length;
      if (span) spans.push(span);
    });
    return spans;
  };
}
