import { asCommand } from "../api/command.ts";
import { helpMessages } from "../messages/help.ts";
import type { Language } from "../messages/language.ts";
import type { CommandGroup, CommandSpec } from "./command-spec.ts";
import type { Shown } from "./front.ts";
import { CONSENT, CONTRACT, LIMITS, RUN } from "./options.ts";
import { type Parsed, parse } from "./parse.ts";
import { plainFront } from "./plain-front.ts";

type CommandName = keyof (typeof helpMessages)["en"]["commands"];

const COMMANDS: Readonly<Record<CommandName, CommandSpec>> = {
  qualify: {
    operands: "[issue]",
    options: ["format", "judge", "judgeCmd", "trustDigest", "answer", "answers"],
    example: "qualify 158",
    isInstant: ({ judge, judgeCmd }) => !judge && !judgeCmd,
    load: () => import("./commands/qualify.ts"),
  },
  plan: {
    operands: "[issue]",
    options: ["agent", "agentCmd", "out", "maxBudget", "turnTimeout", "verbose", "trustDigest", ...CONSENT],
    example: "plan issue.md --out issue.md",
    load: () => import("./commands/plan.ts"),
  },
  criteria: {
    operands: "[file]",
    options: [],
    example: "criteria criteria.txt",
    isInstant: () => true,
    load: () => import("./commands/criteria.ts"),
  },
  check: {
    options: ["base", ...CONTRACT, "gateTimeout", ...CONSENT],
    example: 'check --base main --gate "npm test"',
    load: () => import("./commands/check.ts"),
  },
  run: {
    operands: "[issue]",
    options: ["goal", ...RUN, "verbose", "pr"],
    example: 'run issue.md --gate "npm test" --agent claude',
    load: () => import("./commands/run.ts"),
  },
  resume: {
    operands: "[run]",
    options: ["hint", ...LIMITS, "verbose", "notify", "pr", "yes"],
    example: 'resume --hint "The dates are in UTC" --max-turns 40',
    load: () => import("./commands/resume.ts"),
  },
  arm: {
    operands: "[issue]",
    options: ["goal", ...RUN],
    example: 'arm --goal "Fix the date parser" --gate "npm test"',
    load: () => import("./commands/arm.ts"),
  },
  disarm: { options: [], example: "disarm", load: () => import("./commands/disarm.ts") },
  verify: {
    operands: "<proof>",
    options: [
      "expect",
      "hiddenGate",
      "gate",
      "scope",
      "setup",
      "knownFailure",
      "refactor",
      "passEnv",
      "gateTimeout",
      ...CONSENT,
    ],
    example: "verify donewhen/fix-the-date-parser --expect issue.md",
    load: () => import("./commands/verify.ts"),
  },
  accept: {
    operands: "<run>",
    options: ["yes"],
    example: "accept donewhen/fix-the-date-parser",
    load: () => import("./commands/accept.ts"),
  },
  status: { operands: "[run]", options: [], example: "status", load: () => import("./commands/status.ts") },
  clean: { options: [], example: "clean", load: () => import("./commands/clean.ts") },
  mcp: { options: [], example: "mcp", load: () => import("./commands/mcp.ts") },
  doctor: { options: [], example: "doctor", load: () => import("./commands/doctor.ts") },
  demo: { options: [], example: "demo", load: () => import("./commands/demo.ts") },
};

const GROUPS: Readonly<Record<string, () => Promise<{ group: CommandGroup }>>> = {
  intake: () => import("./groups/intake.ts"),
  gate: () => import("./groups/gate.ts"),
  loop: () => import("./groups/loop.ts"),
  grade: () => import("./groups/grade.ts"),
  backlog: () => import("./groups/backlog.ts"),
  report: () => import("./groups/report.ts"),
  init: () => import("./groups/init.ts"),
  hook: () => import("./groups/hook.ts"),
  worker: () => import("./groups/worker.ts"),
};

/** How the help lists them, before the rest. */
const IN_ORDER_OF_USE =
  "demo init intake qualify plan gate loop run resume accept report check verify backlog grade".split(" ");

async function groupNamed(name: string): Promise<CommandGroup> {
  const loaded = await GROUPS[name]?.();
  if (loaded) return loaded.group;
  const wordsIn = (lang: Language): CommandGroup["words"][Language] => ({
    summary: helpMessages[lang].commands[name as CommandName],
    commands: {},
    options: {},
  });
  const words = { en: wordsIn("en"), ja: wordsIn("ja") };
  return { bare: COMMANDS[name as CommandName], commands: {}, flags: {}, words };
}

/** A line that starts with its command needs no other loaded or declared. */
function groupsFor([first = ""]: readonly string[]): Promise<[string, CommandGroup][]> {
  const names = [...new Set([...IN_ORDER_OF_USE, ...Object.keys(COMMANDS), ...Object.keys(GROUPS)])];
  return Promise.all((names.includes(first) ? [first] : names).map(async (name) => [name, await groupNamed(name)]));
}

export async function parseArguments(args: string[], lang: Language): Promise<Parsed | Shown> {
  return parse(args, await groupsFor(args), lang);
}

export async function runProgram(args: string[], lang: Language, known: object): Promise<Shown> {
  const parsed = await parseArguments(args, lang);
  if (!("spec" in parsed)) return parsed;
  return asCommand({ env: process.env, lang }, async () => {
    if (parsed.spec.isInstant?.(parsed.options))
      return (await parsed.spec.load()).show(parsed.options as never, plainFront(parsed.options, lang));
    const [{ show }, { withTerminal }] = await Promise.all([parsed.spec.load(), import("./terminal.ts")]);
    return withTerminal(parsed.options, lang, (front) => show({ ...parsed.options, ...known } as never, front));
  });
}
