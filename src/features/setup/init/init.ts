import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AgentChoice } from "../../../agents/agent.ts";
import { AGENT_NAMES, agentNamed, describeAgent, installedAgents, whyNotInstalled } from "../../../agents/choose.ts";
import { HOSTS, hostNamed } from "../../../agents/hosts.ts";
import type { Settings } from "../../../commands/settings/schema.ts";
import { readSettings } from "../../../commands/settings/settings.ts";
import { DeclinedError, InputError } from "../../../core/findings/errors.ts";
import { oneLine, plainText, shellWord } from "../../../core/findings/text.ts";
import { isYes, type Question } from "../../../core/questions/question.ts";
import { type Context, inRepository } from "../../../engine/context.ts";
import { isInWorkerOn } from "../../../engine/worker-mark.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { findProgram } from "../../../system/programs.ts";
import { optionalCommands, sourcesOf } from "../../found-gates/index.ts";
import type { InitOptions } from "../options.ts";
import { planAgentFiles } from "./agent-files.ts";
import { bytesAt, type InitFile, type Planned, unlessReadOnly, writePlanned } from "./file.ts";
import { failingOnHead, gatesOfCheckout } from "./gates.ts";
import { planSettings } from "./settings.ts";
import { initMessages } from "./words.ts";

export interface InitResult {
  files: InitFile[];
  /** What is left for the person to do, in words. */
  nextSteps: string[];
}

interface Agent {
  /** As the setting has it, perhaps with a model. Absent for one that can hold a conversation but cannot be a worker. */
  setting?: string;
  name: string;
}

const TEMPLATE = ".github/ISSUE_TEMPLATE/donewhen.md";
const NONE = "none";
const CHOICES = [...new Set([...AGENT_NAMES, ...HOSTS.map(({ name }) => name), NONE])];

function agentQuestion({ env, lang }: Context): Question {
  const words = initMessages[lang];
  const installed = installedAgents(env).flatMap((choice) => (choice.kind === "cli" ? choice.name : []));
  const labels = Object.fromEntries(installed.map((name) => [name, `${name} (${words.installed})`]));
  const options = [...new Set([...installed, ...CHOICES])];
  return { id: "agent", text: words.whichAgent, options, labels: { ...labels, [NONE]: words.noAgent } };
}

/** Undefined when nobody has chosen. One that is merely installed is not taken for a choice. */
async function chosenAgent(
  { agent, yes }: InitOptions,
  settings: Settings,
  context: Context,
): Promise<Agent | typeof NONE | undefined> {
  const words = initMessages[context.lang];
  const aheadOnly = Boolean(yes || settings.agent || settings.agentCmd || settings.agentAcp);
  const answer = agent === undefined ? await context.ask?.(agentQuestion(context), { aheadOnly }) : undefined;
  if (answer?.isBrokenOff) throw new DeclinedError("declined", words.declined);
  const given = (agent ?? answer?.value ?? settings.agent)?.normalize("NFKC").trim();
  if (given === undefined) return undefined;
  if (given.toLowerCase() === NONE) return NONE;
  const setting = agentNamed(given) ? given : given.toLowerCase();
  const choice = agentNamed(setting);
  if (choice?.kind === "cli") return { setting, name: choice.name };
  if (hostNamed(setting)) return { name: setting };
  throw new InputError("unknown-agent", words.unknownAgent(oneLine(given, 60), CHOICES.join(", ")));
}

function chosenExaminer({ examiner }: InitOptions, { lang }: Context): AgentChoice | undefined {
  if (examiner === undefined || examiner.toLowerCase() === NONE) return undefined;
  const choice = agentNamed(examiner) ?? agentNamed(examiner.toLowerCase());
  if (choice) return choice;
  throw new InputError("unknown-agent", initMessages[lang].unknownAgent(oneLine(examiner, 60), AGENT_NAMES.join(", ")));
}

function planTemplate(repository: Repository): Planned {
  const [path, text] = [TEMPLATE, initMessages[repository.lang].template];
  const present = bytesAt(repository, path)?.toString().replaceAll("\r\n", "\n");
  if (present === undefined) return { path, text, status: "planned", after: Buffer.from(text) };
  return { path, text, status: present === text ? "unchanged" : "kept" };
}

function stepsForAgent({ name }: Agent, { env, lang }: Context): string[] {
  const words = initMessages[lang].next;
  // The bundle lies one folder below the package's root, which is the plugin's marketplace.
  const home = dirname(import.meta.dirname);
  const marketplace = existsSync(join(home, ".claude-plugin")) ? shellWord(home) : words.aClone;
  const host = hostNamed(name);
  const forHook = host?.settings ? [words.arm(host.title, host.mostBlocks)] : [];
  return [
    ...(findProgram("donewhen", env) ? [] : [words.notOnPath]),
    name === "claude" ? words.claude(marketplace) : words.trust(host?.title ?? name),
    ...(name === "codex" ? [words.trustHooks] : []),
    ...forHook,
  ];
}

