import type { helpMessages } from "../messages/help.ts";
import type { Language } from "../messages/language.ts";
import type { Front, Shown } from "./front.ts";
import type { OptionName } from "./options.ts";
import { parse } from "./parse.ts";
import { plainFront } from "./plain-front.ts";

interface CommandSpec {
  /** The name of the operand among the command's options, in brackets as the usage line shows it. */
  operand?: string;
  options: readonly OptionName[];
  example: string;
  /** It shows no progress, so it need not load what draws that. */
  isInstant?(options: Record<string, unknown>): boolean;
  /** The table of options has checked each value, so a command takes them under its own type. */
  load(): Promise<{ show(options: never, front: Front): Promise<Shown> }>;
}

export type Commands = Readonly<Record<keyof (typeof helpMessages)["en"]["commands"], CommandSpec>>;

const CONSENT = ["yes", "answer", "answers"] as const;
const CONTRACT = [
  "gate",
  "metric",
  "hiddenGate",
  "newTests",
  "refactor",
  "scope",
  "setup",
  "knownFailure",
  "carry",
] as const;
const LIMITS = ["maxTurns", "maxBudget", "turnTimeout", "gateTimeout"] as const;

const COMMANDS: Commands = {
  qualify: {
    operand: "[issue]",
    options: ["format", "judge", "judgeCmd", "trustDigest", "answer", "answers"],
    example: "qualify 158",
    isInstant: ({ judge, judgeCmd }) => !judge && !judgeCmd,
    load: () => import("./commands/qualify.ts"),
  },
  plan: {
    operand: "[issue]",
    options: ["agent", "agentCmd", "out", "maxBudget", "turnTimeout", "verbose", "trustDigest", ...CONSENT],
    example: "plan issue.md --out issue.md",
    load: () => import("./commands/plan.ts"),
  },
  criteria: {
    operand: "[file]",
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
    operand: "[issue]",
    options: [
      "goal",
      "plan",
      ...CONTRACT,
      "agent",
      "agentCmd",
      "verifier",
      "verifierCmd",
      ...LIMITS,
      "verbose",
      "notify",
      "trustDigest",
      ...CONSENT,
    ],
    example: 'run issue.md --gate "npm test" --agent claude',
    load: () => import("./commands/run.ts"),
  },
  resume: {
    operand: "[run]",
    options: ["hint", ...LIMITS, "verbose", "notify", "yes"],
    example: 'resume --hint "The dates are in UTC" --max-turns 40',
    load: () => import("./commands/resume.ts"),
  },
  verify: {
    operand: "<proof>",
    options: [
      "expect",
      "hiddenGate",
      "carry",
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
    operand: "<run>",
    options: ["yes"],
    example: "accept donewhen/fix-the-date-parser",
    load: () => import("./commands/accept.ts"),
  },
  report: { operand: "[run]", options: [], example: "report > report.md", load: () => import("./commands/report.ts") },
  status: { operand: "[run]", options: [], example: "status", load: () => import("./commands/status.ts") },
  clean: { options: [], example: "clean", load: () => import("./commands/clean.ts") },
  init: { options: ["dryRun", ...CONSENT], example: "init", load: () => import("./commands/init.ts") },
  doctor: { options: [], example: "doctor", load: () => import("./commands/doctor.ts") },
  demo: { options: [], example: "demo", load: () => import("./commands/demo.ts") },
};

export interface Parsed {
  spec: CommandSpec;
  options: Record<string, unknown>;
}

export async function runProgram(args: string[], lang: Language): Promise<Shown> {
  const parsed = parse(args, COMMANDS, lang);
  if (!("spec" in parsed)) return parsed;
  if (parsed.spec.isInstant?.(parsed.options))
    return (await parsed.spec.load()).show(parsed.options as never, plainFront(parsed.options, lang));
  const [{ show }, { withTerminal }] = await Promise.all([parsed.spec.load(), import("./terminal.ts")]);
  return withTerminal(parsed.options, lang, (front) => show(parsed.options as never, front));
}
