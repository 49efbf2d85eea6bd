import type * as z from "zod";

/** For `safeParse`, where only the first fault is told. Listing a million takes seconds and gigabytes. */
export const FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };
