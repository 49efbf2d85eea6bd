import { resolve } from "node:path";
import * as z from "zod";
import { InputError, KnownError } from "../../findings/errors.ts";
import { oneLine } from "../../findings/text.ts";
import { helpMessages } from "../../messages/help.ts";
import { LANGUAGES, type Language, languageOf } from "../../messages/language.ts";
import { answering, pairsIn } from "../../questions/ahead.ts";
import { oneOf } from "../../questions/keyword.ts";
import { type Answer, BROKEN_OFF, type Question, UnansweredError } from "../../questions/question.ts";
import { asCommand } from "../command.ts";
import type { Context } from "../context.ts";
import { exitCodeOf, messageOf } from "../known-error.ts";
import { asPublic } from "./progress.ts";
import type { Common } from "./public.d.ts";

export class DonewhenError extends Error {
  override readonly name = "DonewhenError";
  readonly code: string;
  readonly exitCode: number;
  readonly fix?: string;
  readonly question?: Question;

  constructor(error: KnownError) {
    super(messageOf(error));
    this.code = error.code;
    this.exitCode = exitCodeOf(error);
    this.fix = error.problem.fix;
    if (error instanceof UnansweredError) this.question = error.question;
  }
}

const callback = z.custom((given) => typeof given === "function", "must be a function");
const common = z
  .object({ cwd: z.string(), signal: z.instanceof(AbortSignal), onProgress: callback, ask: callback })
  .extend({ env: z.custom((given) => typeof given === "object" && given !== null, "must be an object") })
  .partial();

function checked<Value>(schema: z.ZodType<Value>, given: unknown, lang: Language): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new InputError("usage", helpMessages[lang].badOptions(oneLine(faults.join("; "), 500)));
}

function contextOf({
  cwd = ".",
  env = process.env,
  lang: wanted,
  signal,
  onProgress,
  answers = {},
  ask,
}: Common): Context {
  const locale = languageOf(env);
  const lang = wanted === undefined ? locale : oneOf("lang", `${wanted}`, LANGUAGES, locale);
  const given = pairsIn(answers);
  if (!given) throw new InputError("bad-answers", helpMessages[lang].badAnswers);
  const person =
    ask &&
    (async (question: Question): Promise<Answer> => {
      const value = await ask(question);
      if (typeof value !== "string") return BROKEN_OFF;
      return { value: value || question.preset || "", by: "prompt" };
    });
  return {
    cwd: resolve(cwd),
    env,
    lang,
    signal,
    ask: answering(given, person),
    onProgress: onProgress && asPublic(onProgress, lang),
  };
}

/** One export of the library: it checks its options, calls the command's function, and rejects only with our own error. */
export function operation<Input, Result>(
  schema: z.ZodType<Input>,
  body: (input: Input, context: Context) => Result | Promise<Result>,
): (options?: Common) => Promise<Result> {
  return async (options = {}) => {
    try {
      const isObject = typeof options === "object" && options !== null;
      const { cwd, env, lang, signal, onProgress, answers, ask, ...own } = isObject ? options : {};
      checked(common, { cwd, env, signal, onProgress, ask }, languageOf(process.env));
      const context = contextOf({ cwd, env, lang, signal, onProgress, answers, ask });
      const input = checked(schema, isObject ? own : options, context.lang);
      return await asCommand(context, async () => body(input, context));
    } catch (error) {
      throw error instanceof KnownError ? new DonewhenError(error) : error;
    }
  };
}
