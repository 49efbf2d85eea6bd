import { oneLine } from "../../core/findings/text.ts";
import { type Context, warn } from "../../engine/context.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { engineMessages } from "../../engine/words.ts";
import { runJob } from "../../system/job.ts";
import { createRedactor } from "../../system/redact.ts";

const TIMEOUT_MS = 30_000;

/** A notice that fails is a warning. It never changes how the run ended. */
export async function notify(
  command: string | null | undefined,
  result: RunResult,
  context: Context,
): Promise<RunResult> {
  if (!command) return result;
  const { cwd, env, lang } = context;
  const input = `${JSON.stringify(result)}\n`;
  const { exitCode, output } = await runJob({
    command,
    cwd,
    env,
    input,
    timeoutMs: TIMEOUT_MS,
    redactor: createRedactor(env),
  });
  if (exitCode !== 0)
    warn(context, { rule: "notify", ...engineMessages[lang].notifyFailed(oneLine(output) || `exit ${exitCode}`) });
  return result;
}
