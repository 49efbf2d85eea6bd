import { resolve } from "node:path";
import type { Finding } from "../../core/findings/finding.ts";
import type { Context } from "../../engine/context.ts";
import { createRedactor } from "../../system/redact.ts";
import { decodeText, readStandardInput, readTextFile, STANDARD_INPUT } from "../../system/text-file.ts";
import { readSpec } from "./spec.ts";

/** Lints a spec, from a file or from standard input (`-`). Runs nothing. */
export async function loopCheck(
  { spec }: { spec: string },
  { cwd, env, lang }: Context,
): Promise<{ valid: boolean; findings: Finding[] }> {
  const name = spec === "-" ? STANDARD_INPUT : spec;
  const text =
    spec === "-" ? decodeText(await readStandardInput(lang), name, lang) : readTextFile(resolve(cwd, spec), name, lang);
  const { valid, findings } = readSpec(text, name, lang, createRedactor(env));
  return { valid, findings };
}
