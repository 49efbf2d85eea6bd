import { resolve } from "node:path";
import { isatty } from "node:tty";
import { InputError } from "../findings/errors.ts";
import { oneLine, plainText } from "../findings/text.ts";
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

/** Empty when the person breaks off. */
async function typed(text: string): Promise<string> {
  const { createInterface } = await import("node:readline");
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((settle) => {
    reader.on("close", () => settle(""));
    reader.question(`? ${oneLine(text, 1000)} › `, (line) => {
      settle(line);
      reader.close();
    });
  });
}

async function prompt({ text, options }: Question, lang: Language): Promise<Answer> {
  if (options.length === 0) return { value: await typed(text), by: "prompt" };
  const { default: select } = await import("@inquirer/select");
  const choices = options.map((value) => ({ value, name: helpMessages[lang].yesNo[value] ?? value }));
  try {
    return { value: await select({ message: plainText(text), choices }, { output: process.stderr }), by: "prompt" };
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
  const hasPerson = isatty(0) && isatty(2);
  const ask: Asker = async (question, how) => {
    const at = given.findIndex(([id]) => id === question.id);
    const [, value] = at < 0 ? [] : (given.splice(at, 1)[0] ?? []);
    if (value !== undefined) return { value, by: "flag" };
    return hasPerson && !how?.aheadOnly ? prompt(question, lang) : undefined;
  };
  return Object.assign(ask, { hasPerson });
}
