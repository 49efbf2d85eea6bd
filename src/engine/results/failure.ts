import { KnownError, type Problem } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import { explainFileError } from "../../system/files.ts";

/** An error kept as data, so that one issue of many can fail while the others go on. */
export interface Failure extends Problem {
  code: string;
}

/** Whether GitHub or a bug of ours caused the failure, so that nothing is known to be wrong with the item itself. */
export function isOutage(failure: Failure | undefined): boolean {
  return /^(?:github-|bug$)/.test(failure?.code ?? "");
}

/** A bug of ours is kept too, with its stack, since the other items must go on. */
export function failureOf(thrown: unknown, lang: Locale): Failure {
  const error = explainFileError(thrown, lang);
  if (error instanceof KnownError) return { code: error.code, ...error.problem };
  return { code: "bug", message: (error instanceof Error && error.stack) || String(error) };
}
