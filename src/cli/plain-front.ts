import type { Language } from "../messages/language.ts";
import { type AnswerOptions, askerFor } from "./answers.ts";
import type { Front } from "./front.ts";
import { paintFor } from "./paint.ts";

/** For a command that is over in a moment: it starts no process that must be stopped, and has no progress to show. */
export function plainFront(options: AnswerOptions, lang: Language): Front {
  return {
    lang,
    context: { cwd: process.cwd(), env: process.env, lang, ask: askerFor(options, lang) },
    paint: paintFor(process.stdout),
    say: (text) => process.stderr.write(`${text}\n`),
  };
}
