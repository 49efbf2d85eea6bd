import { createInterface } from "node:readline";
import { oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { labelOf, meantBy, optionNumbered } from "../../core/questions/options.ts";
import { type Answer, BROKEN_OFF, type Question } from "../../core/questions/question.ts";
import { questionMessages } from "../../core/questions/words.ts";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const ROWS_OF_A_MENU = 12;
/** Lines that come this close together were pasted, so an empty one among them ends nothing. */
const PASTE_MS = 40;

/** Undefined when the person breaks off. */
function readLines(
  lead: string,
  signal: AbortSignal,
  isWhole: (lines: readonly string[]) => boolean,
): Promise<string | undefined> {
  const reader = createInterface({ input: process.stdin, output: process.stderr, prompt: lead, signal });
  const lines: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  return new Promise((settle) => {
    const finish = (): void => {
      settle(lines.join("\n").trim());
      reader.close();
    };
    reader.on("close", () => settle(undefined));
    reader.on("line", (line) => {
      clearTimeout(timer);
      lines.push(line);
      if (isWhole(lines)) timer = setTimeout(finish, PASTE_MS);
      else {
        reader.setPrompt("› ");
        reader.prompt();
      }
    });
    reader.prompt();
  });
}

async function typed(question: Question, lang: Locale, signal: AbortSignal): Promise<Answer> {
  const words = questionMessages[lang];
  const { text, options, isMultiline, preset } = question;
  const hints = [
    options.length > 0 && words.numberOrWords,
    isMultiline && words.endWithEmptyLine,
    preset && words.enterGives(oneLine(preset, 60)),
  ].filter(Boolean);
  const above = [
    `? ${plainText(text).replaceAll("\n", "\n  ")}`,
    ...options.map((option, at) => `  ${at + 1}) ${labelOf(question, option, lang)}`),
    ...(hints.length > 0 ? [`  (${hints.join(" · ")})`] : []),
  ].join("\n");
  const isShort = !above.includes("\n");
  if (!isShort) process.stderr.write(`${above}\n`);
  const value = await readLines(isShort ? `${above} › ` : "› ", signal, (lines) => {
    const last = lines.at(-1)?.trim() ?? "";
    const isOption = lines.length === 1 && (optionNumbered(question, last) !== undefined || options.includes(last));
    return !isMultiline || last === "" || isOption;
  });
  // Ctrl-C leaves the cursor on the prompt's line.
  if (value === undefined) process.stderr.write("\n");
  return value === undefined ? BROKEN_OFF : { value: meantBy(question, value), by: "prompt" };
}

async function picked(question: Question, lang: Locale, signal: AbortSignal): Promise<Answer> {
  const { text, options } = question;
  const { default: select } = await import("@inquirer/select");
  const choices = options.map((value) => ({ value, name: labelOf(question, value, lang) }));
  const theme = { style: { keysHelpTip: (): string => questionMessages[lang].menuKeys } };
  try {
    return {
      value: await select(
        { message: plainText(text), choices, theme, pageSize: ROWS_OF_A_MENU },
        { output: process.stderr, signal },
      ),
      by: "prompt",
    };
  } catch (error) {
    if (!/^(?:Exit|Abort)PromptError$/.test((error as Error).name)) throw error;
    return BROKEN_OFF;
  }
}

/** Puts one question to the person at the terminal, on standard error. A signal breaks it off, as Ctrl-C does. */
export async function prompt(question: Question, lang: Locale): Promise<Answer> {
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return await (question.options.length === 0 || question.isOpen ? typed : picked)(question, lang, stopper.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}
