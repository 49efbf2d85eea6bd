import { asCommand } from "../../commands/as-command.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import type { Locale } from "../../core/locale.ts";
import { groupsFor } from "../commands.ts";
import { askerFor } from "./answers.ts";
import { paintFor } from "./paint.ts";
import { type Parsed, parse } from "./parse.ts";

/** A line that starts with its command needs no other loaded or declared. */
export async function parseArguments(args: string[], lang: Locale): Promise<Parsed | Shown> {
  return parse(args, await groupsFor(args[0]), lang);
}

/** `input` is standard input, where the bin has read it already. */
export async function runProgram(args: string[], lang: Locale, input?: string): Promise<Shown> {
  const parsed = await parseArguments(args, lang);
  if (!("command" in parsed)) return parsed;
  const { command, options } = parsed;
  return asCommand({ env: process.env, lang }, async () => {
    const terminal: Terminal = {
      lang,
      context: { cwd: process.cwd(), env: process.env, lang, ask: askerFor(options, lang) },
      wantsJson: options.json === true,
      isSeen: process.stdout.isTTY === true,
      input,
      paint: paintFor(process.stdout),
      paintAside: paintFor(process.stderr),
      say: (text) => process.stderr.write(`${text}\n`),
    };
    if (command.isInstant(options)) return command.show(options, terminal);
    const { withProgress } = await import("./progress.ts");
    return withProgress(terminal, (live) => command.show(options, live));
  });
}
