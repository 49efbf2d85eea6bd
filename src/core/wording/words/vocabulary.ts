import type { FaultKind } from "../fault.ts";

/**
 * How much it takes to make up for a vague word.
 * - strong: a threshold, or another clause that states a result.
 * - mild: also a result verb in its own clause ("shows a clear error").
 * - adjective: strong where it is the claim itself ("errors are clear"), otherwise mild.
 * - descriptor: strong as the claim itself, otherwise weak, since it can describe a thing ("a subtle shadow").
 * - weak: anything concrete at all ("the date filter works").
 */
export type WordGrade = "strong" | "mild" | "adjective" | "descriptor" | "weak";

/**
 * A whole sentence that names a thing and states no result: "Login works properly", "Import is implemented".
 * Its words are concrete one by one, so it is told by its shape: what stands before the words at fault, those words,
 * and what follows them to the end.
 */
export type Hollow = readonly [kind: FaultKind, before: string, words: string, after: string];

/** Shapes too loose to flag by themselves. They count in a short criterion that offers nothing to observe. */
export interface Bare {
  /** In characters. A longer criterion is taken to say something. */
  longest: number;
  /** Matches a sign of something to observe, anywhere in the criterion. */
  evidence: string;
  shapes: readonly Hollow[];
}

export function patternOf([, before, words, after]: Hollow): string {
  return `^( *(?! )${before})(${words})${after}`;
}

/** Each string is the source of a regular expression over plain text (see plain.ts), compiled on first use. */
export interface Vocabulary {
  /** Sets a pattern between word boundaries, in a language that has them. */
  whole: (pattern: string) => string;
  terms: readonly (readonly [FaultKind, WordGrade, string])[];
  hollow: readonly Hollow[];
  /** Japanese has none: there a sound criterion often ends in a noun, and such shapes cost precision. */
  bare?: Bare;
  /** An adjective is the claim itself if the text before it, or the text after it, matches. */
  claimBefore?: string;
  claimAfter: string;
  /** Phrases in which a listed word means something concrete. */
  otherSenses: string;
  /** What comes before the result clause in a scenario, besides `FRAMES`. */
  frames: readonly string[];
  /** Conditions, purposes and scenery: what a sentence says besides its result. */
  asides: readonly string[];
  /** Matches where a clause starts. */
  clauseStart: string;
  /** Matches a clause that spells out the one before it. */
  detail: string;
  /** Matches a clause that only leads up to the next one, so states no result of its own. */
  leadIn: string;
  /** Verbs whose effect can be seen. They only ever rescue: a verb missing here flags nothing. */
  result: string;
  threshold: string;
  /** Verbs that make a topic a thing to deliver: "error handling is implemented". */
  delivered: string;
  /** Words that name nothing in particular. */
  empty: string;
  /** One word, for counting what is concrete. */
  word: string;
}

/**
 * A group of alternatives, from patterns separated by a comma and white space. One that starts by looking behind does so
 * at every word of a text, so a long look behind goes after its word.
 */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/,\s+/).join("|")})`;
}

/** Stands for a code span, a quotation or a link. It is Latin-1, since V8 compiles a pattern anew for wider text. */
export const LITERAL = "¤";

/** What comes before the result in Given/When/Then and EARS. Japanese criteria use these keywords too. */
export const FRAMES = [
  String.raw`^(?:[^\n]{0,200}\n)?(?:scenario|given|when|if|while|where)\b[^]{0,1500}?\bthen\b:?`,
  String.raw`^(?:when|if|while|where) [^\n]{1,400}?(?=\bthe (?:[\w-]+ ){1,3}shall\b)`,
];

export const NAMED_STANDARD =
  anyOf(String.raw`${LITERAL}, wcag, \brfc ?\d, \biso[ /-]?(?:iec )?\d, \bjis ?[a-z], \bpep[ -]?\d,
  owasp, \bnist\b, pci[ -]dss, gdpr, hipaa, soc ?2, semver, conventional commits, \bwai-aria, section 508, \baaa?\b,
  material design, human interface, \bhig\b, airbnb, \bpsr-?\d, eslint, prettier, biome, \bruff\b, clippy, rubocop,
  gofmt, rustfmt, swiftlint, lighthouse, \baxe\b, \w\.(?:md|json|ya?ml|toml|[jt]sx?|py|go|rs)\b, \badr[ -]?\d`);

/** What a change is measured against. */
export const BASELINE = String.raw`\b(?:vs|versus|baseline|benchmarks?)\b|\bimproves? (?:over|upon) (?!time|the (?:old|current|previous|existing))|(?<![来前状行存])と(?:比較し|比べ)|ベースライン|ベンチマーク`;
