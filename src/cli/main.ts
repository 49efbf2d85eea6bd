import { DeclinedError, EnvironmentError, InputError, KnownError } from "../findings/errors.ts";
import { placeOf } from "../findings/finding.ts";
import { plainText } from "../findings/text.ts";
import { helpMessages } from "../messages/help.ts";
import { LANGUAGES, type Language, languageOf } from "../messages/language.ts";
import { UnansweredError } from "../questions/question.ts";
import { EXIT, type Shown } from "./front.ts";
import { runProgram } from "./program.ts";

/** Known before the arguments are parsed, since a usage error has to be worded and formatted too. */
function languageIn(args: readonly string[]): Language {
  const given = args
    .flatMap((arg, at) => (arg === "--lang" ? [args[at + 1]] : /^--lang=(.*)/.exec(arg)?.slice(1)))
    .findLast(Boolean);
  return LANGUAGES.find((lang) => lang === given?.toLowerCase()) ?? languageOf(process.env);
}

function exitCodeOf(error: KnownError): number {
  if (error instanceof InputError) return EXIT.usage;
  if (error instanceof EnvironmentError) return EXIT.environment;
  return error instanceof DeclinedError ? EXIT.no : EXIT.person;
}

function failure(error: unknown, lang: Language): Shown {
  if (!(error instanceof KnownError)) {
    const { message, stack = message } = error instanceof Error ? error : new Error(String(error));
    const text = `${stack}\n${helpMessages[lang].bug}`;
    return { json: { error: { code: "bug", message: text } }, text, exitCode: EXIT.environment };
  }
  const { file, line, fix } = error.problem;
  const message = [placeOf(error.problem), error.message].filter(Boolean).join(": ");
  const json =
    error instanceof UnansweredError
      ? { question: error.question }
      : { error: { code: error.code, message, file, line, fix } };
  return { json, text: plainText([message, fix].filter(Boolean).join("\n")), exitCode: exitCodeOf(error) };
}

export async function main(args: string[]): Promise<number> {
  // Other processes can read a command line, and ours may hold hidden gates.
  process.title = "donewhen";
  // A reader that has gone, such as `head` or a closed terminal, must not end a run half-way.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const lang = languageIn(args);
  const wantsJson = args.includes("--json");
  const print = (stream: NodeJS.WriteStream, { json, text, exitCode }: Shown): number => {
    if (wantsJson) process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);
    else stream.write(`${text.trimEnd()}\n`);
    return exitCode;
  };
  try {
    return print(process.stdout, await runProgram(args, lang));
  } catch (error) {
    return print(process.stderr, failure(error, lang));
  }
}
