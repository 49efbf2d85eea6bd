import type { Command } from "./define-command.ts";
import { commandLineOnly, type Options, toggle, type ValuesOf, valuesOf } from "./option.ts";
import type { Shown, Terminal } from "./terminal.ts";

const flag = {
  dryRun: commandLineOnly(
    toggle(
      "--dry-run",
      "show what was read and what would run; start nothing",
      "読み取った内容と実行予定を表示する（何も実行しない）",
    ),
  ),
};

/** `--dry-run` prints another result than the one that the library promises, so only the command line has it. */
export function withDryRun<Declared extends Options>(
  command: Command,
  declared: Declared,
  preview: (values: ValuesOf<Declared>, terminal: Terminal) => Promise<Shown>,
): Command {
  return {
    ...command,
    options: { ...command.options, ...flag },
    show: (given, terminal) =>
      valuesOf(flag, given).dryRun ? preview(valuesOf(declared, given), terminal) : command.show(given, terminal),
  };
}
