import { type Clause, clausesOf, type Term } from "./clauses.ts";
import type { Fault } from "./fault.ts";
import { type Lexicon, lexiconFor } from "./lexicon.ts";

export interface Judgement {
  fault?: Fault;
  doubtful: boolean;
}

/** With this many concrete words, a clause says something whatever its verb. */
const SUBSTANTIAL = 4;
/** With this many and a result verb, one vague word is a side remark. */
const DETAILED = 6;

function stands(term: Term, clause: Clause, lexicon: Lexicon): boolean {
  if (term.grade === "weak") return false;
  if (term.kind === "standard" && lexicon.namedStandard.test(clause.text)) return false;
  if (term.grade === "mild") return !clause.hasResult && clause.concrete < DETAILED;
  return !(clause.hasResult && clause.concrete >= DETAILED);
}

function statesResult({ concrete, hasResult, isDetail }: Clause): boolean {
  return concrete >= SUBSTANTIAL || (concrete >= 2 && (hasResult || isDetail));
}

function withoutAsides(text: string, lexicon: Lexicon): string {
  return lexicon.asides.reduce((rest, aside) => rest.replace(aside, (words) => " ".repeat(words.length)), text);
}

const faultOf = ({ kind, start, end }: Term): Fault => ({ kind, start, end });

/** Judges plain text. Only evidence of vagueness flags it: a sentence in unknown words passes. */
export function judge(plain: string): Judgement {
  const lexicon = lexiconFor(plain);
  const text = plain.replace(lexicon.otherSenses, (words) => "x".repeat(words.length));
  const claim = withoutAsides(text, lexicon);
  if (lexicon.threshold.test(claim)) return { doubtful: false };

  const clauses = clausesOf(claim, lexicon);
  const terms = clauses.flatMap((clause) => clause.terms);
  const concrete = clauses.reduce((sum, clause) => sum + clause.concrete, 0);
  const standing = clauses.map((clause) => clause.terms.find((term) => stands(term, clause, lexicon)));
  const vague = standing.find((term) => term?.grade === "strong") ?? standing.find(Boolean);
  if (vague) {
    if (clauses.some((clause, index) => !standing[index] && statesResult(clause))) return { doubtful: true };
    return { fault: faultOf(vague), doubtful: vague.grade === "mild" || concrete >= SUBSTANTIAL };
  }

  if (concrete > 0) {
    const isThin = concrete <= 2 && !clauses.some((clause) => clause.hasResult);
    return { doubtful: terms.some(({ grade, kind }) => grade !== "weak" || (isThin && kind !== "topic")) };
  }
  // A sentence that is all purpose ("designed to make it faster") has its vague words in the aside.
  const found = terms.length > 0 ? terms : clausesOf(text, lexicon).flatMap((clause) => clause.terms);
  const weak = found.find(({ kind }) => kind !== "topic") ?? found[0];
  if (!weak || lexicon.threshold.test(text)) return { doubtful: true };
  // "Works" has an object when the condition names one: "works when offline".
  const hasScene = weak.grade === "weak" && terms.length > 0 && claim !== text;
  return { fault: faultOf(weak), doubtful: hasScene };
}
