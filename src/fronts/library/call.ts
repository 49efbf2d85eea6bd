import { resolve } from "node:path";
import * as z from "zod";
import { asCommand } from "../../commands/as-command.ts";
import { argumentsOf, type Command } from "../../commands/define-command.ts";
import { exitCodeOf, messageOf } from "../../commands/exit-codes.ts";
import { helpMessages } from "../../commands/words/help.ts";
import { InputError, KnownError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import { LOCALES, type Locale, localeOf } from "../../core/locale.ts";
import { answering, pairsIn } from "../../core/questions/ahead.ts";
import { oneOf } from "../../core/questions/options.ts";
import { type Answer, BROKEN_OFF, type Question, UnansweredError } from "../../core/questions/question.ts";
import type { Context } from "../../engine/context.ts";
import { type Common, common } from "./common.ts";
import { asPublic } from "./progress.ts";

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

function checked<Value>(schema: z.ZodType<Value>, given: unknown, lang: Locale): Value {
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
  const locale = localeOf(env);
  const lang = wanted === undefined ? locale : oneOf("lang", `${wanted}`, LOCALES, locale);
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

/** Runs a command for a program: it checks the options, and rejects only with our own error. */
export async function callCommand(command: Command, options: unknown = {}): Promise<unknown> {
  try {
    const isObject = typeof options === "object" && options !== null;
    const context = contextOf(checked(common, isObject ? options : {}, localeOf(process.env)));
    const own = isObject
      ? Object.fromEntries(Object.entries(options).filter(([name]) => !(name in common.shape)))
      : options;
    const values = checked(z.strictObject(argumentsOf(command, "program")), own, context.lang);
    return command.offer?.output.parse(await asCommand(context, () => command.call(values, context)));
  } catch (error) {
    throw error instanceof KnownError ? new DonewhenError(error) : error;
  }
}
