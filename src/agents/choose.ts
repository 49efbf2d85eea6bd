import type { Advice, Locale } from "../core/locale.ts";
import { findProgram } from "../system/programs.ts";
import type { Environment } from "../system/redact.ts";
import { ADAPTERS, adapterNamed } from "./adapters/table.ts";
import type { AgentChoice } from "./agent.ts";
import { agentMessages } from "./words.ts";

export const AGENT_NAMES: readonly string[] = ADAPTERS.map((adapter) => adapter.name);

/** A model's name goes on a command line, so it cannot look like an option or hold a shell's signs. */
const NAME_AND_MODEL = /^([a-z]+)(?::(\w[\w.:/@[\]-]*))?$/;

/** Reads `NAME`, `NAME:MODEL`, or a model's short name such as `haiku`. */
export function agentNamed(name: string): AgentChoice | undefined {
  const owner = ADAPTERS.find((adapter) => adapter.shortNames.includes(name));
  if (owner) return { kind: "cli", name: owner.name, model: name };
  const [, cli = "", model] = NAME_AND_MODEL.exec(name) ?? [];
  return adapterNamed(cli) && { kind: "cli", name: cli, ...(model && { model }) };
}

/** In order of preference. */
export function installedAgents(env: Environment): AgentChoice[] {
  return AGENT_NAMES.filter((name) => findProgram(name, env)).map((name) => ({ kind: "cli", name }));
}

/** Undefined when it is installed, and for a shell command, which only running it can tell about. */
export function whyNotInstalled(choice: AgentChoice, env: Environment, lang: Locale): Required<Advice> | undefined {
  if (choice.kind === "command") return undefined;
  const messages = agentMessages[lang];
  const adapter = adapterNamed(choice.name);
  if (!adapter)
    return { message: messages.unknownAgent(choice.name), fix: messages.chooseAgent(AGENT_NAMES.join(", ")) };
  if (findProgram(adapter.name, env)) return undefined;
  return { message: messages.notInstalled(adapter.title, adapter.name), fix: messages.install(adapter.install) };
}

/** The choice as a person would type it. A command is not redacted. */
export function describeAgent(choice: AgentChoice): string {
  if (choice.kind === "command") return choice.command;
  return choice.model ? `${choice.name}:${choice.model}` : choice.name;
}

/** A command may name things on the user's machine, and a contract is made to be shared. */
export const publicName = (choice: AgentChoice): string => (choice.kind === "cli" ? describeAgent(choice) : "command");
