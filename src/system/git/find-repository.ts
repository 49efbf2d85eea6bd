import { existsSync } from "node:fs";
import { InputError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import type { Environment } from "../redact.ts";
import { openRepository, type Repository } from "./repository.ts";

/** For a command that also works in a plain folder, where it gives undefined. A missing folder is still an error. */
export function findRepository(cwd: string, env: Environment, lang: Locale): Promise<Repository | undefined> {
  return openRepository(cwd, env, lang).catch((error) => {
    if (error instanceof InputError && error.code === "no-repository" && existsSync(cwd)) return undefined;
    throw error;
  });
}
