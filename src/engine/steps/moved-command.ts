import { existsSync } from "node:fs";
import type { AgentChoice } from "../../agents/agent.ts";
import { commandsOf } from "../../core/contract/command.ts";
import { shellWord } from "../../core/findings/text.ts";
import { isWithin } from "../../system/files.ts";
import type { Repository } from "../../system/git/repository.ts";
import { formerRoots } from "../store/repository-key.ts";

/** A run's command may name a script in the repository by its full path, from before the repository moved. */
export function afterMove(choice: AgentChoice, repository: Repository): AgentChoice {
  if (choice.kind !== "command") return choice;
  let { command } = choice;
  for (const word of commandsOf(command).flatMap(({ words }) => words)) {
    const former = formerRoots(repository).find((root) => isWithin(word, root));
    const moved = former && !isWithin(word, repository.root) && repository.root + word.slice(former.length);
    if (!moved || !existsSync(moved)) continue;
    const written = [`"${word}"`, `'${word}'`, shellWord(word)].find((form) => command.includes(form)) ?? word;
    command = command.replace(written, () => shellWord(moved));
  }
  return { ...choice, command };
}
