import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import type { Environment } from "./redact.ts";

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The full path of a program on `PATH`. Where `PATHEXT` is set, as on Windows, its endings are tried first. */
export function findProgram(name: string, env: Environment): string | undefined {
  const endings = (env.PATHEXT ?? "").split(";").filter(Boolean);
  const names = [...endings.flatMap((ending) => [name + ending.toLowerCase(), name + ending]), name];
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean);
  return folders.flatMap((folder) => names.map((file) => resolve(folder, file))).find(isExecutable);
}
