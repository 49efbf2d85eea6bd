import { existsSync } from "node:fs";
import type { Environment } from "../redact.ts";
import { bubblewrapArguments } from "./bubblewrap.ts";
import { LANDLOCK_VARIABLES, landlockArguments } from "./landlock.ts";
import type { Policy } from "./policy.ts";
import { seatbeltArguments } from "./seatbelt.ts";

export interface Invocation {
  command: string;
  args?: readonly string[];
  env?: Environment;
}

const ARGUMENTS = { bubblewrap: bubblewrapArguments, landlock: landlockArguments, seatbelt: seatbeltArguments };

/** What to start in place of a program, so that it runs under the policy. */
export function confined({ command, args, env = process.env }: Invocation, policy: Policy): Invocation {
  const { mechanism, program } = policy;
  // The shell gives a program that cannot be started its usual exit code, which a launcher would not.
  const argv = ["/bin/sh", "-c", ...(args ? ['exec "$0" "$@"', command, ...args] : [command])];
  const present = Object.fromEntries(Object.entries(policy.rules).filter(([path]) => existsSync(path)));
  return {
    command: program,
    args: ARGUMENTS[mechanism](present, argv),
    env: { ...env, ...policy.env, ...(mechanism === "landlock" && LANDLOCK_VARIABLES) },
  };
}
