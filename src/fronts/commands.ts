import { type Command, type CommandGroup, defineCommand } from "../commands/define-command.ts";
import { EXIT } from "../commands/exit-codes.ts";

const run = () => import("../features/run/commands.ts");
const land = () => import("../features/land/commands.ts");
const qualify = () => import("../features/qualify/commands.ts");
const backlog = () => import("../features/backlog/commands.ts");
const setup = () => import("../features/setup/commands.ts");

const mcpCommand = defineCommand({
  name: "mcp",
  words: {
    en: "Serve the stages as MCP tools, on standard input and output",
    ja: "各ステージを MCP ツールとして標準入出力で提供する",
  },
  example: "",
  run: async (_, context) => (await import("./mcp/server.ts")).serve(await allCommands(), context),
  json: () => ({}),
  show: () => ({ text: "", isVerbatim: true, exitCode: EXIT.yes }),
});

/** Every command by its first word, in the order of the help. Each is loaded only when it is asked for. */
const COMMANDS: Readonly<Record<string, () => Promise<Command | CommandGroup>>> = {
  demo: async () => (await setup()).demoCommand,
  init: async () => (await setup()).initCommand,
  intake: async () => (await import("../features/intake/commands.ts")).intakeCommands,
  issue: async () => (await import("../features/issue/commands.ts")).issueCommand,
  qualify: async () => (await qualify()).qualifyCommand,
  plan: async () => (await qualify()).planCommand,
  gate: async () => (await import("../features/plans/commands.ts")).gateCommands,
  loop: async () => (await import("../features/loop/commands.ts")).loopCommands,
  run: async () => (await run()).runCommand,
  resume: async () => (await run()).resumeCommand,
  accept: async () => (await run()).acceptCommand,
  land: async () => (await land()).landCommand,
  report: async () => (await import("../features/report/commands.ts")).reportCommand,
  check: async () => (await run()).checkCommand,
  verify: async () => (await import("../features/verify/commands.ts")).verifyCommand,
  backlog: async () => (await backlog()).backlogCommands,
  grade: async () => (await import("../features/grade/commands.ts")).gradeCommands,
  criteria: async () => (await qualify()).criteriaCommand,
  arm: async () => (await run()).armCommand,
  disarm: async () => (await run()).disarmCommand,
  status: async () => (await land()).statusCommand,
  discard: async () => (await land()).discardCommand,
  clean: async () => (await run()).cleanCommand,
  mcp: async () => mcpCommand,
  doctor: async () => (await setup()).doctorCommand,
  hook: async () => (await import("./hooks/commands.ts")).hookCommands,
  worker: async () => (await backlog()).workerCommand,
};

/** The commands that start with this word, or all of them where none does. A lone command is a group of one. */
export function groupsFor(word = ""): Promise<CommandGroup[]> {
  const names = Object.hasOwn(COMMANDS, word) ? [word] : Object.keys(COMMANDS);
  const loading = names.flatMap((name) => COMMANDS[name]?.() ?? []);
  return Promise.all(loading).then((loaded) =>
    loaded.map((one) => ("commands" in one ? one : { name: one.name, words: one.words, commands: [one] })),
  );
}

export async function allCommands(): Promise<Command[]> {
  return (await groupsFor()).flatMap(({ commands }) => commands);
}

export async function commandNamed(name: string): Promise<Command> {
  const [group] = await groupsFor(name.split(" ")[0]);
  const command = group?.commands.find((one) => one.name === name);
  if (!command) throw new Error(`The table of commands has no "${name}".`);
  return command;
}
