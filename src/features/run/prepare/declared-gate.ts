import { pathWord } from "../../../core/contract/shell-line.ts";
import { shellWord } from "../../../core/findings/text.ts";
import { filesIn } from "../../../proof/gates/setup.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { findGates } from "../../loop/index.ts";

interface DeclaredGate {
  commands: string[];
  /** The file that declares them. */
  source: string;
  /** The commands as `--gate` flags, ready to paste after `donewhen run`. */
  flags: string;
}

/** The test command of the folder that the user stands in, which is where a run's gates start. */
export async function declaredGate({ root, folder }: Repository): Promise<DeclaredGate | undefined> {
  const { test } = await findGates(filesIn(root), folder);
  const lead = folder ? `cd ${pathWord(folder)} && ` : "";
  if (!test?.commands.every((command) => command.startsWith(lead))) return undefined;
  const commands = test.commands.map((command) => command.slice(lead.length));
  return { commands, source: test.source, flags: commands.map((command) => `--gate ${shellWord(command)}`).join(" ") };
}
