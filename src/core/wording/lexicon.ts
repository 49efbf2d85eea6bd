import type { FaultKind } from "./fault.ts";
import { sieveFor } from "./sieve/sieve.ts";
import { CUES } from "./sieve/table.ts";
import { english } from "./words/en.ts";
import { japanese } from "./words/ja.ts";
import {
  BASELINE,
  FRAMES,
  type Hollow,
  NAMED_STANDARD,
  patternOf,
  type Vocabulary,
  type WordGrade,
} from "./words/vocabulary.ts";

/** Gives a pattern, unless it surely has no match in the text. */
export type Sought = (text: string) => RegExp | undefined;

export interface Shape {
  kind: FaultKind;
  sought: Sought;
}

/** A vocabulary, compiled. */
export interface Lexicon {
  /** The terms that may be in a text, in the order of the list. */
  termsFor(text: string): { kind: FaultKind; grade: WordGrade; pattern(): RegExp }[];
  claimBefore?: RegExp;
  claimAfter: RegExp;
  otherSenses: Sought;
  frames: Sought[];
  asides: Sought[];
  hollow: Shape[];
  bare?: { longest: number; evidence(): RegExp; shapes: Shape[] };
  clauseStart: RegExp;
  detail: RegExp;
  leadIn: RegExp;
  result(): RegExp;
  threshold(): RegExp;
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

function lazily(compile: () => RegExp): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    pattern ??= compile();
    return pattern;
  };
}

/** `cues` are in the order of `cuesIn`. A pattern is compiled when a text first has one of its cues. */
function compile(words: Vocabulary, cues: readonly string[][], filler: string): Lexicon {
  const longText = filler.repeat(LONG_TEXT);
  const ready = (pattern: string, flags = ""): RegExp => {
    const compiled = new RegExp(pattern, flags);
    longText.search(compiled);
    return compiled;
  };
  const everywhere = (pattern: string): RegExp => ready(words.whole(pattern), "g");
  const cued = sieveFor(cues);
  const terms = words.terms.map(([kind, grade, source]) => ({
    kind,
    grade,
    pattern: lazily(() => everywhere(source)),
  }));
  let taken = terms.length;
  const seek = (compile: () => RegExp): Sought => {
    const [index, pattern] = [taken++, lazily(compile)];
    return (text) => (cued(text).includes(index) ? pattern() : undefined);
  };
  const { bare } = words;
  const shapeOf = (shape: Hollow): Shape => ({ kind: shape[0], sought: seek(() => ready(patternOf(shape))) });
  return {
    termsFor: (text) =>
      cued(text)
        .map((index) => terms[index])
        .filter((term) => term !== undefined),
    ...(words.claimBefore && { claimBefore: new RegExp(words.claimBefore) }),
    claimAfter: new RegExp(words.claimAfter),
    otherSenses: seek(() => everywhere(words.otherSenses)),
    frames: [...FRAMES, ...words.frames].map((pattern) => seek(() => new RegExp(pattern))),
    asides: words.asides.map((pattern) => seek(() => ready(pattern, "g"))),
    hollow: words.hollow.map(shapeOf),
    ...(bare && {
      bare: { longest: bare.longest, evidence: lazily(() => ready(bare.evidence)), shapes: bare.shapes.map(shapeOf) },
    }),
    clauseStart: new RegExp(words.clauseStart, "g"),
    detail: new RegExp(words.detail),
    leadIn: new RegExp(words.leadIn),
    result: lazily(() => ready(words.whole(words.result))),
    threshold: lazily(() => ready(words.threshold)),
    delivered: new RegExp(words.delivered),
    references: { standard: new RegExp(NAMED_STANDARD), change: new RegExp(BASELINE) },
    empty: everywhere(words.empty),
    word: new RegExp(words.word, "g"),
  };
}

const lexicons: { english?: Lexicon; japanese?: Lexicon } = {};

/** By the text's script, since Japanese criteria hold English words. */
export function lexiconFor(text: string): Lexicon {
  if (/[ぁ-ヶ一-龠]/.test(text)) {
    lexicons.japanese ??= compile(japanese, CUES.japanese, "。");
    return lexicons.japanese;
  }
  lexicons.english ??= compile(english, CUES.english, "\n");
  return lexicons.english;
}
