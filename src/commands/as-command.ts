import { EnvironmentError } from "../core/findings/errors.ts";
import type { Context } from "../engine/context.ts";
import { withLedger } from "../system/ledger.ts";
import { removeLeftovers } from "../system/leftovers.ts";
import { systemMessages } from "../system/words.ts";

/** Wraps every command: it clears what killed commands left, and records what this one starts. */
export async function asCommand<Result>(
  context: Pick<Context, "env" | "lang">,
  body: () => Promise<Result>,
): Promise<Result> {
  // Gates, quoting and the shims around test runners all need a POSIX shell.
  if (process.platform === "win32") throw new EnvironmentError("needs-wsl", systemMessages[context.lang].needsWsl);
  await removeLeftovers(context);
  return withLedger(context.env, body);
}
