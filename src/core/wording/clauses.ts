import { matchesOf } from "../markdown/inline.ts";
import type { Fault } from "./fault.ts";
import type { Lexicon } from "./lexicon.ts";
import type { WordGrade } from "./words/vocabulary.ts";

export interface Term extends Fault {
  grade: Exclude<WordGrade, "adjective" | "descriptor">;
}

/** How far from an adjective to look for its role. */
const REACH = 60;

function gradeAt(grade: WordGrade, text: string, start: number, end: number, lexicon: Lexicon): Term["grade"] {
  if (grade !== "adjective" && grade !== "descriptor") return grade;
  const isClaim =
    lexicon.claimAfter.test(text.slice(end, end + REACH)) ||
    lexicon.claimBefore?.test(text.slice(Math.max(start - REACH, 0), start));
  if (isClaim) return "strong";
  return grade === "adjective" ? "mild" : "weak";
}

/** Where two terms overlap, the one listed first wins. Also gives the text with the terms blanked. */
function findTerms(text: string, lexicon: Lexicon): { terms: Term[]; rest: string } {
  const terms: Term[] = [];
  let taken: Uint8Array | undefined;
  for (const { kind, grade, pattern } of lexicon.termsFor(text)) {
    for (const { 0: words, index: start } of matchesOf(text, pattern())) {
      taken ??= new Uint8Array(text.length);
      const end = start + words.length;
      if (taken.subarray(start, end).includes(1)) continue;
      taken.fill(1, start, end);
      terms.push({ kind, grade: gradeAt(grade, text, start, end, lexicon), start, end });
    }
  }
  if (!taken) return { terms, rest: text };
  let rest = "";
  for (const { start, end } of terms.sort((a, b) => a.start - b.start))
    rest += text.slice(rest.length, start) + " ".repeat(end - start);
  return { terms, rest: rest + text.slice(rest.length) };
}

/** The verb in "users report confidence" belongs to the opinion, and states no result. */
function withoutOpinions(clause: string, offset: number, terms: readonly Term[]): string {
  let kept = "";
  for (const { kind, start, end } of terms) {
    const words = clause.slice(start - offset, end - offset);
    if (kind === "taste" && words.includes(" "))
      kept += clause.slice(kept.length, start - offset) + "x".repeat(words.length);
  }
  return kept + clause.slice(kept.length);
}

/** Each pattern is tried only when it is asked about. Most criteria ask little, which also spares compiling it. */
export class Clause {
  private counted: number | undefined;

  constructor(
    readonly text: string,
    /** Its vague words. */
    readonly terms: Term[],
    /** Where it starts in the whole text. */
    private readonly start: number,
    /** Its text with the terms blanked. */
    private readonly rest: string,
    /** The character that starts the next clause. */
    private readonly next: string,
    private readonly lexicon: Lexicon,
  ) {}

  /** Where it ends in the whole text. */
  get end(): number {
    return this.start + this.text.length;
  }

  /** How many words are left without the vague and the empty ones. */
  get concrete(): number {
    this.counted ??= this.rest.replace(this.lexicon.empty, " ").match(this.lexicon.word)?.length ?? 0;
    return this.counted;
  }

  /** As `concrete > 0`, but reads no further than the first such word. */
  get isConcrete(): boolean {
    const { rest, lexicon } = this;
    const { empty, word } = lexicon;
    for (let from = 0; from < rest.length; from = empty.lastIndex) {
      empty.lastIndex = from;
      const next = empty.exec(rest);
      if (rest.slice(from, next?.index).search(word) >= 0) return true;
      if (!next) break;
    }
    return false;
  }

  get hasResult(): boolean {
    return this.lexicon.result().test(withoutOpinions(this.text, this.start, this.terms));
  }

  get isLeadIn(): boolean {
    return this.lexicon.leadIn.test(this.text) && !/[\n。.]/.test(this.next);
  }

  get isDetail(): boolean {
    return this.lexicon.detail.test(this.text);
  }
}

export function clausesOf(text: string, lexicon: Lexicon): { clauses: Clause[]; terms: Term[] } {
  const { terms, rest } = findTerms(text, lexicon);
  const ends = matchesOf(text, lexicon.clauseStart).map(({ index }) => index);
  ends.push(text.length);
  let next = 0;
  const clauses = ends.map((end, index) => {
    const start = index > 0 ? (ends[index - 1] ?? 0) : 0;
    const first = next;
    while ((terms[next]?.start ?? end) < end) next++;
    const own = text.slice(start, end).trimEnd();
    return new Clause(own, terms.slice(first, next), start, rest.slice(start, end), text.charAt(end), lexicon);
  });
  return { clauses, terms };
}
