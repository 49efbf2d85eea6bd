import { findProgram } from "../programs.ts";
import type { Environment } from "../redact.ts";
import { outputOf, startProcess } from "../spawn.ts";
import type { Launcher } from "./policy.ts";

const TIMEOUT_MS = 10_000;
/** By system, the best first. */
const PROGRAMS: Partial<Record<string, [Launcher["mechanism"], string][]>> = {
  linux: [
    ["bubblewrap", "bwrap"],
    ["landlock", "perl"],
  ],
  darwin: [["seatbelt", "sandbox-exec"]],
};

const found = new Map<string | undefined, Promise<Launcher | undefined>>();

/** A program may be there and not work: containers refuse bubblewrap its namespaces, and sandboxes seldom nest. */
async function firstThatWorks(env: Environment): Promise<Launcher | undefined> {
  for (const [mechanism, name] of PROGRAMS[process.platform] ?? []) {
    const program = findProgram(name, env);
    if (!program) continue;
    const sandbox = { mechanism, program, rules: {}, env: {} };
    const trial = startProcess({ command: "echo confined", cwd: "/", env, sandbox });
    const answer = await outputOf(trial, TIMEOUT_MS).catch(() => undefined);
    if (answer?.stdout.toString() === "confined\n") return { mechanism, program };
  }
  return undefined;
}

/** Undefined where no sandbox can be had. */
export function findLauncher(env: Environment): Promise<Launcher | undefined> {
  const launcher = found.get(env.PATH) ?? firstThatWorks(env);
  found.set(env.PATH, launcher);
  return launcher;
}
