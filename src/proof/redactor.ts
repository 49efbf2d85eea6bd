import { parseEnv } from "node:util";
import type { Contract } from "../contract/contract.ts";
import { readWithin } from "../system/files.ts";
import type { Repository } from "../system/git/repository.ts";
import { createRedactor, type Environment, type Redactor } from "../system/redact.ts";

const LARGEST_ENV_FILE = 256 * 1024;

/** Knows the secrets of the user's environment, and of the files that are carried in. */
export function redactorFor(
  { env, root }: Repository,
  { carry }: Pick<Contract, "carry">,
  secrets: Environment = {},
): Redactor {
  const files = carry.map((path): Environment => ({ ...parseEnv(readWithin(root, path, LARGEST_ENV_FILE) ?? "") }));
  // They are secrets whatever they are called.
  const vault = Object.values(secrets).map((SECRET): Environment => ({ SECRET }));
  return createRedactor(env, ...files, ...vault);
}
