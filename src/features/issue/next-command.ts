// The command that starts the issue.
import { realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { readSettings } from "../../commands/settings/settings.ts";
import { shellWord } from "../../core/findings/text.ts";
import type { Context } from "../../engine/context.ts";
import { findRepository } from "../../system/git/find-repository.ts";
import { askGit } from "../../system/git/git.ts";
import { findGates } from "../found-gates/index.ts";
import { issueMessages } from "./words.ts";

export interface NextCommand {
  line: string;
  /** No gate is set or found, so the line has a blank for one. */
  lacksGate: boolean;
}

const flags = (flag: string, values: readonly string[] = []): string[] =>
  values.map((value) => `${flag} ${shellWord(value)}`);
const pathWord = (path: string): string => shellWord(path.startsWith("-") ? `./${path}` : path);

/** An issue with no Plan starts only with a gate, from the settings or from a flag. */
export async function nextCommand(file: string, agent: string | undefined, context: Context): Promise<NextCommand> {
  const { cwd, env, lang } = context;
  const run = (path: string, rest: readonly string[]): string =>
    ["donewhen run", pathWord(path), ...rest, ...flags("--agent", agent ? [agent] : [])].join(" ");
  const repository = await findRepository(cwd, env, lang);
  const settings = repository ? readSettings(repository) : {};
  if (settings.gate?.length) return { line: run(file, []), lacksGate: false };

  const base = repository && (await askGit(repository, ["rev-parse", "--verify", "--quiet", "HEAD"]));
  const found = repository && base ? await findGates(repository, base) : undefined;
  // The other gates may be red on the base, where a named one would stop the run.
  const tests = found?.gates.filter(({ isRequired }) => isRequired).map(({ command }) => command) ?? [];
  if (!repository || !found || tests.length === 0)
    return { line: run(file, flags("--gate", [issueMessages[lang].gateBlank])), lacksGate: true };

  const rest = [...flags("--gate", tests), ...flags("--setup", settings.setup ? [] : found.setup)];
  if (found.folder === repository.folder) return { line: run(file, rest), lacksGate: false };
  const [here, project] = [realpathSync(cwd), join(repository.root, found.folder)];
  const line = `cd ${pathWord(relative(here, project))} && ${run(relative(project, resolve(here, file)), rest)}`;
  return { line, lacksGate: false };
}
