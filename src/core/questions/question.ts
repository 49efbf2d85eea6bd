import { KnownError, type Problem } from "../findings/errors.ts";

export interface Question {
  id: string;
  text: string;
  /** The likely answer comes first. With none, the answer is typed. */
  options: string[];
  /** What a person reads for an option, where that is not the option itself. */
  labels?: Readonly<Record<string, string>>;
  /** Words of the person's own are an answer too, beside the options. */
  isOpen?: boolean;
  /** A typed answer may have several lines. */
  isMultiline?: boolean;
  /** What an empty line at a prompt stands for. */
  preset?: string;
}

/** How a front gets an answer: from flags, or a terminal. Undefined when there is nobody to ask. */
export interface Asker {
  (question: Question, how?: { aheadOnly: boolean }): Promise<Answer | undefined>;
  /** A person can be asked later, so a step that leads up to a question is not wasted. */
  hasPerson?: boolean;
}

export interface Answer {
  /** Empty when a person broke off. */
  value: string;
  /** Whether a person gave it on seeing the question, or it was given ahead. */
  by: "prompt" | "flag";
  /** Ctrl-C, or the end of input, as opposed to an empty line. */
  isBrokenOff?: boolean;
}

export const BROKEN_OFF: Answer = { value: "", by: "prompt", isBrokenOff: true };

export function isYes({ value }: Answer): boolean {
  return /^(?:y|yes|はい)$/i.test(value.normalize("NFKC").trim());
}

export function isNo({ value }: Answer): boolean {
  return /^(?:n|no|いいえ)$/i.test(value.normalize("NFKC").trim());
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
