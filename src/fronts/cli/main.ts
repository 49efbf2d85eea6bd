import { EXIT, exitCodeOf, jsonOf, messageOf } from "../../commands/exit-codes.ts";
import type { Shown } from "../../commands/terminal.ts";
import { helpMessages } from "../../commands/words/help.ts";
import { KnownError } from "../../core/findings/errors.ts";
import { plainText } from "../../core/findings/text.ts";
import { LOCALES, type Locale, localeOf } from "../../core/locale.ts";
import { isDiskFull } from "../../system/files.ts";
import { systemMessages } from "../../system/words.ts";
import { runProgram } from "./program.ts";

/** Known before the arguments are parsed, since a usage error has to be worded and formatted too. */
function localeIn(args: readonly string[]): Locale {
  const given = args
    .flatMap((arg, at) => (arg === "--lang" ? [args[at + 1]] : /^--lang=(.*)/.exec(arg)?.slice(1)))
    .findLast(Boolean);
  return LOCALES.find((lang) => lang === given?.toLowerCase()) ?? localeOf(process.env);
}

function failure(error: unknown, lang: Locale): Shown {
  if (!(error instanceof KnownError)) {
    const { message, stack = message } = error instanceof Error ? error : new Error(String(error));
    const text = `${stack}\n${helpMessages[lang].bug}`;
    return { json: { error: { code: "bug", message: text } }, text, exitCode: EXIT.environment };
  }
  const text = plainText([messageOf(error), error.problem.fix].filter(Boolean).join("\n"));
  return { json: jsonOf(error), text, exitCode: exitCodeOf(error) };
}

function write(stream: NodeJS.WriteStream, text: string): Promise<unknown> {
  return new Promise((written) => stream.write(text, written));
}

/** `input` is standard input, where the bin has read it already. */
export async function main(args: string[], input?: string): Promise<number> {
  // Other processes can read a command line, and ours may hold hidden gates.
  process.title = "donewhen";
  // A reader that has gone, such as `head` or a closed terminal, must not end a run half-way.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const lang = localeIn(args);
  const wantsJson = args.includes("--json");
  const { shown, failed } = await runProgram(args, lang, input).then(
    (answer) => ({ shown: answer, failed: false }),
    (error) => ({ shown: failure(error, lang), failed: true }),
  );
  const stream = failed ? process.stderr : process.stdout;
  const isJson = wantsJson || (failed && /(?:^| )--format[ =]json\b/i.test(args.join(" ")));
  const text = shown.isVerbatim ? shown.text : `${shown.text.trimEnd()}\n`;
  const error = await (isJson
    ? write(process.stdout, `${JSON.stringify(shown.json, null, 2)}\n`)
    : write(stream, text));
  if (!isDiskFull(error)) return shown.exitCode;
  await write(process.stderr, `${systemMessages[lang].diskFull("").message}\n`);
  return EXIT.environment;
}
