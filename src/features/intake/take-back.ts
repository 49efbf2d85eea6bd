import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { InterviewChange } from "./reply.ts";
import type { InterviewEntry, State } from "./state.ts";
import { isTopic } from "./topics.ts";
import { intakeMessages } from "./words/notices.ts";

const PROCEDURE = "procedure";

const isFromSheet = ({ kind }: InterviewEntry): boolean =>
  kind === "written" || kind === "written-procedure" || kind === "reopened";

function subjectOf(entry: InterviewEntry): string {
  if (entry.kind === "review") return "review";
  return "id" in entry && isTopic(entry.id) ? entry.id : PROCEDURE;
}

/** Where the last answer is that can be taken back, or -1. What was written in the sheet stays, and so does what it replaced. */
export function lastAnswerIn({ answers }: State): number {
  const edited = new Set<string>();
  return answers.findLastIndex((entry) => {
    if (isFromSheet(entry)) edited.add(subjectOf(entry));
    return !edited.has(subjectOf(entry));
  });
}

/** An acceptance changes nothing, so another answer to the review can take its place. */
export function withoutAcceptance(state: State): State {
  const at = lastAnswerIn(state);
  const last = state.answers[at];
  return last?.kind === "review" && last.review === "accept-as-is"
    ? { ...state, answers: state.answers.toSpliced(at, 1) }
    : state;
}

export function takeBack(given: State, lang: Locale): InterviewChange {
  const words = intakeMessages[lang];
  const state = withoutAcceptance(given);
  const at = lastAnswerIn(state);
  const last = state.answers[at];
  if (!last) return { state: given, notices: [{ rule: "back", message: words.nothingToTakeBack }] };
  const message = words.tookBack("text" in last ? oneLine(last.text, 100) : undefined);
  return { state: { ...state, answers: state.answers.toSpliced(at, 1) }, notices: [{ rule: "back", message }] };
}
