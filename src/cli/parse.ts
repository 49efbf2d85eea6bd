import { Command, CommanderError, Option } from "commander";
import { InputError } from "../findings/errors.ts";
import { oneLine } from "../findings/text.ts";
import { helpMessages } from "../messages/help.ts";
import type { Language } from "../messages/language.ts";
import { EXIT, type Shown } from "./front.ts";
import { EVERYWHERE, type OptionName, optionFor } from "./options.ts";
import type { Commands, Parsed } from "./program.ts";

function optionOf(name: OptionName, lang: Language): Option {
  const { flags, read } = optionFor(name, lang);
  const option = new Option(flags, helpMessages[lang].options[name]).makeOptionMandatory(name === "base");
  return read ? option.argParser(read) : option;
}

export function parse(args: string[], commands: Commands, lang: Language): Parsed | Shown {
  const words = helpMessages[lang];
  let [printed, parsed]: [string, Parsed | undefined] = ["", undefined];
  const collect = (text: string): void => {
    printed += text;
  };
  const program = new Command("donewhen")
    .description(words.program)
    .version(DONEWHEN_VERSION)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: collect, writeErr: collect, outputError: () => {} });
  for (const name of EVERYWHERE) program.addOption(optionOf(name, lang));
  // A line that starts with its command needs no other declared.
  const named = Object.entries(commands).filter(([name]) => name === args[0]);
  for (const [name, spec] of named.length > 0 ? named : Object.entries(commands)) {
    const command = program.command(name).description(words.commands[name as keyof Commands]);
    if (spec.operand) command.argument(spec.operand);
    for (const option of spec.options) command.addOption(optionOf(option, lang));
    command.addHelpText("after", `\n${words.example}:\n  donewhen ${spec.example}`).action(() => {
      const operand = spec.operand ? { [spec.operand.slice(1, -1)]: command.args[0] } : {};
      parsed = { spec, options: { ...command.optsWithGlobals(), ...operand } };
    });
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
    const command = ["donewhen", args.find((arg) => Object.hasOwn(commands, arg))].filter(Boolean).join(" ");
    throw new InputError("usage", words.usage(oneLine(error.message.replace(/^error: /, ""), 300), command));
  }
  if (!parsed) throw new InputError("usage", words.usage(words.noCommand, "donewhen"));
  return parsed;
}
