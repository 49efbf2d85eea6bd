import { listsLacking, type WordLists } from "../../../core/contract/evidence-words.ts";
import { codeSpan, oneLine, plainText, shorten } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Task, targetsOf } from "../task.ts";
import { gateRunMessages } from "../words/run.ts";

/** What one run of a gate's mechanism, for one target, came to. All its text is redacted. */
export interface GateAttempt {
  target: string | undefined;
  /** The command, the request, or what a person looks at. */
  what: string;
  /** How it ended: `exit 0`, `HTTP 200`. */
  ending: string;
  output: string;
  /** Why it failed. */
  fault?: string;
  /** A subagent's evidence for each criterion. */
  claims?: string[];
}

const EXCERPT_LINES = 3;
const OUTPUT_LINES = 20;

/** The targets in the groups in which they run. A group runs only when the one before it has passed. */
export function roundsOf({ scope }: Task): (string | undefined)[][] {
  const targets = targetsOf(scope);
  if (targets.length === 0) return [[undefined]];
  return scope.kind === "one-then-all" && targets.length > 1 ? [targets.slice(0, 1), targets.slice(1)] : [targets];
}

export function needsPerson({ mechanism, scope }: Task): boolean {
  return mechanism.kind === "inspect" || mechanism.kind === "subagent" || scope.kind === "custom";
}

export function wordsFault(lacking: WordLists, lang: Locale): string | undefined {
  const lists = lacking.map((words) => oneLine(words.join(" | ")));
  return lists.length > 0 ? gateRunMessages[lang].lacksWords(lists) : undefined;
}

export function labelled(target: string | undefined, text: string): string {
  return target === undefined ? text : `[${oneLine(target, 100)}] ${text}`;
}

/** Hooks search a transcript for these words, so only a pass may print them. */
export function unproven(text: string): string {
  return text.replace(/PROVEN(\s+)BY/gi, "CLAIMED$1BY");
}

function saying(output: string): string[] {
  return plainText(output)
    .split("\n")
    .filter((line) => line.trim() !== "");
}

/** The end of the output, for a person. */
export function tailOf({ output }: GateAttempt, most = OUTPUT_LINES): string {
  const lines = saying(unproven(output));
  return [...(lines.length > most ? ["…"] : []), ...lines.slice(-most).map((line) => shorten(line, 500))].join("\n");
}

/** The lines that hold the evidence words, or else the last ones. */
function excerptOf(output: string, lists: WordLists): string {
  const lines = saying(output);
  const showing = lists.flatMap((words) => lines.find((line) => listsLacking([words], line).length === 0) ?? []);
  const chosen = showing.length > 0 ? [...new Set(showing)] : lines.slice(-EXCERPT_LINES);
  return chosen.map((line) => oneLine(line, 160)).join(" / ");
}

export function describeAttempt({ what, ending }: GateAttempt): string {
  return `${codeSpan(oneLine(what, 300))} ${ending}`;
}

export function acLine(criterion: string, evidence: string): string {
  return `AC: ${oneLine(criterion, Number.POSITIVE_INFINITY)} — PROVEN BY ${evidence}`;
}

/** One line a criterion, made of what was captured alone. */
export function evidenceLines(task: Task, attempts: readonly GateAttempt[], lang: Locale): string[] {
  const words = gateRunMessages[lang];
  const { criteria, mechanism, evidenceWords } = task;
  const captured = attempts.map((attempt) => {
    if (mechanism.kind === "inspect") return words.inspected(oneLine(attempt.what, 300));
    const excerpt = excerptOf(attempt.output, evidenceWords);
    return `${describeAttempt(attempt)}${excerpt === "" ? words.noOutput : `: "${excerpt}"`}`;
  });
  return criteria.map((criterion, at) => {
    const pieces = attempts.map(({ target, claims }, run) =>
      labelled(target, claims ? words.reported(oneLine(claims[at] ?? "", 500)) : (captured[run] ?? "")),
    );
    const isShared = criteria.length > 1 && mechanism.kind !== "subagent";
    const marks = [needsPerson(task) && words.confirmed, isShared && words.shared(criteria.length)].filter(Boolean);
    return acLine(criterion, `${pieces.join("; ")}${marks.length > 0 ? ` (${marks.join("; ")})` : ""}`);
  });
}
