import type { FaultKind } from "./fault.ts";
import { english } from "./words/en.ts";
import { japanese } from "./words/ja.ts";
import { BASELINE, FRAMES, type Grade, NAMED_STANDARD, type Vocabulary } from "./words/vocabulary.ts";

/** A vocabulary, compiled. */
export interface Lexicon {
  terms: { kind: FaultKind; grade: Grade; pattern: RegExp }[];
  claimBefore?: RegExp;
  claimAfter: RegExp;
  otherSenses: RegExp;
  frames: RegExp[];
  asides: RegExp[];
  clauseStart: RegExp;
  detail: RegExp;
  leadIn: RegExp;
  result: RegExp;
  threshold: RegExp;
  delivered: RegExp;
  /** What makes up for one kind of fault, in its own clause. */
  references: Partial<Record<FaultKind, RegExp>>;
  empty: RegExp;
  word: RegExp;
}

function compile(words: Vocabulary): Lexicon {
  const everywhere = (pattern: string): RegExp => new RegExp(words.whole(pattern), "g");
  return {
    terms: words.terms.map(([kind, grade, pattern]) => ({ kind, grade, pattern: everywhere(pattern) })),
    ...(words.claimBefore && { claimBefore: new RegExp(words.claimBefore) }),
    claimAfter: new RegExp(words.claimAfter),
    otherSenses: everywhere(words.otherSenses),
    frames: [...FRAMES, ...words.frames].map((pattern) => new RegExp(pattern)),
    asides: words.asides.map((pattern) => new RegExp(pattern, "g")),
    clauseStart: new RegExp(words.clauseStart, "g"),
    detail: new RegExp(words.detail),
    leadIn: new RegExp(words.leadIn),
    result: new RegExp(words.whole(words.result)),
    threshold: new RegExp(words.threshold),
    delivered: new RegExp(words.delivered),
    references: { standard: new RegExp(NAMED_STANDARD), change: new RegExp(BASELINE) },
    empty: everywhere(words.empty),
    word: new RegExp(words.word, "g"),
  };
}

const compiled = new Map<Vocabulary, Lexicon>();

/** By the text's script, since Japanese criteria hold English words. */
export function lexiconFor(text: string): Lexicon {
  const words = /[ぁ-ヶ一-龠]/.test(text) ? japanese : english;
  const lexicon = compiled.get(words) ?? compile(words);
  compiled.set(words, lexicon);
  return lexicon;
}
