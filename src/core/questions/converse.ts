import { NeedsPersonError } from "../findings/errors.ts";
import type { Locale } from "../locale.ts";
import { type Answer, type Asker, type Question, UnansweredError } from "./question.ts";
import { questionMessages } from "./words.ts";

export interface Reply extends Answer {
  /** The question's id. */
  id: string;
}

/** What a stage makes of the replies so far: one more question, or its result. It is pure, so any front can drive it. */
export type Next<Result> = (replies: readonly Reply[]) => { question: Question } | { result: Result };

/** Returns only with an answer. */
export async function insistOn(question: Question, ask: Asker | undefined, lang: Locale): Promise<Reply> {
  const words = questionMessages[lang];
  const answer = await ask?.(question);
  if (!answer) throw new UnansweredError(question, words.unanswered(question.id, question.text));
  if (answer.isBrokenOff) throw new NeedsPersonError("broken-off", words.brokenOff);
  return { ...answer, id: question.id };
}

export async function converse<Result>(next: Next<Result>, ask: Asker | undefined, lang: Locale): Promise<Result> {
  const replies: Reply[] = [];
  for (;;) {
    const step = next(replies);
    if ("result" in step) return step.result;
    replies.push(await insistOn(step.question, ask, lang));
  }
}
