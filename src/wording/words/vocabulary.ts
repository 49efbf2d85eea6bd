import type { FaultKind } from "../fault.ts";

/**
 * How much it takes to make up for a vague word.
 * - strong: a threshold, or another clause that states a result.
 * - mild: also a result verb in its own clause ("shows a clear error").
 * - weak: anything concrete at all ("the date filter works").
 */
export type Grade = "strong" | "mild" | "weak";

/** Each string is the source of a regular expression over plain text (see plain.ts), compiled on first use. */
export interface Vocabulary {
  /** Sets a pattern between word boundaries, in a language that has them. */
  whole: (pattern: string) => string;
  terms: readonly (readonly [FaultKind, Grade, string])[];
  /** Phrases in which a listed word means something concrete. */
  otherSenses: string;
  /** Conditions, purposes and scenery: what a sentence says besides its result. */
  asides: readonly string[];
  /** Matches where a clause starts. */
  clauseStart: string;
  /** Matches a clause that spells out the one before it. */
  detail: string;
  /** Verbs whose effect can be seen. They only ever rescue: a verb missing here flags nothing. */
  result: string;
  threshold: string;
  /** Words that name nothing in particular. */
  empty: string;
  /** One word, for counting what is concrete. */
  word: string;
}

/** A group of alternatives, from patterns separated by a comma and white space. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/,\s+/).join("|")})`;
}

/** A code span, a quotation or a link. */
export const LITERAL = "\ufffc";

/** From the start through "then", in Given/When/Then and EARS. Japanese criteria use these keywords too. */
export const FRAME = String.raw`^(?:[^\n]{0,200}\n)?(?:scenario|given|when|if|while|where)\b[^]{0,1500}?\bthen\b:?`;

export const NAMED_STANDARD =
  anyOf(String.raw`${LITERAL}, wcag, \brfc ?\d, \biso[ /-]?(?:iec )?\d, \bjis ?[a-z], \bpep[ -]?\d,
  owasp, \bnist\b, pci[ -]dss, gdpr, hipaa, soc ?2, semver, conventional commits, \bwai-aria, section 508, \baaa?\b,
  material design, human interface, \bhig\b, airbnb, \bpsr-?\d, eslint, prettier, biome, \bruff\b, clippy, rubocop,
  gofmt, rustfmt, swiftlint, lighthouse, \baxe\b, \w\.(?:md|json|ya?ml|toml|[jt]sx?|py|go|rs)\b, \badr[ -]?\d`);
