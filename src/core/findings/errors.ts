import type * as z from "zod";
import type { Advice } from "../locale.ts";

export interface Problem extends Advice {
  file?: string;
  line?: number;
}

/** A failure that we foresaw. Anything else that is thrown is a bug of ours. */
export abstract class KnownError extends Error {
  constructor(
    readonly code: string,
    readonly problem: Problem,
  ) {
    super(problem.message);
  }
}

/** Bad usage or input. */
export class InputError extends KnownError {}

/** The machine, the network or a program that we need failed. */
export class EnvironmentError extends KnownError {}

/** Only a person may do this, and none has. */
export class NeedsPersonError extends KnownError {}

/** A person was asked, and said no. */
export class DeclinedError extends KnownError {}

/** For `safeParse`, where only the first fault is told. Listing a million takes seconds and gigabytes. */
export const FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };
