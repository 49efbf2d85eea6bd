import type { Fault } from "./fault.ts";
import type { Lexicon } from "./lexicon.ts";
import type { Grade } from "./words/vocabulary.ts";

export interface Term extends Fault {
  grade: Exclude<Grade, "adjective" | "descriptor">;
}

export interface Clause {
  text: string;
  /** Its vague words. */
  terms: Term[];
  /** How many words are left without the vague and the empty ones. */
  concrete: number;
  readonly hasResult: boolean;
  isDetail: boolean;
  isLeadIn: boolean;
  /** Where it ends in the whole text. */
  end: number;
}

/** How far from an adjective to look for its role. */
const REACH = 60;

function gradeAt(grade: Grade, text: string, start: number, end: number, lexicon: Lexicon): Term["grade"] {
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
  const taken = new Uint8Array(text.length);
  for (const { kind, grade, pattern } of lexicon.terms) {
    for (const { 0: words, index: start } of text.matchAll(pattern)) {
      const end = start + words.length;
      if (taken.subarray(start, end).includes(1)) continue;
      taken.fill(1, start, end);
      terms.push({ kind, grade: gradeAt(grade, text, start, end, lexicon), start, end });
    }
  }
  const rest = text.replace(/./gs, (letter, at: number) => (taken[at] ? " " : letter));
  return { terms: terms.sort((a, b) => a.start - b.start), rest };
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

export function clausesOf(text: string, lexicon: Lexicon): Clause[] {
  const { terms, rest } = findTerms(text, lexicon);
  const starts = [0, ...Array.from(text.matchAll(lexicon.clauseStart), ({ index }) => index)];
  let next = 0;
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? text.length;
    const first = next;
    while ((terms[next]?.start ?? end) < end) next++;
    const own = text.slice(start, end).trimEnd();
    const ownTerms = terms.slice(first, next);
    return {
      text: own,
      terms: ownTerms,
      concrete: rest.slice(start, end).replace(lexicon.empty, " ").match(lexicon.word)?.length ?? 0,
      // Most criteria never ask, which spares compiling the pattern.
      get hasResult(): boolean {
        return lexicon.result.test(withoutOpinions(own, start, ownTerms));
      },
      end: start + own.length,
      isLeadIn: lexicon.leadIn.test(own) && !/[\n。.]/.test(text.charAt(end)),
      isDetail: lexicon.detail.test(own),
    };
  });
}
