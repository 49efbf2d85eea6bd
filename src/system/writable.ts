import { accessSync, constants, realpathSync } from "node:fs";
import { dirname } from "node:path";

/** An atomic write replaces the file. So it needs the folder, and would pass over the file's being read-only. */
export function isWritable(file: string): boolean {
  try {
    for (const path of [file, dirname(realpathSync(file))]) accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
