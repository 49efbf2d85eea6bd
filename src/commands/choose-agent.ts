import { existsSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { AgentChoice } from "../agents/agent.ts";
import { AGENT_NAMES, agentNamed, describeAgent, installedAgents, whyNotInstalled } from "../agents/choose.ts";
import { commandsOf } from "../core/contract/command.ts";
import { isInside } from "../core/contract/paths.ts";
import { EnvironmentError, InputError } from "../core/findings/errors.ts";
import { shellWord } from "../core/findings/text.ts";
import type { Context } from "../engine/context.ts";
import type { BaseAnalysis } from "../proof/base-analysis.ts";
import { pathFrom } from "../system/files.ts";
import type { Repository } from "../system/git/repository.ts";
import { findProgram } from "../system/programs.ts";
import { agentChoiceMessages } from "./words/agent-choice.ts";
import { helpMessages } from "./words/help.ts";

/** An agent is given by its name or as a shell command, in flags or in the settings. */
interface Named {
  name?: string;
  command?: string;
  /** A command that speaks the Agent Client Protocol. */
  acp?: string;
}

const INTERPRETER = /^(?:(?:ba|da|z)?sh|node|tsx|bun|deno|python[\d.]*|ruby|perl|php)$/;
const SHELL_WORDS =
  /^(?::|\.|cd|echo|printf|exit|export|set|unset|eval|read|trap|wait|test|\[|true|false|for|case|umask|ulimit|kill|source|local|readonly)$/;

/** The worker, as flags or the settings give it. */
export function workerIn(given: { agent?: string; agentCmd?: string; agentAcp?: string }): Named {
  return { name: given.agent, command: given.agentCmd, acp: given.agentAcp };
}

export const isGiven = ({ name, command, acp }: Named): boolean => (name ?? command ?? acp) !== undefined;

/** Flags win over settings as a whole, so that `--agent` is not overruled by an `agentCmd` setting. */
export function chooseAgent(
  flag: "--agent" | "--verifier" | "--examiner",
  flags: Named,
  settings: Named,
  { lang }: Context,
): AgentChoice | undefined {
  const { name, command, acp } = isGiven(flags) ? flags : settings;
  const forms = { [flag]: name, [`${flag}-cmd`]: command, [`${flag}-acp`]: acp };
  const [one, other] = Object.keys(forms).filter((form) => forms[form] !== undefined);
  if (one && other) throw new InputError("usage", helpMessages[lang].eitherOr(one, other));
  if (acp !== undefined) return { kind: "command", command: acp, isAcp: true };
  if (command !== undefined) return { kind: "command", command };
  if (name === undefined || (flag !== "--agent" && name === "none")) return undefined;
  const choice = agentNamed(name) ?? agentNamed(name.toLowerCase());
  if (!choice)
    throw new InputError("unknown-agent", agentChoiceMessages[lang].unknownAgent(name, AGENT_NAMES.join(", "), flag));
  return choice;
}

export function defaultAgent({ env, lang }: Context): AgentChoice {
  const [installed] = installedAgents(env);
  if (!installed) throw new EnvironmentError("no-agent", agentChoiceMessages[lang].noAgent(AGENT_NAMES.join(", ")));
  return installed;
}

export function assertInstalled(choice: AgentChoice, { env, lang, cwd }: Context): void {
  const missing = whyNotInstalled(choice, env, lang);
  if (missing) throw new EnvironmentError("no-agent", missing);
  // Only a line that starts with a plain word can be judged without running it.
  const program =
    choice.kind === "command" ? /^\s*([\p{L}\p{N}_./+-]+)(?:\s+(?!\()|$)/u.exec(choice.command)?.[1] : undefined;
  if (program === undefined || SHELL_WORDS.test(program) || /^(?:if|while|until|exec|command|time)$/.test(program))
    return;
  const isThere = program.includes("/") ? existsSync(resolve(cwd, program)) : findProgram(program, env);
  if (!isThere) throw new EnvironmentError("no-agent", agentChoiceMessages[lang].commandNotFound(program));
  const script = INTERPRETER.test(program)
    ? /^\s*\S+\s+([\p{L}\p{N}_./+-]*\.\w{1,4})(?:\s|$)/u.exec(describeAgent(choice))?.[1]
    : undefined;
  if (script && !existsSync(resolve(cwd, script)))
    throw new EnvironmentError("no-agent", agentChoiceMessages[lang].commandNotFound(script));
}

/**
 * The command runs in one of our checkouts, where `./my-agent` is missing unless it is committed. Such a script is
 * copied there, since one that finds the project from its own path must not find the user's checkout.
 * A script outside the repository gets its full path.
 */
export function placeCommand(
  choice: AgentChoice,
  mayCopy: boolean,
  { baseFiles }: Pick<BaseAnalysis, "baseFiles">,
  { root }: Pick<Repository, "root">,
  { cwd }: Context,
): { choice: AgentChoice; files: string[] } {
  if (choice.kind !== "command") return { choice, files: [] };
  let { command } = choice;
  const files: string[] = [];
  for (const { words } of commandsOf(command)) {
    const [program = "", ...args] = words;
    const script = INTERPRETER.test(program)
      ? args.find((word) => !word.startsWith("-"))
      : program.includes("/")
        ? program
        : undefined;
    const path = script && !isAbsolute(script) && script.length < 1000 ? resolve(realpathSync(cwd), script) : undefined;
    if (!script || !path || !existsSync(path) || !statSync(path).isFile()) continue;
    const fromRoot = pathFrom(root, path);
    if (mayCopy && baseFiles.has(fromRoot)) continue;
    if (mayCopy && isInside(fromRoot) && !fromRoot.includes("node_modules/")) files.push(fromRoot);
    else {
      const written = [`"${script}"`, `'${script}'`, script].find((form) => command.includes(form)) ?? script;
      command = command.replace(written, () => shellWord(path));
    }
  }
  return { choice: { ...choice, command }, files };
}
