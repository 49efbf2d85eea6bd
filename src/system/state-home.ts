import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Environment } from "./redact.ts";

/**
 * The folder for runs and work trees. It is outside the repository, so that no tool finds the user's `node_modules` by
 * walking up.
 */
export function stateHome({ env }: { env: Environment }): string {
  const given = env.XDG_STATE_HOME;
  return join(given && isAbsolute(given) ? given : join(env.HOME ?? homedir(), ".local", "state"), "donewhen");
}
