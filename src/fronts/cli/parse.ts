import { CommanderError, Option as Flag, Command as Program } from "commander";
import type { Command, CommandGroup } from "../../commands/define-command.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import type { Option } from "../../commands/option.ts";
import type { Shown } from "../../commands/terminal.ts";
import { helpMessages } from "../../commands/words/help.ts";
import { InputError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { GLOBAL_OPTIONS } from "./global-options.ts";
import { usageFaults } from "./words/usage.ts";

export interface Parsed {
  command: Command;
  options: Record<string, unknown>;
}

function flagsOf(options: readonly Option[], lang: Locale): Flag[] {
  return options.flatMap(({ usage, words, read }) => {
    if (usage === null) return [];
    const flag = new Flag(usage, words[lang]);
    if (!read) return flag;
    const name = flag.long ?? usage;
    return flag.argParser((text, earlier: unknown) => {
      if (text.trim() === "") throw new InputError("usage", helpMessages[lang].blank(name));
      return read(text, earlier, name, lang);
    });
  });
}

/** The command that the arguments name, as far as they name one. */
function pathIn(args: readonly string[], parent: Program): string[] {
  const named = args.map((arg) => parent.commands.find((command) => command.name() === arg)).find(Boolean);
  return [parent.name(), ...(named ? pathIn(args, named) : [])];
}

/** Commander speaks only English, and gives the word at fault only inside its sentence. */
function reasonFor({ code, message }: CommanderError, lang: Locale): string {
  const faults: Record<string, ((word: string) => string) | undefined> = usageFaults[lang];
  const say = faults[code.replace("commander.", "")];
  if (!say) return oneLine(message.replace(/^error: /, ""), 300);
  const word = message.slice(message.indexOf("'") + 1, message.lastIndexOf("'"));
  const similar = /\n\(Did you mean (?:one of )?([\w, -]+)\?\)$/.exec(message)?.[1];
  return say(oneLine(word, 200)) + (similar ? helpMessages[lang].similar(similar) : "");
}

export function parse(args: string[], groups: readonly CommandGroup[], lang: Locale): Parsed | Shown {
  const words = helpMessages[lang];
  const titles: Record<string, string> = words.titles;
  let [printed, parsed]: [string, Parsed | undefined] = ["", undefined];
  const collect = (text: string): void => {
    printed += text;
  };
  const addExample = (to: Program, { name, example }: Pick<Command, "name" | "example">): Program =>
    to.addHelpText("after", `\n${words.example}:\n  donewhen ${name} ${example}`.trimEnd());

  function declare(to: Program, command: Command): void {
    for (const { usage } of Object.values(command.operands)) if (usage) to.argument(usage);
    for (const flag of flagsOf(Object.values(command.options), lang)) to.addOption(flag);
    addExample(to, command).action(() => {
      const operands = Object.keys(command.operands).map((name, at) => [name, to.processedArgs[at]]);
      parsed = { command, options: { ...to.optsWithGlobals(), ...Object.fromEntries(operands) } };
    });
  }

  const program = new Program("donewhen")
    .description(words.program)
    .version(DONEWHEN_VERSION, "-V, --version", words.version)
    .helpOption("-h, --help", words.help)
    .helpCommand("help [command]", words.help)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true, styleTitle: (title) => titles[title] ?? title })
    .configureOutput({ writeOut: collect, writeErr: collect, outputError: () => {} });
  for (const flag of flagsOf(GLOBAL_OPTIONS, lang)) program.addOption(flag);
  addExample(program, { name: "demo", example: "" });
  for (const { name, words: summary, commands } of groups) {
    const parent = program.command(name).description(summary[lang]);
    const [first] = commands;
    if (first?.name === name) declare(parent, first);
    else if (first) addExample(parent, first);
    const children = commands.filter((command) => command.name !== name);
    // Beside a command of the group's own name, the word would be taken for its operand.
    if (children.length > 0) parent.helpCommand("help [command]", words.help);
    for (const child of children)
      declare(parent.command(child.name.slice(name.length + 1)).description(child.words[lang]), child);
  }
  try {
    program.parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) {
      const json = error.code === "commander.version" ? { version: DONEWHEN_VERSION } : { help: printed };
      return { json, text: printed, exitCode: EXIT.yes };
    }
    if (error.code === "commander.help")
      throw new InputError("usage", { message: words.noCommand, fix: `\n${printed}` });
    throw new InputError("usage", words.usage(reasonFor(error, lang), pathIn(args, program).join(" ")));
  }
  if (!parsed) throw new InputError("usage", words.usage(words.noCommand, "donewhen"));
  return parsed;
}