/** Only ever adds, so with nobody to ask it goes ahead. True where there was a yes, which commands need. */
async function confirm(
  planned: Planned[],
  remarks: string[],
  options: InitOptions,
  context: Context,
): Promise<boolean> {
  const words = initMessages[context.lang];
  const shown = planned.map(({ path, text, before }) =>
    [before ? words.willAdd(path) : words.willWrite(path), text.trimEnd().replace(/^/gm, "  │ ")].join("\n"),
  );
  context.onProgress?.({ type: "proposal", text: `${[...shown, ...remarks].join("\n\n")}\n` });
  if (options.yes || options.dryRun) return !options.dryRun;
  const answer = await context.ask?.({ id: "approve", text: words.confirm, options: ["yes", "no"] });
  if (answer && !isYes(answer)) throw new DeclinedError("declined", words.declined);
  return answer !== undefined;
}

/** Adds what the repository lacks of an issue template, settings, and an agent's entries for our MCP server and hooks. */
export function init(options: InitOptions, context: Context): Promise<InitResult> {
  return inRepository(context, async (repository) => {
    const words = initMessages[context.lang];
    const present = readSettings(repository);
    const chosen = await chosenAgent(options, present, context);
    const agent = chosen === NONE ? undefined : chosen;
    const hasAgent = (present.agent ?? present.agentCmd ?? present.agentAcp) !== undefined;
    const examiner = chosenExaminer(options, context);
    const hasExaminer = (present.examiner ?? present.examinerCmd ?? present.examinerAcp) !== undefined;
    const found = present.gate ? undefined : await gatesOfCheckout(repository);
    const settingsWithout = (failed: string[]): Planned => {
      const gate = found?.gates.flatMap(({ command }) => (failed.includes(command) ? [] : command));
      const wanted = {
        gate,
        setup: present.setup ? undefined : found?.setup,
        agent: hasAgent ? undefined : agent?.setting,
        examiner: hasExaminer ? undefined : examiner && describeAgent(examiner),
      };
      return unlessReadOnly(repository, planSettings(repository, present, wanted));
    };
    const proposed = settingsWithout([]);
    const template = unlessReadOnly(repository, planTemplate(repository));
    const entries = agent ? planAgentFiles(repository, agent.name) : [];
    const registration = entries.map((entry) => unlessReadOnly(repository, entry));
    const isPlanned = ({ status }: Planned): boolean => status === "planned";

    const optional = isPlanned(proposed) ? optionalCommands(found) : [];
    const remarks = [
      ...(found ? [words.gateFrom(plainText(sourcesOf(found).join(", ")))] : []),
      ...(optional.length > 0 ? [words.willTry] : []),
    ];
    const planned = [template, proposed, ...registration].filter(isPlanned);
    const hasYes = planned.length > 0 && (await confirm(planned, remarks, options, context));
    const tried =
      optional.length > 0 && hasYes && !isInWorkerOn(repository) && (await failingOnHead(present, repository, context));
    const settings = tried && tried.failed.length > 0 ? settingsWithout(tried.failed) : proposed;
    const files = [template, settings, ...registration];
    const written = options.dryRun ? [] : files.filter(isPlanned);
    writePlanned(repository, written);

    const setting = agent?.setting;
    const isOverruled = setting && hasAgent && present.agent?.toLowerCase() !== setting.toLowerCase();
    const nextSteps = [
      !found && !present.gate && words.next.noGate(settings.path),
      ...[...(found?.leftOut ?? []), ...(tried ? tried.notes : [])].map(({ message }) => message),
      optional.length > 0 && !tried && !options.dryRun && words.next.notTried(settings.path),
      !chosen && !hasAgent && words.next.chooseAgent,
      isOverruled && words.next.otherAgent(settings.path, setting),
      ...(agent ? stepsForAgent(agent, context) : []),
      !hasExaminer && options.examiner === undefined && words.next.examiner((setting && agent?.name) || "claude"),
      hasExaminer &&
        options.examiner !== undefined &&
        options.examiner !== present.examiner &&
        words.next.otherExaminer(settings.path),
      examiner && whyNotInstalled(examiner, context.env, context.lang)?.message,
      written.length > 0 && words.next.commit,
    ].flatMap((step) => step || []);
    const reported = ({ before: _, after, ...file }: Planned): InitFile =>
      after && !options.dryRun ? { ...file, status: "written" } : file;
    return { files: files.map(reported), nextSteps };
  });
}
