import { type Clause, clausesOf, type Term } from "./clauses.ts";
import type { Fault } from "./fault.ts";
import { type Lexicon, lexiconFor, type Shape, type Sought } from "./lexicon.ts";
import { LITERAL } from "./words/vocabulary.ts";

export interface Judgement {
  fault?: Fault;
  doubtful: boolean;
  /** In a sentence that passes: "works" or "properly", with a subject and nothing else. */
  bareClaim?: Fault;
}

/** With this many concrete words, a clause says something whatever its verb. */
const SUBSTANTIAL = 4;
/** With this many, a mild word is a side remark; so is a strong one, given a result verb. */
const DETAILED = 6;
/** The length of an ending such as がないこと. */
const ENDING = 5;

const concreteIn = (clauses: readonly Clause[]): number => clauses.reduce((sum, { concrete }) => sum + concrete, 0);
const faultOf = ({ kind, start, end }: Term): Fault => ({ kind, start, end });

/** The search is far cheaper than a replacement that finds nothing. */
function covered(text: string, sought: Sought, cover: string): string {
  const pattern = sought(text);
  return !pattern || text.search(pattern) < 0 ? text : text.replace(pattern, (words) => cover.repeat(words.length));
}

function without(patterns: readonly Sought[], text: string): string {
  return patterns.reduce((rest, pattern) => covered(rest, pattern, " "), text);
}

/** The clause's vague word that nothing in the clause makes up for. */
function standingTerm(clause: Clause, isDetailed: boolean, lexicon: Lexicon): Term | undefined {
  const vague = clause.terms.filter(({ grade }) => grade !== "weak");
  const kinds = new Set(vague.map(({ kind }) => kind));
  const referenced = [...kinds].filter((kind) => lexicon.references[kind]?.test(clause.text));
  const terms = vague.filter(({ kind }) => !referenced.includes(kind));
  if (terms.length === 0) return undefined;
  if (clause.concrete >= DETAILED && clause.hasResult) {
    // However long its subject, a clause that ends on a feeling claims that feeling.
    return terms.find(({ kind, grade, end }) => kind === "taste" && grade === "strong" && clause.end - end <= ENDING);
  }
  const strong = terms.find(({ grade }) => grade === "strong");
  return strong ?? (clause.hasResult || isDetailed ? undefined : terms.find(({ grade }) => grade === "mild"));
}

function statesResult(clause: Clause, followsFault: boolean): boolean {
  const { text, terms, concrete, hasResult, isDetail, isLeadIn } = clause;
  if (isLeadIn && !followsFault && !hasResult) return false;
  // "…and displays correctly" passes alone, but is too thin to make up for another clause.
  if (concrete <= 2 && terms.some(({ kind }) => kind === "bare-works" || kind === "manner") && !isDetail) return false;
  // After a fault, "and" adds a second claim, or more of the same. Only a result in it makes up for the first.
  if (followsFault && text.startsWith(" and ") && !hasResult && concrete < DETAILED) return false;
  if (concrete >= SUBSTANTIAL || (concrete >= 2 && (hasResult || isDetail))) return true;
  return followsFault && concrete === 1 && (hasResult || (isDetail && (/\d/.test(text) || text.includes(LITERAL))));
}

function judgeVague(clauses: readonly Clause[], lexicon: Lexicon): Judgement | undefined {
  const concrete = concreteIn(clauses);
  // One mild word in a long sentence is a side remark. Several are what the sentence is about.
  const remarks = clauses.flatMap(({ terms }) => terms).filter(({ grade }) => grade !== "weak").length;
  const isDetailed = concrete >= DETAILED + 2 * Math.max(remarks - 1, 0);
  const standing = clauses.map((clause) => standingTerm(clause, isDetailed, lexicon));
  const first = standing.findIndex(Boolean);
  const term = standing.find((each) => each?.grade === "strong") ?? standing[first];
  if (!term) return undefined;
  const isMinor = term.grade === "mild" || clauses[first]?.text.startsWith("(");
  const before = clauses.slice(0, first);
  const isGloss = isMinor && (concreteIn(before) >= 2 || before.some((clause) => clause.hasResult));
  // "Without a crash" says what graceful means. It does not say how much better, or what is pleasant.
  const isSideCondition = ({ text }: Clause): boolean =>
    (text.startsWith(" without ") || (term.grade === "strong" && text.startsWith("(not "))) &&
    (term.kind === "change" || term.kind === "taste");
  const isStated = clauses.some(
    (clause, index) => !standing[index] && !isSideCondition(clause) && statesResult(clause, index > first),
  );
  // A list in brackets or after a colon spells the word out, however short each entry is.
  const rest = clauses.slice(first + 1).filter((_, index) => !standing[first + 1 + index]);
  const isList = rest[0]?.text.startsWith("(") || (rest[0]?.text.startsWith(":") && rest.length >= 3);
  const isSpelledOut = isList && !rest.some(isSideCondition) && concreteIn(rest) >= (term.grade === "mild" ? 1 : 2);
  if (isGloss || isStated || isSpelledOut) return { doubtful: true };
  return { fault: faultOf(term), doubtful: term.grade === "mild" || concrete >= SUBSTANTIAL };
}

