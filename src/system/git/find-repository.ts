import { existsSync } from "node:fs";
import { InputError } from "../../findings/errors.ts";
import type { Language } from "../../messages/language.ts";
import type { Environment } from "../redact.ts";
import { openRepository, type Repository } from "./repository.ts";

/** For a command that also works in a plain folder, where it gives undefined. A missing folder is still an error. */
export function findRepository(cwd: string, env: Environment, lang: Language): Promise<Repository | undefined> {
  return openRepository(cwd, env, lang).catch((error) => {
    if (error instanceof InputError && error.code === "no-repository" && existsSync(cwd)) return undefined;
    throw error;
  });
}
