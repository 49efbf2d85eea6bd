import { homedir, tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Environment } from "./redact.ts";

/** Names the state folder that a sandbox of ours has closed, so that a donewhen inside it keeps its own elsewhere. */
export const CLOSED_STATE = "DONEWHEN_CLOSED_STATE";

/**
 * The folder for runs and work trees. It is outside the repository, so that no tool finds the user's `node_modules` by
 * walking up.
 */
export function stateHome({ env }: { env: Environment }): string {
  const given = env.XDG_STATE_HOME;
  const usual = join(given && isAbsolute(given) ? given : join(env.HOME ?? homedir(), ".local", "state"), "donewhen");
  return env[CLOSED_STATE] === usual ? join(tmpdir(), `donewhen-inner-${process.getuid?.()}`) : usual;
}
