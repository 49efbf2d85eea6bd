import { narrow } from "../../../core/markdown/inline.ts";
import { contactsIn } from "./contacts.ts";
import { englishNamesIn } from "./english.ts";
import { type FoundName, KINDS, type Kind } from "./found.ts";
import { japaneseNamesIn } from "./japanese.ts";
import { type KnownName, KnownNames, traceOf } from "./known.ts";

const VARIABLE = /\{\{var_\w{1,60}\}\}/g;
const NUMBERED = new RegExp(String.raw`\{\{var_(${KINDS.join("|")})_([1-9]\d{0,5})\}\}`, "g");
/** A mask can give its neighbour the boundary that it lacked, so the search is repeated. */
const MOST_PASSES = 8;

const variableOf = ({ kind, number }: KnownName): string => `{{var_${kind}_${number}}}`;

/** The text to search: the same offsets, narrow ASCII, and nothing where a variable stands. */
const viewOf = (text: string): string => narrow(text).replace(VARIABLE, (variable) => "\0".repeat(variable.length));

/** Of spans that overlap, the first to start wins, and then the longest. */
function apart<Span extends { start: number; end: number }>(spans: readonly Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (span.start >= (kept.at(-1)?.end ?? 0)) kept.push(span);
  return kept;
}

function replaced(text: string, spans: readonly { start: number; end: number; known: KnownName }[]): string {
  const pieces = spans.map(({ start, known }, at) => text.slice(spans[at - 1]?.end ?? 0, start) + variableOf(known));
  return pieces.join("") + text.slice(spans.at(-1)?.end ?? 0);
}

/** What can be told from the text alone: marked names, e-mail addresses and phone numbers. */
export function unmaskedIn(text: string): FoundName[] {
  const view = viewOf(text);
  const contacts = apart(contactsIn(view));
  // An address must go whole, whatever name seems to start before it.
  return contacts.length > 0 ? contacts : apart([...japaneseNamesIn(view), ...englishNamesIn(view)]);
}

/** Masks texts, and learns the names in them. One name keeps one number. */
export class Masker {
  private readonly known = new KnownNames();
  readonly names = this.known.all;

  constructor(names: readonly KnownName[]) {
    for (const name of names) this.known.add(name);
  }

  /** A name that has no marker to tell it by. It is also found without its spaces. */
  add(given: string): void {
    const { digest } = traceOf(given);
    const same = this.known.withDigest(digest);
    if (same.some(({ how }) => how === "given")) return;
    const { kind, number } = same[0] ?? this.known.unused("name");
    for (const name of new Set([given, given.replaceAll(" ", "")]))
      this.known.add({ kind, number, how: "given", ...traceOf(name) });
  }

  mask(given: string): string {
    this.reserve(given);
    let text = given;
    for (let pass = 0, before = ""; pass < MOST_PASSES && text !== before; pass += 1) {
      before = text;
      const marked = unmaskedIn(text).map((found) => ({ ...found, known: this.learn(found) }));
      text = replaced(text, marked.length > 0 ? marked : apart(this.known.mentionsIn(viewOf(text))));
    }
    return text;
  }

  /** A variable that a person or another tool wrote stands for somebody, so its number is not given again. */
  reserve(text: string): void {
    for (const [, written, digits] of text.matchAll(NUMBERED)) {
      const [kind, number] = [written as Kind, Number(digits)];
      if (!this.known.hasNumber(kind, number))
        this.known.add({ kind, number, how: "taken", digest: "", length: 0, hint: 0 });
    }
  }

  private learn({ kind, name }: FoundName): KnownName {
    const trace = traceOf(name);
    const old = this.known
      .withDigest(trace.digest)
      .find((known) => known.how === "given" || (known.how === "marked" && known.kind === kind));
    if (old) return old;
    // An address is always found by its shape, and a single letter would be found everywhere.
    const isSought = (kind === "company" || kind === "person") && !/^\p{Script=Latin}$/u.test(name);
    const known: KnownName = {
      ...this.known.unused(kind),
      how: "marked",
      ...trace,
      length: isSought ? name.length : 0,
    };
    const parts =
      kind === "person" ? name.split(/[ ・]/).filter((part) => part !== name && /^[^a-z][^.]+$/.test(part)) : [];
    this.known.add(known);
    for (const part of parts) this.known.add({ ...known, how: "part", ...traceOf(part) });
    return known;
  }
}

/** The variables that masking put into a text. */
export function variablesAdded(before: string, after: string): string[] {
  const old = new Set(before.match(VARIABLE));
  return [...new Set(after.match(VARIABLE))].filter((variable) => !old.has(variable));
}
