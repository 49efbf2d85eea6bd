import { DeclinedError, EnvironmentError, InputError, type KnownError } from "../core/findings/errors.ts";
import { placeOf } from "../core/findings/finding.ts";
import { type Question, UnansweredError } from "../core/questions/question.ts";

export const EXIT = { yes: 0, no: 1, usage: 2, person: 3, environment: 4 } as const;

export function exitCodeOf(error: KnownError): number {
  if (error instanceof InputError) return EXIT.usage;
  if (error instanceof EnvironmentError) return EXIT.environment;
  return error instanceof DeclinedError ? EXIT.no : EXIT.person;
}

export function messageOf(error: KnownError): string {
  return [placeOf(error.problem), error.message].filter(Boolean).join(": ");
}

/** A failure as `--json` prints it. */
export function jsonOf(
  error: KnownError,
): { question: Question } | { error: { code: string; message: string; file?: string; line?: number; fix?: string } } {
  if (error instanceof UnansweredError) return { question: error.question };
  const { file, line, fix } = error.problem;
  return { error: { code: error.code, message: messageOf(error), file, line, fix } };
}
