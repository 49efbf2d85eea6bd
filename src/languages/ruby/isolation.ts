// Every Ruby that a gate starts notes the source that it loads from the user's checkout. See checkout.rb.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { realPath, supportFolder } from "../../system/checkout-paths.ts";
import type { Environment } from "../../system/redact.ts";
import type { Language } from "../language.ts";

const placesFile = (checkout: string): string => join(supportFolder(checkout), "ruby-checkouts");
const notesFile = (checkout: string): string => join(supportFolder(checkout), "ruby-loaded");

export const isolation: Language["isolation"] = {
  async prepare({ repository, baseAnalysis }, checkout) {
    if (!baseAnalysis.files.paths.some((path) => path.endsWith(".rb"))) return undefined;
    mkdirSync(supportFolder(checkout), { recursive: true });
    writeFileSync(placesFile(checkout), realPath(repository.root));
    return undefined;
  },
  inputs: async () => undefined,
  takeStrayImports(checkout) {
    if (!existsSync(notesFile(checkout))) return [];
    const paths = readFileSync(notesFile(checkout), "utf8").split("\0").filter(Boolean);
    rmSync(notesFile(checkout));
    return [...new Set(paths)];
  },
};

export function gateVariables(env: Environment, checkout: string): Environment {
  if (!existsSync(placesFile(checkout))) return env;
  const places = [realPath(checkout), readFileSync(placesFile(checkout), "utf8"), notesFile(checkout)];
  // Spring would answer from a process that loaded another version, and Bootsnap knows a file by its size and second.
  return { ...env, DONEWHEN_RUBY_CHECKOUTS: places.join("\n"), DISABLE_SPRING: "1", DISABLE_BOOTSNAP: "1" };
}
