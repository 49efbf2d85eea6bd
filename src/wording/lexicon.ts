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
  readonly result: RegExp;
  threshold: RegExp;
  delivered: RegExp;
  /** What makes up for one kind of fault, in its own clause. */
  references: Partial<Record<FaultKind, RegExp>>;
  empty: RegExp;
  word: RegExp;
}

/**
 * V8 compiles a pattern twice, to bytecode and then to machine code, and the first takes most of the time. It skips
 * that step when the first text is this long. It also compiles apart for Latin-1 and for wider text, hence `filler`.
 */
const LONG_TEXT = 1000;

function compile(words: Vocabulary, filler: string): Lexicon {
  const longText = filler.repeat(LONG_TEXT);
  const ready = (pattern: string, flags = ""): RegExp => {
    const compiled = new RegExp(pattern, flags);
    longText.search(compiled);
    return compiled;
  };
  const everywhere = (pattern: string): RegExp => ready(words.whole(pattern), "g");
  let result: RegExp | undefined;
  return {
    terms: words.terms.map(([kind, grade, pattern]) => ({ kind, grade, pattern: everywhere(pattern) })),
    ...(words.claimBefore && { claimBefore: new RegExp(words.claimBefore) }),
    claimAfter: new RegExp(words.claimAfter),
    otherSenses: everywhere(words.otherSenses),
    frames: [...FRAMES, ...words.frames].map((pattern) => new RegExp(pattern)),
    asides: words.asides.map((pattern) => ready(pattern, "g")),
    clauseStart: new RegExp(words.clauseStart, "g"),
    detail: new RegExp(words.detail),
    leadIn: new RegExp(words.leadIn),
    get result(): RegExp {
      result ??= ready(words.whole(words.result));
      return result;
    },
    threshold: ready(words.threshold),
    delivered: new RegExp(words.delivered),
    references: { standard: new RegExp(NAMED_STANDARD), change: new RegExp(BASELINE) },
    empty: everywhere(words.empty),
    word: new RegExp(words.word, "g"),
  };
}

const lexicons = new Map<Vocabulary, Lexicon>();

/** By the text's script, since Japanese criteria hold English words. */
export function lexiconFor(text: string): Lexicon {
  const words = /[ぁ-ヶ一-龠]/.test(text) ? japanese : english;
  const lexicon = lexicons.get(words) ?? compile(words, words === japanese ? "。" : "\n");
  lexicons.set(words, lexicon);
  return lexicon;
}
