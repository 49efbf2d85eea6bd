// What every function of the library takes beside its own options.
import * as z from "zod";
import { costUsd, declarations, named } from "../../commands/outputs.ts";
import { LOCALES } from "../../core/locale.ts";
import type { Question } from "../../core/questions/question.ts";
import type { Environment } from "../../system/redact.ts";

/** A value that is only checked to be of this kind. `type` is how the declarations write it. */
function opaque<Value>(kind: "function" | "object", type: string): z.ZodOptional<z.ZodType<Value>> {
  const must = kind === "object" ? "must be an object" : "must be a function";
  const schema = z.custom<Value>((given) => typeof given === kind && given !== null, must);
  declarations.add(schema, { type });
  return schema.optional();
}

export const progress = named(
  "Progress",
  z.object({
    type: z
      .enum(["proposal", "warning", "step"])
      .describe("A `proposal` is what a person must see before the question that follows it."),
    text: z.string().describe("Plain text for a person, perhaps of several lines."),
    run: z.object({ runId: z.string(), turns: z.int(), costUsd }).optional().describe("Once a run has begun."),
  }),
);
export type PublicProgress = z.output<typeof progress>;

const signal = z.instanceof(AbortSignal);
declarations.add(signal, { type: "AbortSignal" });
// These two have errors of their own, and are read more leniently than they are declared.
const [lang, answers] = [z.unknown(), z.unknown()];
declarations.add(lang, { type: LOCALES.map((one) => `"${one}"`).join(" | ") });
declarations.add(answers, { type: "Readonly<Record<string, string | readonly string[]>>" });

export const common = named(
  "Common",
  z.object({
    cwd: z.string().optional().describe("Default: the process's."),
    env: opaque<Environment>("object", "Readonly<Record<string, string | undefined>>"),
    lang: lang.optional().describe("Default: the locale."),
    signal: signal
      .optional()
      .describe("Ends what is running. A run then resolves as `interrupted`, and can be resumed."),
    onProgress: opaque<(progress: PublicProgress) => void>("function", "(progress: Progress) => void"),
    answers: answers.optional().describe("By question id. A list gives one answer each time that the id comes up."),
    ask: opaque<(question: Question) => unknown>(
      "function",
      "(question: Question) => string | undefined | Promise<string | undefined>",
    ).describe("Puts a question to a person, once `answers` has none for it. Undefined means that they broke off."),
  }),
);
export type Common = z.output<typeof common>;
