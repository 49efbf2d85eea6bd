import type { FaultKind } from "./fault.ts";
import { english } from "./words/en.ts";
import { japanese } from "./words/ja.ts";
import { type Grade, NAMED_STANDARD, type Vocabulary } from "./words/vocabulary.ts";

/** A vocabulary, compiled. */
export interface Lexicon {
  terms: { kind: FaultKind; grade: Grade; pattern: RegExp }[];
  otherSenses: RegExp;
  asides: RegExp[];
  clauseStart: RegExp;
  detail: RegExp;
  result: RegExp;
  threshold: RegExp;
  namedStandard: RegExp;
  empty: RegExp;
  word: RegExp;
}

function compile(words: Vocabulary): Lexicon {
  const everywhere = (pattern: string): RegExp => new RegExp(words.whole(pattern), "g");
  return {
    terms: words.terms.map(([kind, grade, pattern]) => ({ kind, grade, pattern: everywhere(pattern) })),
    otherSenses: everywhere(words.otherSenses),
    asides: words.asides.map((pattern) => new RegExp(pattern, "g")),
    clauseStart: new RegExp(words.clauseStart, "g"),
    detail: new RegExp(words.detail),
    result: new RegExp(words.whole(words.result)),
    threshold: new RegExp(words.threshold),
    namedStandard: new RegExp(NAMED_STANDARD),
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