/** Here conditions count, as in "works when offline"; and so does a purpose, if the sentence is all purpose. */
function judgeEmpty(result: string, lexicon: Lexicon): Judgement {
  const { clauses, terms } = clausesOf(result, lexicon);
  const strong = terms.find(({ grade }) => grade === "strong");
  const term = strong ?? terms.find(({ kind }) => kind !== "topic") ?? terms[0];
  if (!term || lexicon.threshold().test(result)) return { doubtful: true };
  if (strong) return { fault: faultOf(strong), doubtful: true };
  if (concreteIn(clauses) > 0 || (term.kind === "topic" && lexicon.delivered.test(result))) return { doubtful: true };
  return { fault: faultOf(term), doubtful: term.kind === "standard" || term.kind === "quality" };
}

function judgeWords(result: string, lexicon: Lexicon): Judgement {
  // "Stays low during a long session" ends on "low" once the aside is gone.
  const claim = without(lexicon.asides, result)
    .replace(/(?<! ) {2,}\.?$/, " ")
    .trimEnd();
  const { clauses, terms } = clausesOf(claim, lexicon);
  const isPlain = terms.length === 0 && clauses.some((clause) => clause.isConcrete);
  if (isPlain || lexicon.threshold().test(claim)) return { doubtful: false };

  const concrete = concreteIn(clauses);
  const vague = judgeVague(clauses, lexicon);
  if (vague) return vague;
  if (concrete === 0) return judgeEmpty(result, lexicon);

  const isThin = concrete <= 2 && !clauses.some((clause) => clause.hasResult);
  // One weak quality may be meant exactly. A string of them ("accurate and accessible") is praise.
  const [praise, morePraise] = terms.filter(({ kind }) => kind === "quality");
  if (isThin && praise && morePraise) return { fault: faultOf(praise), doubtful: true };
  const bare =
    isThin && !claim.includes(LITERAL) && terms.find(({ kind }) => kind === "bare-works" || kind === "manner");
  return { doubtful: terms.some(({ grade }) => isThin || grade !== "weak"), ...(bare && { bareClaim: faultOf(bare) }) };
}

/** No longer sentence has one of the hollow shapes. */
const LONGEST_HOLLOW = 240;

function shapeIn(result: string, shapes: readonly Shape[], lexicon: Lexicon): Fault | undefined {
  for (const { kind, sought } of shapes) {
    const [, before = "", words] = sought(result)?.exec(result) ?? [];
    if (words && !lexicon.threshold().test(result) && !lexicon.references[kind]?.test(result))
      return { kind, start: before.length, end: before.length + words.length };
  }
  return undefined;
}

/** The evidence is sought in the whole criterion, since a frame that was set aside is a condition. */
function bareIn(plain: string, result: string, lexicon: Lexicon): Fault | undefined {
  const { bare } = lexicon;
  if (!bare || plain.length > bare.longest || bare.evidence().test(plain)) return undefined;
  return shapeIn(result, bare.shapes, lexicon);
}

/** Judges plain text. Only a vague word or an empty shape flags it: a sentence in unknown words passes. */
export function judge(plain: string, namesSomething: () => boolean): Judgement {
  const lexicon = lexiconFor(plain);
  const result = without(lexicon.frames, covered(plain, lexicon.otherSenses, "x"));
  const judged = judgeWords(result, lexicon);
  if (judged.fault || result.length > LONGEST_HOLLOW) return judged;
  const hollow = shapeIn(result, lexicon.hollow, lexicon);
  if (hollow) return { fault: hollow, doubtful: true };
  const bare = bareIn(plain, result, lexicon);
  return bare && !namesSomething() ? { fault: bare, doubtful: true } : judged;
}
