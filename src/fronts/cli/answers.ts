import { resolve } from "node:path";
import { isatty } from "node:tty";
import { valuesOf } from "../../commands/option.ts";
import { answering as answeringOptions } from "../../commands/options.ts";
import { helpMessages } from "../../commands/words/help.ts";
import { isObject } from "../../core/contract/json.ts";
import { assertJsonLimits } from "../../core/contract/json-limits.ts";
import { InputError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import { answering, isAnswers, pairsIn } from "../../core/questions/ahead.ts";
import type { Answer, Asker, Question } from "../../core/questions/question.ts";
import { readTextFile } from "../../system/text-file.ts";
import { answersFileMessages } from "./words/answers-file.ts";

function answersInFile(file: string, lang: Locale): [string, string][] {
  const text = readTextFile(resolve(file), file, lang);
  const words = answersFileMessages[lang];
  const bad = (advice: Advice, line?: number): InputError => new InputError("bad-answers", { file, line, ...advice });
  assertJsonLimits(text, file, lang);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    if (!/[{｛]/.test(text)) throw bad(helpMessages[lang].badAnswers);
    // Node either gives a position, or quotes the text round the fault.
    const [reason = "", position] = (error as Error).message.split(
      /(?: in JSON)? at position (\d+)| is not valid JSON$/,
    );
    const line = position ? text.slice(0, Number(position)).split(/\r\n?|\n/).length : undefined;
    throw bad(words.notJson(oneLine(reason)), line);
  }
  if (!isObject(value)) throw bad(helpMessages[lang].badAnswers);
  for (const id in value) if (!isAnswers(value[id])) throw bad(words.notText(oneLine(id, 60)));
  return pairsIn(value) ?? [];
}

/** From the flags, and then the terminal. */
export function askerFor(options: Readonly<Record<string, unknown>>, lang: Locale): Asker {
  const { answer = [], answers } = valuesOf(answeringOptions, options);
  const flagged = answer.map((pair): [string, string] => {
    const at = pair.indexOf("=");
    if (at < 1) throw new InputError("usage", helpMessages[lang].badAnswer(oneLine(pair)));
    return [pair.slice(0, at), pair.slice(at + 1)];
  });
  const given = [...flagged, ...(answers === undefined ? [] : answersInFile(answers, lang))];
  const person = async (question: Question): Promise<Answer> => (await import("./prompt.ts")).prompt(question, lang);
  return answering(given, isatty(0) && isatty(2) ? person : undefined);
}
