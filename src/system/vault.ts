import { EnvironmentError } from "../core/findings/errors.ts";
import { oneLine } from "../core/findings/text.ts";
import type { GitPlace } from "./git/git.ts";
import { runJob } from "./job.ts";
import { findProgram } from "./programs.ts";
import { createRedactor, type Environment } from "./redact.ts";
import { systemMessages } from "./words.ts";

/** This leaves a person time to unlock the vault. */
const TIMEOUT_MS = 120_000;

/** Resolves `op://` references with 1Password's CLI. The values stay in memory. */
export async function readSecrets(
  secrets: readonly { name: string; reference: string }[],
  { root, env, lang }: GitPlace,
  signal?: AbortSignal,
): Promise<Environment> {
  const words = systemMessages[lang];
  const values: [string, string][] = [];
  for (const { name, reference } of secrets) {
    const command = findProgram("op", env);
    if (!command) throw new EnvironmentError("no-vault", words.noVault(name));
    const complaints: string[] = [];
    const onLine = (line: string, stream: string): unknown => stream === "stderr" && complaints.push(line);
    const args = ["read", reference];
    const { exitCode, stdout } = await runJob({ command, args, cwd: root, env, timeoutMs: TIMEOUT_MS, signal, onLine });
    if (exitCode !== 0) {
      const reason = oneLine(createRedactor(env).text(complaints.join(" "))) || `exit ${exitCode}`;
      throw new EnvironmentError("vault-failed", words.vaultFailed(oneLine(reference), reason));
    }
    values.push([name, stdout.replace(/\r?\n$/, "")]);
  }
  return Object.fromEntries(values);
}
