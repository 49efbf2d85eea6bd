import { Command, CommanderError, Option } from "commander";
import { InputError } from "../findings/errors.ts";
import { oneLine } from "../findings/text.ts";
import { helpMessages } from "../messages/help.ts";
import type { Language } from "../messages/language.ts";
import { usageFaults } from "../messages/usage.ts";
import type { CommandGroup, CommandSpec } from "./command-spec.ts";
import { EXIT, type Shown } from "./front.ts";
import { EVERYWHERE, FLAGS, type OptionName, readerFor } from "./options.ts";

export interface Parsed {
  spec: CommandSpec<string>;
  options: Record<string, unknown>;
}

function optionOf(name: string, lang: Language, group?: CommandGroup): Option {
  const flag = group?.flags[name] ?? FLAGS[name as OptionName];
  const description = group?.words[lang].options[name] ?? helpMessages[lang].options[name as OptionName];
  const option = new Option(flag[0], description).makeOptionMandatory(name === "base");
  const read = readerFor(flag, lang);
  return read ? option.argParser(read) : option;
}

/** The command that the arguments name, as far as they name one. */
function pathIn(args: readonly string[], parent: Command): string[] {
  const named = args.map((arg) => parent.commands.find((command) => command.name() === arg)).find(Boolean);
  return [parent.name(), ...(named ? pathIn(args, named) : [])];
}

/** Commander speaks only English, and gives the word at fault only inside its sentence. */
function reasonFor({ code, message }: CommanderError, lang: Language): string {
  const faults: Record<string, ((word: string) => string) | undefined> = usageFaults[lang];
  const say = faults[code.replace("commander.", "")];
  if (!say) return oneLine(message.replace(/^error: /, ""), 300);
  const word = message.slice(message.indexOf("'") + 1, message.lastIndexOf("'"));
  const similar = /\n\(Did you mean (?:one of )?([\w, -]+)\?\)$/.exec(message)?.[1];
  return say(oneLine(word, 200)) + (similar ? helpMessages[lang].similar(similar) : "");
}

export function parse(args: string[], groups: readonly [string, CommandGroup][], lang: Language): Parsed | Shown {
  const words = helpMessages[lang];
  const titles: Record<string, string> = words.titles;
  let [printed, parsed]: [string, Parsed | undefined] = ["", undefined];
  const collect = (text: string): void => {
    printed += text;
  };
  const addExample = (command: Command, example: string | undefined): Command =>
    command.addHelpText("after", `\n${words.example}:\n  donewhen ${example}`);

  function declare(command: Command, spec: CommandSpec<string>, group: CommandGroup): void {
    if (spec.operands) command.arguments(spec.operands);
    for (const option of spec.options) command.addOption(optionOf(option, lang, group));
    addExample(command, spec.example).action(() => {
      const operands = command.registeredArguments.map((operand, at) => [operand.name(), command.processedArgs[at]]);
      parsed = { spec, options: { ...command.optsWithGlobals(), ...Object.fromEntries(operands) } };
    });
  }

  const program = new Command("donewhen")
    .description(words.program)
    .version(DONEWHEN_VERSION, "-V, --version", words.version)
    .helpOption("-h, --help", words.help)
    .helpCommand("help [command]", words.help)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true, styleTitle: (title) => titles[title] ?? title })
    .configureOutput({ writeOut: collect, writeErr: collect, outputError: () => {} });
  for (const name of EVERYWHERE) program.addOption(optionOf(name, lang));
  addExample(program, "demo");
  for (const [name, group] of groups) {
    const { summary, commands } = group.words[lang];
    const parent = program.command(name).description(summary);
    if (group.bare) declare(parent, group.bare, group);
    else addExample(parent, Object.values(group.commands)[0]?.example);
    // Beside a bare command, the word would be taken for its operand.
    if (Object.keys(group.commands).length > 0) parent.helpCommand("help [command]", words.help);
    for (const [child, spec] of Object.entries(group.commands))
      declare(parent.command(child).description(commands[child] ?? ""), spec, group);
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
