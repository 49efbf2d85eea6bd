import { resolve } from "node:path";
import { InputError } from "../findings/errors.ts";
import { oneLine } from "../findings/text.ts";
import { helpMessages } from "../messages/help.ts";
import type { Language } from "../messages/language.ts";
import type { Answer, Asker, Question } from "../questions/question.ts";
import { readTextFile } from "../system/text-file.ts";

export interface AnswerOptions {
  answer?: string[];
  answers?: string;
}

function answersInFile(file: string, lang: Language): [string, string][] {
  const text = readTextFile(resolve(file), file, lang);
  const bad = new InputError("bad-answers", { file, ...helpMessages[lang].badAnswers });
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw bad;
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw bad;
  const pairs = Object.entries(value).flatMap(([id, given]) =>
    [given].flat().map((one): [string, unknown] => [id, one]),
  );
  if (pairs.some(([, one]) => typeof one === "object")) throw bad;
  return pairs.map(([id, one]) => [id, String(one)]);
}

async function prompt({ text, options }: Question, lang: Language): Promise<Answer | undefined> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  const { default: select } = await import("@inquirer/select");
  const choices = options.map((value) => ({ value, name: helpMessages[lang].yesNo[value] ?? value }));
  try {
    return { value: await select({ message: text, choices }, { output: process.stderr }), by: "prompt" };
  } catch (error) {
    if ((error as Error).name !== "ExitPromptError") throw error;
    return { value: "", by: "prompt" };
  }
}

/** Answers that were given ahead, each used once, and then the terminal. */
export function askerFor({ answer = [], answers }: AnswerOptions, lang: Language): Asker {
  const flagged = answer.map((pair): [string, string] => {
    const at = pair.indexOf("=");
    if (at < 1) throw new InputError("usage", helpMessages[lang].badAnswer(oneLine(pair)));
    return [pair.slice(0, at), pair.slice(at + 1)];
  });
  const given = [...flagged, ...(answers === undefined ? [] : answersInFile(answers, lang))];
  return async (question) => {
    const at = given.findIndex(([id]) => id === question.id);
    const [, value] = at < 0 ? [] : (given.splice(at, 1)[0] ?? []);
    return value === undefined ? prompt(question, lang) : { value, by: "flag" };
  };
}
