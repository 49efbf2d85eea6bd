import { KnownError, type Problem } from "../findings/errors.ts";

export interface Question {
  id: string;
  text: string;
  /** The likely answer comes first. */
  options: string[];
}

/** How a front gets an answer: from flags, or a terminal. Undefined when there is nobody to ask. */
export type Asker = (question: Question) => Promise<Answer | undefined>;

export interface Answer {
  value: string;
  /** Whether a person gave it on seeing the question, or it was given ahead. */
  by: "prompt" | "flag";
}

/** The command cannot go on until this is answered. */
export class UnansweredError extends KnownError {
  constructor(
    readonly question: Question,
    problem: Problem,
  ) {
    super("unanswered", problem);
  }
}
